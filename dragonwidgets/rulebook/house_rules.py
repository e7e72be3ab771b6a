"""The one table of house rules.

Options, help, links, records, forms, the Rules text and the line below a board all come from it.
A new rule takes a row, a line of `HouseRules` for editors, and its code in each engine.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from operator import attrgetter
from os import PathLike
from textwrap import fill
from typing import Any, Literal, NamedTuple, TypedDict, get_args

from dragonwidgets.engine.moves import USUAL_DIE, Finish
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.players.builtin import Bot

ANY = object()  # in a rule's wording, every value that is not listed


class Topic(IntEnum):
    """The parts of the Rules text, in their order."""

    AIM = auto()
    ROLLING = auto()
    ENTERING = auto()
    MEETING = auto()
    DUTIES = auto()
    ROLL_AGAIN_AFTER = auto()  # these are joined into one sentence
    STREAKS = auto()
    JUMPING = auto()
    MISSING = auto()
    FINISHING = auto()
    PASSING = auto()
    AFTER_A_WIN = auto()


class Need(NamedTuple):
    """What must hold for a rule to be switched on. `option` is the one that would mend it."""

    option: str
    words: str
    met: Callable[[BaseRules], object]
    drops_it: bool = False  # switching that option off drops the game's own use of the rule


class HouseRule(NamedTuple):
    """The wording is by value, and its {fields} are those of `wording._terms`."""

    default: object  # in a new game
    since: int  # the version of the record that brought it
    meaning: str  # for help()
    line: Mapping[object, str]  # below a board, where it is not the game's usual rule
    values: Sequence[object] | None = (False, True)  # None: `making` has a reader for it
    topic: Topic = Topic.AIM
    text: Mapping[object, str] = {}  # in the Rules
    matters: Callable[[BaseRules], object] = lambda rules: True  # else the Rules leave it out
    needs: Sequence[Need] = ()
    checkbox: bool = False  # on the forms, labelled with its line
    menu: tuple[str, Mapping[str, str]] | None = None  # on the forms: a label, and its choices
    only_stored: bool = False  # it is read from files and links, and is no option of a new game


def _switched_on(option: str, why: str) -> Need:
    return Need(option, f"{option}=True: {why}", attrgetter(option), drops_it=True)


def _uses_the_yard(rules: BaseRules) -> bool:
    return rules.captures or rules.sends_back or not rules.start_on_board


def _can_all_start(rules: BaseRules) -> bool:
    starts = {rules.spec.paths[side][0] for side in rules.sides}
    return rules.stacking or len(starts) == rules.players * rules.tokens


HOUSE_RULES = {
    "tokens": HouseRule(
        default=1,
        values=range(1, 9),
        since=1,
        meaning="1 to 8 for each player",
        line={1: "one token each", ANY: "{tokens} tokens each"},
        text={ANY: "Be the first to bring {team} to {goal}."},
        menu=("Tokens each", {str(count): str(count) for count in range(1, 9)}),
    ),
    "enter_on": HouseRule(
        default=(1, 2, 3, 4, 5, 6),
        values=None,
        since=1,
        meaning="the roll or rolls that leave the yard, such as [1, 6]",
        line={ANY: "{entry} enters"},
        topic=Topic.ENTERING,
        text={ANY: "{entry} brings {piece} out of your yard, {way_in}."},
        matters=_uses_the_yard,
        menu=("Leave the yard on", {"6": "A 6", "1,6": "A 1 or 6", "1,2,3,4,5,6": "Any roll"}),
    ),
    "finish": HouseRule(
        default="exact",
        values=get_args(Finish),
        since=1,
        meaning='a roll that is too large stops at the goal ("clamp"), cannot be played ("exact"), '
        'or walks back ("bounce")',
        line={
            "clamp": "any roll that is large enough finishes",
            "exact": "finishing takes an exact roll",
            "bounce": "a roll that is too large bounces back",
        },
        topic=Topic.FINISHING,
        text={
            "clamp": "Any roll that is large enough reaches {goal}.",
            "exact": "Reaching {goal} takes an exact roll.",
            "bounce": "A roll that is too large bounces back from {goal}.",
        },
        menu=("Finish", {"clamp": "Any roll that is enough", "exact": "Exact", "bounce": "Bounce"}),
    ),
    "stop_at_win": HouseRule(
        default=True,
        since=1,
        meaning="the match ends with its first winner",
        line={True: "the first to finish ends the match", False: "play goes on after a win"},
        topic=Topic.AFTER_A_WIN,
        text={False: "The others play on for their places."},
        checkbox=True,
    ),
    "six_again": HouseRule(
        default=False,
        values=(False, True, "always"),
        since=1,
        meaning='a 6 that moves a token rolls again; with "always", any 6 does',
        line={
            True: "{a_six} rolls again",
            False: "{a_six} does not roll again",
            "always": "any {six} rolls again",
        },
        topic=Topic.ROLL_AGAIN_AFTER,
        text={True: "moving with {a_six}", "always": "{a_six}"},
        checkbox=True,
    ),
    "three_sixes": HouseRule(
        default=False,
        since=1,
        meaning="a third 6 in a row is not played, and the turn passes",
        line={True: "a third {six} loses the turn", False: "a third {six} is played"},
        topic=Topic.STREAKS,
        text={True: "A third {six} in a row is not played, and ends your turn."},
        needs=[_switched_on("six_again", "otherwise nobody rolls twice")],
        checkbox=True,
    ),
    "captures": HouseRule(
        default=False,
        since=1,
        meaning="landing on rivals sends them back to their yards",
        line={True: "landing on a rival sends it to its yard", False: "no captures"},
        topic=Topic.MEETING,
        text={True: "Land on a rival, and it goes back to its yard."},
        checkbox=True,
    ),
    "capture_bonus": HouseRule(
        default=False,
        since=1,
        meaning="a capture rolls again",
        line={True: "a capture rolls again", False: "a capture does not roll again"},
        topic=Topic.ROLL_AGAIN_AFTER,
        text={True: "a capture"},
        needs=[_switched_on("captures", "otherwise there is nothing to reward")],
        checkbox=True,
    ),
    "safe_cells": HouseRule(
        default=False,
        since=1,
        meaning="nobody is captured on a start or a star",
        line={True: "{safe_cells} are safe", False: "no cell is safe"},
        topic=Topic.MEETING,
        text={True: "A token on {a_safe_cell} is safe."},
        matters=lambda rules: rules.safe,
        needs=[
            Need("game", "starts and stars, and {title} has none", lambda rules: rules.spec.safe),
            _switched_on("captures", "otherwise every cell is safe"),
        ],
        checkbox=True,
    ),
    "blockades": HouseRule(
        default=False,
        since=1,
        meaning="rivals can neither pass nor land on two tokens of one colour",
        line={True: "two tokens on a cell block rivals", False: "no blockades"},
        topic=Topic.MEETING,
        text={True: "Rivals cannot pass, or land on, two tokens of one colour."},
        needs=[
            Need(
                "tokens",
                "tokens=2 or more: a blockade is two tokens on a cell",
                lambda rules: rules.tokens > 1,
            ),
            Need("stacking", "stacking=True: a blockade shares a cell", attrgetter("stacking")),
        ],
        checkbox=True,
    ),
    "jumps": HouseRule(
        default=(),
        values=None,
        since=1,
        meaning="True makes the drawn snakes and ladders work; a mapping such as {3: 25}, pairs, "
        "or the path of a CSV or JSON file gives your own, and a jump to 0 leads to the yard; "
        "{} is a blank board",
        line={(): "no snakes or ladders", ANY: "ladders lift and snakes drop"},
        topic=Topic.JUMPING,
        text={ANY: "{jumping}"},
        matters=lambda rules: rules.jumps,
    ),
    "faces": HouseRule(
        default=USUAL_DIE,
        values=None,
        since=2,
        meaning="the die: 8 is 1 to 8, {0: 1, 1: 4} weighs each roll, and [1, 1, 2] is a spinner. "
        'A roll below 0 moves back. Rules about "a 6" mean the highest roll.',
        line={ANY: "roll {the_die}"},
        topic=Topic.ROLLING,
        text={ANY: "{throw}. Move {piece} that many {steps}.{backwards}"},
    ),
    "walk_in": HouseRule(
        default=True,
        since=2,
        meaning="entering moves the whole roll, and not just onto the first cell",
        line={True: "entering moves the whole roll", False: "entering stops on the first cell"},
    ),
    "stacking": HouseRule(
        default=True,
        since=2,
        meaning="False keeps two tokens from ever sharing a cell, the goal aside",
        line={True: "tokens may share a cell", False: "two tokens never share a cell"},
        topic=Topic.MEETING,
        text={False: "Two tokens never share a cell."},
    ),
    "goal_bonus": HouseRule(
        default=False,
        since=2,
        meaning="bringing a token to the goal, or moving it within the goal cells, rolls again",
        line={
            True: "reaching the goal rolls again",
            False: "reaching the goal does not roll again",
        },
        topic=Topic.ROLL_AGAIN_AFTER,
        text={True: "reaching the goal"},
        matters=lambda rules: rules.tokens > 1,
    ),
    "tries": HouseRule(
        default=1,
        values=range(1, 11),
        since=2,
        meaning="how many rolls a player with no token on the board has to enter",
        line={1: "one try to enter", ANY: "{tries} tries to enter"},
        topic=Topic.ENTERING,
        text={ANY: "With no token on the board, you have {tries} tries for that."},
        matters=lambda rules: rules.tries > 1 and _uses_the_yard(rules),
    ),
    "chain_jumps": HouseRule(
        default=True,
        since=2,
        meaning="False takes one jump a move, even if it ends where another starts",
        line={True: "one jump leads on to another", False: "one jump a move"},
        topic=Topic.JUMPING,
        text={False: "You take one {jump} a move at most."},
        matters=lambda rules: rules.jumps,
    ),
    "start_on_board": HouseRule(
        default=False,
        since=2,
        meaning="tokens begin on their first cell, not in the yard",
        line={True: "tokens start on the board", False: "tokens start in their yard"},
        topic=Topic.ROLLING,
        text={True: "Everybody starts on their first cell."},
        needs=[Need("stacking", "stacking=True: tokens share their start", _can_all_start)],
    ),
    "goal_cells": HouseRule(
        default=0,
        values=range(9),
        since=3,
        meaning="so many last cells of a path hold one token each, and make the goal together; "
        "a roll below 0 can pull a token out of any but the last. 0 is one goal for all tokens",
        line={0: "one goal holds all tokens", ANY: "{goal_cells} goal cells hold one token each"},
        topic=Topic.FINISHING,
        text={
            0: "",
            ANY: "Each of your goal cells holds one token, which may move on within them.",
        },
        needs=[
            Need(
                "tokens",
                "a goal cell for each token: lower tokens, or raise goal_cells",
                lambda rules: rules.tokens <= rules.goal_cells,
            ),
            Need("game", "a longer path than {title} has", lambda rules: rules.goal > 0),
        ],
        menu=("Goal", {"0": "One for all", "4": "Four cells"}),
    ),
    "clear_start": HouseRule(
        default=False,
        since=3,
        meaning="while a token is in the yard, one on the first cell must move if it can",
        line={True: "the first cell must be cleared", False: "a token may stay on the first cell"},
        topic=Topic.DUTIES,
        text={True: "While a token waits in your yard, you must clear your first cell if you can."},
        matters=lambda rules: rules.tokens > 1,
        checkbox=True,
    ),
    "must_enter": HouseRule(
        default=False,
        since=3,
        meaning="a roll that can bring a token out of the yard must; clear_start comes first",
        line={True: "a token must enter if it can", False: "entering is a choice"},
        topic=Topic.DUTIES,
        text={True: "{or_else}you must bring a token out if you can."},
        matters=lambda rules: rules.tokens > 1,
        checkbox=True,
    ),
    "must_capture": HouseRule(
        default=False,
        since=3,
        meaning="if any move captures, only those are legal; the other two duties come first",
        line={True: "a token must capture if it can", False: "capturing is a choice"},
        topic=Topic.DUTIES,
        text={True: "{or_lastly}you must capture if you can."},
        matters=lambda rules: rules.tokens > 1,
        needs=[_switched_on("captures", "otherwise no move captures")],
        checkbox=True,
    ),
    "again_before_jump": HouseRule(
        default=True,
        since=3,
        meaning="False rolls again only for the square on which a move ends, not for one that it "
        "jumps from",
        line={
            True: "a square that jumps also rolls again",
            False: "only the square where a move ends rolls again",
        },
        topic=Topic.JUMPING,
        text={False: "Only the square where your move ends can roll again."},
        only_stored=True,
    ),
}

RULE_OPTIONS = tuple(name for name, rule in HOUSE_RULES.items() if not rule.only_stored)
MATCH_OPTIONS = ("seats", "names", "sides", "seed", "dice", *RULE_OPTIONS)


class HouseRules(TypedDict, total=False):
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
    goal_cells: int
    clear_start: bool
    must_enter: bool
    must_capture: bool


HouseRules.__doc__ = "Changes to a game's usual rules.\n\n" + "\n".join(
    fill(f"{name:16}{HOUSE_RULES[name].meaning}", 94, subsequent_indent=" " * 16)
    for name in RULE_OPTIONS
)


class MatchOptions(HouseRules, total=False):
    """Every keyword that `Match` takes."""

    seats: Iterable[str | Bot] | None
    names: Iterable[str | None] | None
    sides: Iterable[int] | None
    seed: int | None
    dice: Iterable[int] | None
