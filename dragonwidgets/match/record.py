"""A match as JSON. docs/record.md describes the format; nothing in a record is ever run."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from dragonwidgets.engine import step as engine
from dragonwidgets.engine.errors import DragonError, OptionError, RecordError, quote, whole_number
from dragonwidgets.engine.limits import MAX_ROLLS
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import Rules, State, legal_moves, opening
from dragonwidgets.engine.step import Step
from dragonwidgets.files import read_limited, write_atomically
from dragonwidgets.match.dice import Dice
from dragonwidgets.players.asking import AbsentBot
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import HUMAN, Seat, make_seating, read_sides, unequal_lists
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.making import as_options, make_rules
from dragonwidgets.rulebook.presets import find_game
from dragonwidgets.rulebook.stored import stored_start, without_again_before_jumps
from dragonwidgets.words import _, reason

FORMAT = "dragonwidgets-match"
VERSION = 3
MAX_BYTES = 4_000_000

_SECTIONS = {"game": str, "rules": dict, "seats": list, "dice": dict, "turns": list, "now": dict}
_SINCE_2 = {"sides": list, "blank": bool, "start": dict, "definition": dict}
_CUSTOM = "custom"
_CUT_SHORT = _("The record is cut short: its end is missing. Download or copy it again, whole.")


class Record(NamedTuple):
    start: State
    seats: tuple[Seat, ...]
    dice: Dice
    steps: Sequence[Step]


def _now(state: State) -> dict[str, object]:
    positions = [list(tokens) for tokens in state.positions]
    return {"positions": positions, "turn": state.turn, "die": state.die, "winner": state.winner}


def _whole_state(state: State) -> dict[str, object]:
    return _now(state) | {"sixes": state.sixes, "round": state.round, "misses": state.misses}


def _checksum(section: object) -> str:
    return f"{zlib.crc32(json.dumps(section, sort_keys=True).encode()):08x}"


def _seat_entry(seat: Seat) -> dict[str, str]:
    if seat.bot is None:
        return {"name": seat.name, "player": seat.player}
    return {"name": seat.name, "player": _CUSTOM, "bot": seat.player}


def dumps(record: Record) -> str:
    start, seats, dice, steps = record
    rules = start.rules
    sections = {
        "game": rules.game,
        "rules": as_options(rules),
        "seats": [_seat_entry(seat) for seat in seats],
        "definition": definition_of(rules.spec),
        "sides": rules.sides,
        "blank": rules.blank,
        "start": _whole_state(start),
        # As text, because many JSON readers round a number this large.
        "dice": {"seed": None if dice.seed is None else str(dice.seed), "script": dice.script},
        "turns": [[s.before.turn, s.die, s.move and s.move.token] for s in steps if not s.is_roll],
        "now": _now(steps[-1].after if steps else start),
    }
    checksums = {name: _checksum(section) for name, section in sections.items()}
    whole = {"format": FORMAT, "version": VERSION, **sections, "checksums": checksums}

    def written(value: object) -> str:
        if isinstance(value, list) and value:
            return "[\n  " + ",\n  ".join(json.dumps(v, ensure_ascii=False) for v in value) + "\n ]"
        return json.dumps(value)

    return (
        "{\n" + ",\n".join(f' "{key}": {written(value)}' for key, value in whole.items()) + "\n}\n"
    )


def with_extras(text: str, extras: Sequence[str]) -> str:
    """Notes in a record which of its board's extras were on. `loads` pays that no heed."""
    noted = text.removesuffix("\n}\n") + f',\n "extras": {json.dumps(extras)}\n}}\n'
    return noted if extras else text


def extras_in(data: str | bytes) -> list[object]:
    """Gives what `with_extras` noted, unchecked."""
    return extras if isinstance(extras := _parse(data).get("extras"), list) else []


@contextmanager
def _reading(where: str) -> Iterator[None]:
    try:
        yield
    except DragonError as error:
        # Translators: a record is a saved match. {where} is a turn or an English key, and {reason}
        # is one of the refusals that begin with a small letter, or any other.
        raise RecordError(
            _(
                "The record is damaged or was edited, in {where}: {reason}",
                where=where,
                reason=reason(error),
            )
        ) from None


