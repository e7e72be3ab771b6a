"""The keyword options of a match, as types, so that an editor completes and checks them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal, TypedDict

from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.route import Finish


class HouseRules(TypedDict, total=False):
    """Changes to a game's usual rules.

    tokens         1 to 8 for each player
    enter_on       the roll or rolls that leave the yard, such as [1, 6]
    finish         a roll that is too large stops at the goal ("clamp"), cannot be played
                   ("exact"), or walks back ("bounce")
    stop_at_win    the match ends with its first winner
    six_again      a 6 that moves a token rolls again; with "always", any 6 does
    three_sixes    a third 6 in a row is not played, and the turn passes
    captures       landing on rivals sends them back to their yards
    capture_bonus  a capture rolls again
    safe_cells     nobody is captured on a start or a star
    blockades      rivals can neither pass nor land on two tokens of one colour
    jumps          True makes the drawn snakes and ladders work; a mapping such as {3: 25},
                   pairs, or the path of a CSV or JSON file gives your own; {} is a blank board
    faces          the die: 8 is 1 to 8, {0: 1, 1: 4} weighs each roll, and [1, 1, 2] is a spinner.
                   Rules about "a 6" mean the highest roll.
    walk_in        entering moves the whole roll, and not just onto the first cell
    stacking       False keeps two tokens from ever sharing a cell, the goal aside
    goal_bonus     bringing a token to the goal rolls again
    tries          how many rolls a player with no token on the board has to enter
    chain_jumps    False takes one jump a move, even if it ends where another starts
    start_on_board tokens begin on their first cell, not in the yard
    """

    tokens: int
    enter_on: int | Iterable[int]
    finish: Finish
    stop_at_win: bool
    six_again: bool | Literal["always"]
    three_sixes: bool
    captures: bool
    capture_bonus: bool
    safe_cells: bool
    blockades: bool
    jumps: bool | Mapping[Any, Any] | Iterable[Iterable[int]] | str | PathLike[str] | None
    faces: int | Mapping[int, int] | Iterable[int]
    walk_in: bool
    stacking: bool
    goal_bonus: bool
    tries: int
    chain_jumps: bool
    start_on_board: bool


class MatchOptions(HouseRules, total=False):
    """Every keyword that `Match` takes."""

    seats: Iterable[str | Bot] | None
    names: Iterable[str | None] | None
    sides: Iterable[int] | None
    seed: int | None
    dice: Iterable[int] | None


HOUSE_RULES = tuple(HouseRules.__annotations__)
MATCH_OPTIONS = ("seats", "names", "sides", "seed", "dice", *HOUSE_RULES)
