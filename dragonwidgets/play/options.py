"""The keyword options of a match, as types, so that an editor completes and checks them."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypedDict

from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.route import Finish


class HouseRules(TypedDict, total=False):
    """Changes to a game's usual rules.

    tokens         1 to 4 for each player
    enter_on       the roll or rolls that leave the yard, such as [1, 6]
    finish         a roll that is too large stops at the goal ("clamp"), cannot be played
                   ("exact"), or walks back ("bounce")
    stop_at_win    the match ends with its first winner
    six_again      a 6 that moves a token rolls again
    three_sixes    a third 6 in a row is not played, and the turn passes
    captures       landing on rivals sends them back to their yards
    capture_bonus  a capture rolls again
    safe_cells     nobody is captured on a start or a star
    blockades      rivals can neither pass nor land on two tokens of one colour
    jumps          True makes the drawn snakes and ladders work; a mapping such as {3: 25},
                   pairs, or the path of a CSV or JSON file gives your own; {} is a blank board
    """

    tokens: int
    enter_on: int | Iterable[int]
    finish: Finish
    stop_at_win: bool
    six_again: bool
    three_sixes: bool
    captures: bool
    capture_bonus: bool
    safe_cells: bool
    blockades: bool
    jumps: bool | Mapping[Any, Any] | Iterable[Iterable[int]] | str | PathLike[str] | None


class MatchOptions(HouseRules, total=False):
    """Every keyword that `Match` takes."""

    seats: Iterable[str | Bot] | None
    names: Iterable[str | None] | None
    sides: Iterable[int] | None
    seed: int | None
    dice: Iterable[int] | None


HOUSE_RULES = tuple(HouseRules.__annotations__)
MATCH_OPTIONS = ("seats", "names", "sides", "seed", "dice", *HOUSE_RULES)