def _sections(version: int) -> dict[str, type]:
    return _SECTIONS | (_SINCE_2 if version > 1 else {})


def _parse(data: str | bytes) -> dict[str, Any]:
    if not isinstance(data, str | bytes):
        raise RecordError(f"A record is JSON text, not {quote(data)}.")
    if len(data) > MAX_BYTES:
        raise RecordError(
            _("The file is too large for a record: the limit is {limit} bytes.", limit=MAX_BYTES)
        )
    try:
        whole = json.loads(data)
    except json.JSONDecodeError as error:
        if not error.doc.lstrip().startswith("{"):
            raise RecordError(
                _("The file is not a record. Choose a match that was saved.")
            ) from None
        if error.pos >= len(error.doc.rstrip()) or "}" not in error.doc[error.pos :]:
            raise RecordError(_CUT_SHORT) from None
        raise RecordError(
            _(
                "The record is damaged or was edited, at line {line}, column {column}.",
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (ValueError, RecursionError) as error:
        if isinstance(error, UnicodeDecodeError) and error.reason == "unexpected end of data":
            raise RecordError(_CUT_SHORT) from None
        raise RecordError(_("The file is not a record: it cannot be read as JSON text.")) from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise RecordError(
            _('The file is not a record: its "format" is not "{format}".', format=FORMAT)
        )
    version = whole.get("version")
    if type(version) is int and version > VERSION:
        raise RecordError(
            _(
                "The record has version {given}, which is newer than the version {newest} "
                "that this release reads. Upgrade dragonwidgets.",
                given=quote(version),
                newest=VERSION,
            )
        )
    with _reading('"version"'):
        if whole_number("version", version, 1, VERSION) == 1 and whole.keys() & _SINCE_2:
            raise RecordError(_("it says 1, but has the sections of version 2."))
    for name, kind in {**_sections(whole["version"]), "checksums": dict}.items():
        with _reading(f'"{name}"'):
            if not isinstance(whole.get(name), kind):
                raise RecordError(_("it is missing, or of the wrong type."))
    return whole


def _read_seats(game: GameSpec, entries: list[Any]) -> tuple[Seat, ...]:
    """Custom bots come back as humans, to be replaced once the record is known to be sound."""
    for entry in entries:
        texts = isinstance(entry, dict) and all(isinstance(v, str) for v in entry.values())
        keys = {"name", "player"} | ({"bot"} if texts and entry.get("player") == _CUSTOM else set())
        if not texts or set(entry) != keys:
            raise RecordError(_("{given} is not a seat.", given=quote(entry)))
    players = [HUMAN if "bot" in entry else entry["player"] for entry in entries]
    return make_seating(game, players, [entry["name"] for entry in entries]).seats


def _read_rules(game: GameSpec, players: int, whole: dict[str, Any]) -> Rules:
    with _reading('"sides"'):
        sides = read_sides(game, whole.get("sides", range(players)))
        if len(sides) != players:
            raise RecordError(unequal_lists(players, len(sides), "sides"))
    with _reading('"rules"'):
        # As an option, text would be the path of a file to open.
        if not isinstance(jumps := whole["rules"].get("jumps"), list):
            raise RecordError(_("jumps is not a list of pairs."))
        for name in whole["rules"]:
            if name in HOUSE_RULES and HOUSE_RULES[name].since > whole["version"]:
                raise RecordError(
                    _("version {version} has no {name}.", version=whole["version"], name=name)
                )
        own_board = jumps or whole.get("blank") or not game.scenery
        rules = make_rules(game, sides, whole["rules"] | {"jumps": jumps if own_board else None})
        return without_again_before_jumps(rules) if whole["version"] < 3 else rules


def _read_start(rules: Rules, entry: dict[str, Any]) -> State:
    if {*entry, "misses"} != (keys := _whole_state(opening(rules)).keys()):
        raise RecordError(_("its keys should be {keys}.", keys=", ".join(keys)))
    return rules.position(**entry)


def _read_dice(entry: dict[str, Any], rules: Rules) -> Dice:
    seed, script = entry.get("seed"), entry.get("script")
    if seed is not None and not (isinstance(seed, str) and seed.isdecimal() and len(seed) < 50):
        raise RecordError(_("the seed {given} is not a string of digits.", given=quote(seed)))
    if not isinstance(script, list):
        raise RecordError(_("the script is not a list of rolls."))
    return Dice(None if seed is None else int(seed), script, rules.faces)


def _replay_move(state: State, entry: object) -> Step:
    if not isinstance(entry, list) or len(entry) != 3:
        raise RecordError(_("{given} is not [seat, die, token].", given=quote(entry)))
    if entry[:2] != [state.turn, state.die]:
        raise RecordError(
            _(
                "{given} should have seat {seat} rolling {die}.",
                given=quote(entry),
                seat=state.turn,
                die=state.die,
            )
        )
    moves = legal_moves(state)
    move = next((move for move in moves if move.token == entry[2]), None)
    if move is None and (moves or entry[2] is not None):
        legal = [move.token for move in moves]
        raise RecordError(
            _(
                "token {given} cannot move; the tokens {legal} can.",
                given=quote(entry[2]),
                legal=legal,
            )
        )
    return engine.play(state, move)


def _replay(start: State, dice: Dice, turns: list[Any], now: dict[str, Any]) -> list[Step]:
    if len(turns) > MAX_ROLLS + (start.die is not None):
        raise RecordError(
            _("The record is too long: a match has at most {limit} turns.", limit=MAX_ROLLS)
        )
    steps: list[Step] = []

    def rolled(state: State) -> State:
        if state.over:
            raise RecordError(_("the match was already over."))
        if state.die is not None:
            return state
        steps.append(engine.roll(state, dice.die(len(steps) // 2)))
        return steps[-1].after

    state = start
    for index, entry in enumerate(turns):
        with _reading(_("turn {number}", number=index + 1)):
            steps.append(_replay_move(rolled(state), entry))
        state = steps[-1].after
    with _reading('"now"'):
        if now.get("die") is not None:
            state = rolled(state)
        if now != _now(state):
            raise RecordError(
                _(
                    "its {turns} turns lead to {position}.",
                    turns=len(turns),
                    position=json.dumps(_now(state)),
                )
            )
    return steps


def _supply(seats: Sequence[Seat], entries: list[Any], bots: Mapping[str, Bot]) -> Iterator[Seat]:
    absent: dict[str, Bot] = {}
    for seat, entry in zip(seats, entries, strict=True):
        if (label := entry.get("bot")) is None:
            yield seat
        elif callable(bot := bots.get(label, absent.setdefault(label, AbsentBot(label)))):
            yield Seat(seat.name, label, bot)
        else:
            raise RecordError(f"bots[{quote(label)}] must be a function, not {quote(bot)}.")


def loads(data: str | bytes, bots: Mapping[str, Bot]) -> Record:
    if not isinstance(bots, Mapping):
        raise OptionError(
            f"bots must map names to bots, as in {{'mine': mine}}, not {quote(bots)}."
        )
    whole = _parse(data)
    with _reading('"definition"' if "definition" in whole else '"game"'):
        own = "definition" in whole and spec_from_data(whole["definition"])
        game = find_game(own or whole["game"])
    with _reading('"seats"'):
        seats = _read_seats(game, whole["seats"])
    rules = _read_rules(game, len(seats), whole)
    with _reading('"start"'):
        start = _read_start(rules, whole["start"]) if "start" in whole else opening(rules)
        start = stored_start(start)
    with _reading('"dice"'):
        dice = _read_dice(whole["dice"], rules)
    steps = _replay(start, dice, whole["turns"], whole["now"])
    for name in _sections(whole["version"]):
        with _reading(f'"{name}"'):
            if whole["checksums"].get(name) != _checksum(whole[name]):
                raise RecordError(_("it no longer has the checksum that it was saved with."))
    return Record(start, tuple(_supply(seats, whole["seats"], bots)), dice, steps)


def read_file(path: object) -> bytes:
    return read_limited(path, MAX_BYTES, RecordError)


def write_file(path: object, text: str) -> None:
    write_atomically(path, text.encode(), RecordError)
