"""From a user's options to checked `Rules`, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from itertools import islice
from typing import Any, get_args

from dragonwidgets.engine.errors import OptionError, flag, unknown, whole_number
from dragonwidgets.engine.games import GAMES, Game
from dragonwidgets.engine.rules import FACES, HOME, Finish, Rules
from dragonwidgets.play.jumps import read_jumps, refuse_traps

HOUSE_RULES = tuple(f.name for f in fields(Rules) if f.name not in ("game", "route", "players"))


def check_names(options: Iterable[str], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise unknown("option", name, known)


def _faces(value: object) -> tuple[int, ...]:
    listed = isinstance(value, Iterable) and not isinstance(value, str | bytes)
    rolls = list(islice(value, 7)) if listed else [value]  # type: ignore[call-overload]
    if not 1 <= len(rolls) <= 6:
        raise OptionError("enter_on must be one to six rolls, such as 6 or [1, 6].")
    return tuple(sorted({whole_number("enter_on", roll, 1, 6) for roll in rolls}))


def _read(name: str, value: object, game: Game) -> object:
    if name == "tokens":
        return whole_number(name, value, 1, 4)
    if name == "enter_on":
        return _faces(value)
    if name == "finish":
        if not isinstance(value, str) or value not in get_args(Finish):
            raise unknown("finish", value, get_args(Finish))
        return value
    if name == "jumps":
        return read_jumps(value, game)
    return flag(name, value)


def _refuse_the_meaningless(rules: Rules, title: str) -> None:
    reasons = [
        ("three_sixes", rules.six_again, "six_again=True: otherwise nobody rolls twice"),
        ("capture_bonus", rules.captures, "captures=True: otherwise there is nothing to reward"),
        ("safe_cells", rules.route.stars, f"starts and stars, and {title} has none"),
        ("safe_cells", rules.captures, "captures=True: otherwise every cell is safe"),
        ("blockades", rules.tokens > 1, "tokens=2 or more: a blockade is two tokens on a cell"),
    ]
    for name, met, need in reasons:
        if getattr(rules, name) and not met:
            raise OptionError(f"{name}=True needs {need}.")


def _refuse_a_deadly_entry(rules: Rules) -> None:
    """If every roll enters on one cell, each player captures the one before, for ever."""
    entries = {rules._ends[die][HOME] for die in FACES}
    cells = {None if end is None else rules.cell(seat, end) for end in entries for seat in (0, 1)}
    escapes = rules.six_again or rules.capture_bonus or rules.safe_cells
    if rules.captures and len(cells) == 1 and None not in cells and not escapes:
        raise OptionError(
            "This match could never end: every roll enters on the same cell, and captures whoever "
            "entered before. Narrow enter_on, or add six_again, capture_bonus or safe_cells."
        )


@lru_cache(maxsize=64)
def _checked(rules: Rules) -> Rules:
    """Equal rules become one object, so that their look-up tables are built once."""
    _refuse_the_meaningless(rules, GAMES[rules.game].title)
    _refuse_a_deadly_entry(rules)
    if rules.jumps:
        refuse_traps(rules)
    return rules


def make_rules(game: Game, players: int, options: Mapping[str, object]) -> Rules:
    check_names(options, HOUSE_RULES)
    changes: dict[str, Any] = {name: _read(name, value, game) for name, value in options.items()}
    return _checked(replace(game.rules, players=players, **changes))


def as_options(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in HOUSE_RULES}


def changed(rules: Rules) -> dict[str, Any]:
    """The house rules that differ from the game's own."""
    usual = as_options(GAMES[rules.game].rules)
    return {name: value for name, value in as_options(rules).items() if value != usual[name]}
