"""A table's options as an address. Only games, bots and rules as data: never a file, nor code."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode

from dragonwidgets.boards.catalogue import BOARDS, OWN, WHEEL_MODES, board_for, wheel_game
from dragonwidgets.boards.common.settings import SETTINGS, Settings
from dragonwidgets.engine.errors import OptionError, check_names, nearest, quote, unknown
from dragonwidgets.engine.moves import plain_die
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.state import opening
from dragonwidgets.match.match import Match
from dragonwidgets.pages.home import MAX_QUERY_LENGTH
from dragonwidgets.pages.typed import plainly
from dragonwidgets.players.builtin import BOTS
from dragonwidgets.players.seats import HUMAN, make_seating, unequal_lists
from dragonwidgets.rulebook.definition import definition_of, spec_from_data
from dragonwidgets.rulebook.house_rules import HOUSE_RULES
from dragonwidgets.rulebook.making import changed, make_rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.rulebook.stored import stored_game, without_idle_marks
from dragonwidgets.table.seatings.names import visible_name
from dragonwidgets.words import _

Query = Mapping[str, Sequence[str]]

_OPTIONS = ("game", "mode", "seats", "names", "sides", "room", "seed", "made", *SETTINGS)
_KNOWN = (*_OPTIONS, "opposite", *HOUSE_RULES)
_SERVERS_OWN = ("token", "setup", "link", "session_id", "lang")
_MOST_UNPACKED = 300_000
_BLANK = "none"  # as jumps
_TRUTHS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


class Link(NamedTuple):
    """All that an address asks for, checked."""

    match: Match
    settings: Settings
    room: bool


def _truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise OptionError(
            _("{name} must be true or false, not {given}.", name=name, given=quote(text))
        )
    return _TRUTHS[text.lower()]


def _number(name: str, text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,40}(\.[0-9]{1,9})?", text):
        raise OptionError(_("{name} must be a number, not {given}.", name=name, given=quote(text)))
    return float(text) if "." in text else int(text)


def _signed(name: str, text: str) -> float:
    return -_number(name, text[1:]) if text.startswith("-") else _number(name, text)


def _numbers(name: str, text: str) -> list[float]:
    return [_number(name, part.strip()) for part in text.split(",")]


def _jumps(name: str, text: str) -> object:
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    if text.lower() == _BLANK:
        return {}
    pairs = [re.fullmatch(r"\s*([0-9]{1,9})\s*[-:]\s*([0-9]{1,9})\s*", p) for p in text.split(",")]
    if not all(pairs):
        raise OptionError(
            _(
                "{name} must be true, none, or squares such as 3-25,17-5, not {given}.",
                name=name,
                given=quote(text),
            )
        )
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]


def _faces(name: str, text: str) -> object:
    """Such as 8, or 1,1,2,-3, or 0:1,1:4 with weights."""
    if re.fullmatch(r"[^,:]*", text):
        return _number(name, text)
    parts = (part.strip().partition(":") for part in text.split(","))
    return [(_signed(name, roll), _number(name, weight or "1")) for roll, _colon, weight in parts]


_READERS: dict[str, Callable[[str, str], object]] = {
    "speed": _number,
    "seed": _number,
    "enter_on": _numbers,
    "sides": _numbers,
    "jumps": _jumps,
    "faces": _faces,
    "squares": _number,
}


def read_option(name: str, text: str) -> object:
    text = plainly(text)
    values = HOUSE_RULES[name].values if name in HOUSE_RULES else None
    if values is None:
        return _READERS.get(name, _truth)(name, text)
    if isinstance(values, range):
        return _number(name, text)
    return _truth(name, text) if True in values and text not in values else text


def write_option(name: str, value: Any) -> str:
    if name == "faces":
        plain = value == plain_die(len(value))
        return str(len(value)) if plain else ",".join(f"{roll}:{weight}" for roll, weight in value)
    if name == "speed":
        return f"{value:.9f}".rstrip("0").rstrip(".")
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value).lower()


def pack_game(spec: GameSpec) -> str:
    """Packs a game for a link: the version of this packing, then its definition, compressed."""
    data = zlib.compress(json.dumps(definition_of(spec), separators=(",", ":")).encode())
    return "1" + urlsafe_b64encode(data).decode().rstrip("=")


def unpack_game(text: str) -> GameSpec:
    return stored_game(_as_packed(text))


def _as_packed(text: str) -> GameSpec:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(urlsafe_b64decode(text[1:] + "=="), _MOST_UNPACKED)
        if not text.startswith("1") or not unpacker.eof:
            raise ValueError
        definition = json.loads(data)
    except (ValueError, zlib.error, RecursionError):
        raise OptionError(_("The game in this link is damaged. Was the link cut short?")) from None
    return spec_from_data(definition)


def _game(name: str, mode: str | None, made: str) -> GameSpec:
    if name not in BOARDS and name not in GAMES:
        raise unknown("game", name, BOARDS)
    if (name == OWN) != bool(made):
        raise OptionError(_("A game of one's own needs its whole link, as Make a board gives it."))
    game = _as_packed(made) if made else GAMES[BOARDS[name].games[0] if name in BOARDS else name]
    if mode is None:
        return game
    if game.name not in WHEEL_MODES.values():
        raise OptionError(_("Only Dragon Wheel has a mode."))
    return GAMES[wheel_game(mode)]


def last(query: Query, name: str) -> str:
    """Gives a field's text. Of several, the last counts."""
    return query.get(name, [""])[-1].strip()


