"""A table's options as an address. Only named games, bots and rules: never a file, nor code."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from dragonwidgets.boards.catalogue import BOARDS, WHEEL_MODES, board_for, wheel_game
from dragonwidgets.boards.settings import BOARD_OPTIONS, Settings
from dragonwidgets.engine.errors import OptionError, quote, unknown
from dragonwidgets.engine.games import GAMES, LADDERS, SNAKES
from dragonwidgets.play.house_rules import HOUSE_RULES, changed, check_names
from dragonwidgets.play.match import Match
from dragonwidgets.play.seats import HUMAN

Query = Mapping[str, Sequence[str]]

_OPTIONS = ("game", "mode", "seats", "names", "room", "seed", *BOARD_OPTIONS)
# The server's own, and what mail and chat programs add to a link.
_NOT_OPTIONS = re.compile(r"token|setup|link|utm_\w+|\w+clid")
_TRUTHS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("0", "false", "no", "off"), False
)


class Table(NamedTuple):
    match: Match
    view: dict[str, Any]  # the board's own options
    room: bool


def _truth(name: str, text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise OptionError(f"{name} must be true or false, not {quote(text)}.")
    return _TRUTHS[text.lower()]


def _number(name: str, text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,40}(\.[0-9]{1,9})?", text):
        raise OptionError(f"{name} must be a number, not {quote(text)}.")
    return float(text) if "." in text else int(text)


def _jumps(name: str, text: str) -> object:
    if text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    pairs = [re.fullmatch(r"\s*([0-9]{1,9})\s*[-:]\s*([0-9]{1,9})\s*", p) for p in text.split(",")]
    if not all(pairs):
        raise OptionError(f"{name} must be true, or squares such as 3-25,17-5, not {quote(text)}.")
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]


_READERS: dict[str, Callable[[str, str], object]] = {
    "tokens": _number,
    "speed": _number,
    "seed": _number,
    "finish": lambda _, text: text,
    "enter_on": lambda name, text: [_number(name, roll.strip()) for roll in text.split(",")],
    "jumps": _jumps,
}


def _game(name: str, mode: str | None) -> str:
    if name not in BOARDS and name not in GAMES:
        raise unknown("game", name, BOARDS)
    game = BOARDS[name].games[0] if name in BOARDS else name
    if mode is None:
        return game
    if game not in WHEEL_MODES.values():
        raise OptionError("Only Dragon Wheel has a mode.")
    return wheel_game(mode)


def _seating(query: Query, usual: Sequence[str]) -> dict[str, Any]:
    """Lists are split at commas or given again and again. A blank seat is left empty."""

    def listed(name: str) -> list[str]:
        given = query.get(name, [])
        parts = given[0].split(",") if len(given) == 1 and given[0] else given
        return [part.strip() for part in parts] if any(parts) or len(parts) > 1 else []

    names = listed("names")
    seats = listed("seats") or [*usual, *[HUMAN] * len(names)][: len(names) or len(usual)]
    if any(names[len(seats) :]):
        raise OptionError(f"There are {len(seats)} seats but {len(names)} names.")
    names += [""] * len(seats)
    taken = [(seat, name or None) for seat, name in zip(seats, names, strict=False) if seat]
    return {"seats": [seat for seat, _ in taken], "names": [name for _, name in taken] or None}


def read_link(query: Query) -> Table:
    given = {name: texts[-1].strip() for name, texts in query.items()}
    given = {name: text for name, text in given.items() if not _NOT_OPTIONS.fullmatch(name)}
    game = _game(given.pop("game", ""), given.pop("mode", None) or None)
    check_names(given, (*_OPTIONS, *HOUSE_RULES))
    options: dict[str, Any] = {
        name: _READERS.get(name, _truth)(name, text)
        for name, text in given.items()
        if text and name not in ("seats", "names")
    }
    view = {name: options.pop(name) for name in list(options) if name in BOARD_OPTIONS}
    Settings(**view)
    room = options.pop("room", False)
    if room and "seed" in options:
        raise OptionError("A room cannot have a seed: whoever knew it would know the dice to come.")
    usual = [HUMAN] * len(GAMES[game].seats) if room else GAMES[game].seats
    return Table(Match(game, **_seating(query, usual), **options), view, room)


def write_link(table: Table) -> str:
    """The shortest query that starts another such table."""
    match, game = table.match, table.match._game
    fields: dict[str, Any] = {"game": board_for(game.rules.game)}
    if game.rules.game == WHEEL_MODES["snakes"]:
        fields["mode"] = "snakes"
    fields["seats"] = ",".join(seat.player for seat in match._seats)
    if any(name != side.name for name, side in zip(match.names, game.sides, strict=False)):
        fields["names"] = match.names
    extras = {name: value for name, value in (table.view | {"room": table.room}).items() if value}
    options: dict[str, Any] = changed(match.rules) | extras
    for name, value in options.items():
        if name == "jumps":
            value = dict(value) == LADDERS | SNAKES or [f"{start}-{end}" for start, end in value]
        listed = isinstance(value, list | tuple)
        fields[name] = ",".join(map(str, value)) if listed else str(value).lower()
    return urlencode(fields, doseq=True, safe=",")
