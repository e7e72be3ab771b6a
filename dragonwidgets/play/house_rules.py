"""From a user's options to checked `Rules`, and back."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, get_args

from dragonwidgets.engine.errors import (
    OptionError,
    RuleConflictError,
    flag,
    quote,
    unknown,
    whole_number,
)
from dragonwidgets.engine.games import GAMES, SNAKES_AND_LADDERS, Game
from dragonwidgets.engine.route import FACES, YARD, Finish
from dragonwidgets.engine.rules import RuleSet
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.jumps import read_jumps, refuse_traps
from dragonwidgets.play.options import HOUSE_RULES


def check_names(options: Iterable[str], known: tuple[str, ...]) -> None:
    for name in options:
        if name not in known:
            raise unknown("option", name, known)


def _faces(value: object) -> tuple[int, ...]:
    if isinstance(value, Mapping):
        raise OptionError(f"enter_on must list its rolls, such as [1, 6], not {quote(value)}.")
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
        ("three_sixes", "six_again", rules.six_again, "otherwise nobody rolls twice"),
        ("capture_bonus", "captures", rules.captures, "otherwise there is nothing to reward"),
        ("safe_cells", "game", rules.route.stars, f"starts and stars, and {title} has none"),
        ("safe_cells", "captures", rules.captures, "otherwise every cell is safe"),
        ("blockades", "tokens", rules.tokens > 1, "a blockade is two tokens on a cell"),
    ]
    for name, needs, met, why in reasons:
        if getattr(rules, name) and not met:
            setting = {"game": "", "tokens": "tokens=2 or more: "}.get(needs, f"{needs}=True: ")
            raise RuleConflictError(f"{name}=True needs {setting}{why}.", name, needs)


def _refuse_a_deadly_entry(rules: Rules) -> None:
    """If every roll enters on one cell, each player captures the one before, for ever."""
    entries = {rules.tables.ends[die][YARD] for die in FACES}
    cells = {None if end is None else rules.cell(seat, end) for end in entries for seat in (0, 1)}
    escapes = rules.six_again or rules.capture_bonus or rules.safe_cells
    if rules.captures and len(cells) == 1 and None not in cells and not escapes:
        raise RuleConflictError(
            "This match could never end: every roll enters on the same cell, and captures whoever "
            "entered before. Narrow enter_on, or add six_again, capture_bonus or safe_cells.",
            "captures",
            "enter_on",
        )


@lru_cache(maxsize=64)
def _checked(rules: Rules) -> Rules:
    """Equal rules become one object, so that their look-up tables are built once."""
    _refuse_the_meaningless(rules, GAMES[rules.game].title)
    _refuse_a_deadly_entry(rules)
    if rules.jumps:
        refuse_traps(rules)
    return rules


def make_rules(game: Game, sides: Sequence[int], options: Mapping[str, object]) -> Rules:
    """`sides` has each seat's colour, and is checked already."""
    check_names(options, HOUSE_RULES)
    chosen: dict[str, Any] = {name: _read(name, value, game) for name, value in options.items()}
    jumps, route = options.get("jumps"), game.rules.route
    own_board = game is SNAKES_AND_LADDERS and jumps is not None and jumps is not False
    order = [*sides, *(side for side in range(len(game.sides)) if side not in sides)]
    rules = Rules(
        game.rules.game,
        replace(route, starts=tuple(route.starts[side] for side in order)),
        len(sides),
        sides=tuple(sides),
        blank=own_board and not chosen["jumps"],
        **as_options(game.rules) | chosen,
    )
    return _checked(rules)


def as_options(rules: RuleSet) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in HOUSE_RULES}


def changed(rules: Rules) -> dict[str, Any]:
    """The house rules that differ from the game's own. A blank board has the jumps `()`."""
    usual = as_options(GAMES[rules.game].rules) | ({"jumps": None} if rules.blank else {})
    return {name: value for name, value in as_options(rules).items() if value != usual[name]}