def listed(query: Query, name: str) -> list[str]:
    """The entries of a list, which is split at commas or given again and again."""
    given = query.get(name, [])
    parts = given[0].split(",") if len(given) == 1 and given[0] else given
    return [part.strip() for part in parts] if any(parts) or len(parts) > 1 else []


def _seating(
    query: Query, usual: Sequence[str], colours: int, sides: Sequence[int] | None
) -> dict[str, Any]:
    """A link's seats, names and sides. A blank seat's colour is left empty."""
    names = listed(query, "names")
    count = len(sides or names or usual)
    seats = listed(query, "seats") or [*usual, *[HUMAN] * count][:count]
    if any(names[len(seats) :]):
        raise OptionError(unequal_lists(len(seats), len(names), "names"))
    names += [""] * len(seats)
    taken = [row for row, seat in enumerate(seats) if seat]
    called = [names[row] or None for row in taken]
    # Rows past the board's last colour can only close up.
    own_colours = len(taken) < len(seats) and max(taken, default=0) < colours
    return {
        "seats": [seats[row] for row in taken],
        "names": called if any(called) else None,
        "sides": sides or (taken if own_colours and len(taken) > 1 else None),
    }


def _opposite(game: GameSpec, seating: dict[str, Any]) -> list[int] | None:
    """The second of two players moves across from the first. More stay where they are."""
    sides: list[int] | None = seating["sides"]
    if len(seating["seats"]) != 2:
        return sides
    first = sides[0] if sides else 0
    return [first, (first + len(game.sides) // 2) % len(game.sides)]


def _is_meant_for_us(name: str, text: str) -> bool:
    """One of our options, or a slip of one. Mail and chat programs add names of their own."""
    if name in _KNOWN or name in _SERVERS_OWN:
        return name in _KNOWN
    # Among four letters, one that is wrong or swapped leaves a likeness of 0.75.
    meant = nearest(name, (*_KNOWN, "dice"), 0.75 if len(name) > 3 else 0.85)
    # With another first letter such a name is another word, as are "code", "from" and "feed".
    if meant and len(name) == len(meant) == 4 and name[0].lower() != meant[0]:
        return text in (*WHEEL_MODES, *BOARDS)
    return meant is not None


def _for_a_room(seats: list[str], names: list[str | None] | None) -> dict[str, Any]:
    """Has bots give way, names and all, until the host and one friend have a seat."""
    bots = [index for index, seat in enumerate(seats) if seat in BOTS]
    freed = bots[: max(0, 2 - seats.count(HUMAN))]
    called = (None if index in freed else name for index, name in enumerate(names or ()))
    return {
        "seats": [HUMAN if index in freed else seat for index, seat in enumerate(seats)],
        "names": [name and visible_name(name) for name in called] or None,
    }


def parse_query(text: str, spare: int = 0) -> dict[str, list[str]]:
    if len(text) > MAX_QUERY_LENGTH + spare:
        raise OptionError(
            _("That address is over {limit} characters long.", limit=MAX_QUERY_LENGTH)
        )
    return parse_qs(text, keep_blank_values=True)


def read_settings(query: Query) -> Settings:
    """The board's own options, whatever the rest of the link says."""
    given = {name: query[name][-1].strip() for name in SETTINGS if name in query}
    chosen: dict[str, Any] = {name: read_option(name, text) for name, text in given.items() if text}
    return Settings(**chosen)


def read_link(query: Query) -> Link:
    given = {name: texts[-1].strip() for name, texts in query.items()}
    given = {name: text for name, text in given.items() if _is_meant_for_us(name, text)}
    game = _game(given.pop("game", ""), given.pop("mode", None) or None, given.pop("made", ""))
    check_names(given, _KNOWN)
    options: dict[str, Any] = {
        name: read_option(name, text)
        for name, text in given.items()
        if text and name not in ("seats", "names", *SETTINGS)
    }
    settings = read_settings(query)
    room = options.pop("room", False)
    if room and "seed" in options:
        raise OptionError(
            _("A room cannot have a seed: whoever knew it would know the dice to come.")
        )
    usual = [HUMAN] * len(game.seats) if room else game.seats
    seating = _seating(query, usual, len(game.sides), options.pop("sides", None))
    if room:
        seating |= _for_a_room(seating["seats"], seating["names"])
    if options.pop("opposite", False):
        seating["sides"] = _opposite(game, seating)
    seed, (seats, sides) = options.pop("seed", None), make_seating(game, **seating)
    # Only now is it known which marks are idle, since the link's house rules can wake one.
    rules = without_idle_marks(make_rules(game, sides, options))
    return Link(Match.from_state(opening(rules), seats=seats, seed=seed), settings, room)


def write_link(link: Link) -> str:
    """The shortest query that starts another such table."""
    match, rules = link.match, link.match.rules
    fields: dict[str, Any] = {"game": board_for(rules.game)}
    if fields["game"] == OWN:
        fields["made"] = pack_game(rules.spec)
    if rules.game == WHEEL_MODES["snakes"]:
        fields["mode"] = "snakes"
    fields["seats"] = ",".join(seat.player for seat in match.seats)
    if match.names != tuple(side.name for side in sides_of(rules)):
        fields["names"] = match.names
    options: dict[str, Any] = (
        {"sides": rules.sides} if rules.sides != rules.spec.usual_sides(rules.players) else {}
    )
    options |= changed(rules) | link.settings.chosen() | ({"room": True} if link.room else {})
    for name, value in options.items():
        if name == "jumps":
            pairs = [f"{start}-{end}" for start, end in rules.jumps]
            drawn = rules.jumps and rules.jumps == rules.spec.scenery
            value = bool(drawn) or pairs or _BLANK
        fields[name] = write_option(name, value)
    return urlencode(fields, doseq=True, safe=",")
