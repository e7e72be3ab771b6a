"""A table's options as an address. Only named games, bots and rules: never a file, nor code."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from dragonwidgets.boards.catalogue import BOARDS, WHEEL_MODES, board_for, wheel_game
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, Settings
from dragonwidgets.engine.errors import OptionError, nearest, quote, unknown
from dragonwidgets.engine.games import GAMES, LADDERS, SNAKES, Game, sides_of
from dragonwidgets.play.house_rules import changed, check_names
from dragonwidgets.play.match import Match
from dragonwidgets.play.options import HOUSE_RULES
from dragonwidgets.play.seats import HUMAN

Query = Mapping[str, Sequence[str]]

_OPTIONS = ("game", "mode", "seats", "names", "sides", "room", "seed", *SHOW_OPTIONS)
_KNOWN = (*_OPTIONS, "opposite", *HOUSE_RULES)
_SERVERS_OWN = ("token", "setup", "link", "session_id")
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
        raise OptionError(f"{name} must be true or false, not {quote(text)}.")
    return _TRUTHS[text.lower()]


def _number(name: str, text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,40}(\.[0-9]{1,9})?", text):
        raise OptionError(f"{name} must be a number, not {quote(text)}.")
    return float(text) if "." in text else int(text)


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
            f"{name} must be true, none, or squares such as 3-25,17-5, not {quote(text)}."
        )
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]


_READERS: dict[str, Callable[[str, str], object]] = {
    "tokens": _number,
    "speed": _number,
    "seed": _number,
    "finish": lambda _, text: text,
    "enter_on": _numbers,
    "sides": _numbers,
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


def _seating(query: Query, usual: Sequence[str], sides: Sequence[int] | None) -> dict[str, Any]:
    """Lists are split at commas or given again and again. A blank seat's colour is left empty."""

    def listed(name: str) -> list[str]:
        given = query.get(name, [])
        parts = given[0].split(",") if len(given) == 1 and given[0] else given
        return [part.strip() for part in parts] if any(parts) or len(parts) > 1 else []

    names = listed("names")
    count = len(sides or names or usual)
    seats = listed("seats") or [*usual, *[HUMAN] * count][:count]
    if any(names[len(seats) :]):
        raise OptionError(f"There are {len(seats)} seats but {len(names)} names.")
    names += [""] * len(seats)
    taken = [row for row, seat in enumerate(seats) if seat]
    called = [names[row] or None for row in taken]
    # Rows past the board's last colour can only close up.
    own_colours = len(taken) < len(seats) and max(taken, default=0) < len(usual)
    return {
        "seats": [seats[row] for row in taken],
        "names": called if any(called) else None,
        "sides": sides or (taken if own_colours and len(taken) > 1 else None),
    }


def _opposite(game: Game, seating: dict[str, Any]) -> list[int] | None:
    """The second of two players moves across from the first. More stay where they are."""
    sides: list[int] | None = seating["sides"]
    if len(seating["seats"]) != 2:
        return sides
    first = sides[0] if sides else 0
    return [first, (first + len(game.sides) // 2) % len(game.sides)]


def _is_meant_for_us(name: str) -> bool:
    """One of our options, or a slip of one. Mail and chat programs add names of their own."""
    if name in _KNOWN or name in _SERVERS_OWN:
        return name in _KNOWN
    # Among four letters, one that is wrong or swapped leaves a likeness of 0.75.
    return nearest(name, (*_KNOWN, "dice"), 0.75 if len(name) > 3 else 0.85) is not None


def read_link(query: Query) -> Link:
    given = {name: texts[-1].strip() for name, texts in query.items()}
    given = {name: text for name, text in given.items() if _is_meant_for_us(name)}
    game = _game(given.pop("game", ""), given.pop("mode", None) or None)
    check_names(given, _KNOWN)
    options: dict[str, Any] = {
        name: _READERS.get(name, _truth)(name, text)
        for name, text in given.items()
        if text and name not in ("seats", "names")
    }
    settings = Settings(**{name: options.pop(name) for name in SHOW_OPTIONS if name in options})
    room = options.pop("room", False)
    if room and "seed" in options:
        raise OptionError("A room cannot have a seed: whoever knew it would know the dice to come.")
    usual = [HUMAN] * len(GAMES[game].seats) if room else GAMES[game].seats
    seating = _seating(query, usual, options.pop("sides", None))
    if options.pop("opposite", False):
        seating["sides"] = _opposite(GAMES[game], seating)
    return Link(Match(game, **seating, **options), settings, room)


def write_link(link: Link) -> str:
    """The shortest query that starts another such table."""
    match, rules = link.match, link.match.rules
    fields: dict[str, Any] = {"game": board_for(rules.game)}
    if rules.game == WHEEL_MODES["snakes"]:
        fields["mode"] = "snakes"
    fields["seats"] = ",".join(seat.player for seat in match.seats)
    if match.names != tuple(side.name for side in sides_of(rules)):
        fields["names"] = match.names
    options: dict[str, Any] = (
        {"sides": rules.sides} if rules.sides != tuple(range(rules.players)) else {}
    )
    options |= changed(rules) | link.settings.chosen() | ({"room": True} if link.room else {})
    for name, value in options.items():
        if name == "jumps":
            pairs = [f"{start}-{end}" for start, end in rules.jumps]
            value = dict(rules.jumps) == LADDERS | SNAKES or pairs or _BLANK
        elif name == "speed":
            value = f"{value:.9f}".rstrip("0").rstrip(".")
        listed = isinstance(value, list | tuple)
        fields[name] = ",".join(map(str, value)) if listed else str(value).lower()
    return urlencode(fields, doseq=True, safe=",")
