"""The one table of house rules.

Options, help, links, records, forms, the Rules text and the line below a board all come from it.
A new rule takes a row, a line of `HouseRules` for editors, and its code in each engine.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, auto
from functools import partial
from operator import attrgetter
from os import PathLike
from textwrap import fill
from typing import Any, Literal, NamedTuple, TypedDict, get_args

from dragonwidgets.engine.moves import USUAL_DIE, Finish
from dragonwidgets.engine.rules import BaseRules
from dragonwidgets.players.builtin import Bot
from dragonwidgets.rulebook import sentences
from dragonwidgets.words import Text, _, _c, _n

ANY = object()  # in a rule's wording, every value that is not listed
# A message, which may have the blanks {six} and {a_six}, or a function that makes one.
Wording = str | Callable[[BaseRules], str]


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
    words: Text  # the refusal, with the blanks {rule} and {title}
    met: Callable[[BaseRules], object]
    drops_it: bool = False  # switching that option off drops the game's own use of the rule


class HouseRule(NamedTuple):
    """The wording is by value."""

    default: object  # in a new game
    since: int  # the version of the record that brought it
    meaning: str  # for help()
    line: Mapping[object, Wording]  # below a board, where it is not the game's usual rule
    values: Sequence[object] | None = (False, True)  # None: `making` has a reader for it
    topic: Topic = Topic.AIM
    text: Mapping[object, Wording] = {}  # in the Rules
    on_paper: Wording | None = None  # in place of `text`, where a printed board differs
    matters: Callable[[BaseRules], object] = lambda rules: True  # else the Rules leave it out
    needs: Sequence[Need] = ()
    checkbox: bool = False  # on the forms, labelled with its line
    menu: tuple[str, Mapping[str, str]] | None = None  # on the forms: a label, and its choices
    only_stored: bool = False  # it is read from files and links, and is no option of a new game


def _switched_on(option: str, words: Text) -> Need:
    return Need(option, words, attrgetter(option), drops_it=True)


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
        line={ANY: lambda rules: _n("one token each", "{count} tokens each", rules.tokens)},
        text={ANY: sentences.aim},
        menu=(_c("house rule", "Tokens each"), {str(count): str(count) for count in range(1, 9)}),
    ),
    "enter_on": HouseRule(
        default=(1, 2, 3, 4, 5, 6),
        values=None,
        since=1,
        meaning="the roll or rolls that leave the yard, such as [1, 6]",
        line={ANY: sentences.entry},
        topic=Topic.ENTERING,
        text={ANY: sentences.entering},
        matters=_uses_the_yard,
        menu=(
            _c("house rule", "Leave the yard on"),
            {"6": _("A 6"), "1,6": _("A 1 or 6"), "1,2,3,4,5,6": _("Any roll")},
        ),
    ),
    "finish": HouseRule(
        default="exact",
        values=get_args(Finish),
        since=1,
        meaning='a roll that is too large stops at the goal ("clamp"), cannot be played ("exact"), '
        'or walks back ("bounce")',
        line={
            "clamp": _("any roll that is large enough finishes"),
            "exact": _("finishing takes an exact roll"),
            "bounce": _("a roll that is too large bounces back"),
        },
        topic=Topic.FINISHING,
        text={ANY: sentences.finishing},
        menu=(
            _c("house rule", "Finish"),
            {
                "clamp": _("Any roll that is enough"),
                "exact": _c("finish", "Exact"),
                "bounce": _c("finish", "Bounce"),
            },
        ),
    ),
    "stop_at_win": HouseRule(
        default=True,
        since=1,
        meaning="the match ends with its first winner",
        line={True: _("the first to finish ends the match"), False: _("play goes on after a win")},
        topic=Topic.AFTER_A_WIN,
        text={False: _("The others play on for their places.")},
        checkbox=True,
    ),
    "six_again": HouseRule(
        default=False,
        values=(False, True, "always"),
        since=1,
        meaning='a 6 that moves a token rolls again; with "always", any 6 does',
        line={
            # Translators: {a_six} is "a 6", and {six} is "6": the highest roll of the die.
            True: _("{a_six} rolls again"),
            False: _("{a_six} does not roll again"),
            "always": _("any {six} rolls again"),
        },
        topic=Topic.ROLL_AGAIN_AFTER,
        text={
            True: _c("Roll again after …", "moving with {a_six}"),
            "always": _c("Roll again after …", "{a_six}"),
        },
        checkbox=True,
    ),
    "three_sixes": HouseRule(
        default=False,
        since=1,
        meaning="a third 6 in a row is not played, and the turn passes",
        line={True: _("a third {six} loses the turn"), False: _("a third {six} is played")},
        topic=Topic.STREAKS,
        text={True: _("A third {six} in a row is not played, and ends your turn.")},
        # Translators: {rule} is such as "three_sixes=True". Leave the names of options in English.
        needs=[
            _switched_on(
                "six_again", _("{rule} needs six_again=True: otherwise nobody rolls twice.")
            )
        ],
        checkbox=True,
    ),
    "captures": HouseRule(
        default=False,
        since=1,
        meaning="landing on rivals sends them back to their yards",
        line={True: _("landing on a rival sends it to its yard"), False: _("no captures")},
        topic=Topic.MEETING,
        text={True: _("Land on a rival, and it goes back to its yard.")},
        checkbox=True,
    ),
    "capture_bonus": HouseRule(
        default=False,
        since=1,
        meaning="a capture rolls again",
        line={True: _("a capture rolls again"), False: _("a capture does not roll again")},
        topic=Topic.ROLL_AGAIN_AFTER,
        text={True: _c("Roll again after …", "a capture")},
        needs=[
            _switched_on(
                "captures", _("{rule} needs captures=True: otherwise there is nothing to reward.")
            )
        ],
        checkbox=True,
    ),
    "safe_cells": HouseRule(
        default=False,
        since=1,
        meaning="nobody is captured on a start or a star",
        line={True: sentences.safe_cells, False: _("no cell is safe")},
        topic=Topic.MEETING,
        text={True: sentences.safety},
        on_paper=partial(sentences.safety, printed=True),
        matters=lambda rules: rules.safe,
        needs=[
            Need(
                "game",
                _("{rule} needs starts and stars, and {title} has none."),
                lambda rules: rules.spec.safe,
            ),
            _switched_on(
                "captures", _("{rule} needs captures=True: otherwise every cell is safe.")
            ),
        ],
        checkbox=True,
    ),
    "blockades": HouseRule(
        default=False,
        since=1,
        meaning="rivals can neither pass nor land on two tokens of one colour",
        line={True: _("two tokens on a cell block rivals"), False: _("no blockades")},
        topic=Topic.MEETING,
        text={True: _("Rivals cannot pass, or land on, two tokens of one colour.")},
        needs=[
            Need(
                "tokens",
                _("{rule} needs tokens=2 or more: a blockade is two tokens on a cell."),
                lambda rules: rules.tokens > 1,
            ),
            Need(
                "stacking",
                _("{rule} needs stacking=True: a blockade shares a cell."),
                attrgetter("stacking"),
            ),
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
        line={(): _("no snakes or ladders"), ANY: _("ladders lift and snakes drop")},
        topic=Topic.JUMPING,
        text={ANY: sentences.jumping},
        matters=lambda rules: rules.jumps,
    ),
    "faces": HouseRule(
        default=USUAL_DIE,
        values=None,
        since=2,
        meaning="the die: 8 is 1 to 8, {0: 1, 1: 4} weighs each roll, and [1, 1, 2] is a spinner. "
        'A roll below 0 moves back. Rules about "a 6" mean the highest roll.',
        line={ANY: sentences.throw},
        topic=Topic.ROLLING,
        text={ANY: sentences.rolling},
        on_paper=partial(sentences.rolling, printed=True),
    ),
    "walk_in": HouseRule(
        default=True,
        since=2,
        meaning="entering moves the whole roll, and not just onto the first cell",
        line={
            True: _("entering moves the whole roll"),
            False: _("entering stops on the first cell"),
        },
    ),
    "stacking": HouseRule(
        default=True,
        since=2,
        meaning="False keeps two tokens from ever sharing a cell, the goal aside",
        line={True: _("tokens may share a cell"), False: _("two tokens never share a cell")},
        topic=Topic.MEETING,
        text={False: _("Two tokens never share a cell.")},
    ),
    "goal_bonus": HouseRule(
        default=False,
        since=2,
        meaning="bringing a token to the goal, or moving it within the goal cells, rolls again",
        line={
            True: _("reaching the goal rolls again"),
            False: _("reaching the goal does not roll again"),
        },
        topic=Topic.ROLL_AGAIN_AFTER,
        text={True: _c("Roll again after …", "reaching the goal")},
        matters=lambda rules: rules.tokens > 1,
    ),
    "tries": HouseRule(
        default=1,
        values=range(1, 11),
        since=2,
        meaning="how many rolls a player with no token on the board has to enter",
        line={ANY: sentences.tries_to_enter},
        topic=Topic.ENTERING,
        text={ANY: sentences.tries},
        matters=lambda rules: rules.tries > 1 and _uses_the_yard(rules),
    ),
    "chain_jumps": HouseRule(
        default=True,
        since=2,
        meaning="False takes one jump a move, even if it ends where another starts",
        line={True: _("one jump leads on to another"), False: _("one jump a move")},
        topic=Topic.JUMPING,
        text={False: sentences.one_jump},
        matters=lambda rules: rules.jumps,
    ),
    "start_on_board": HouseRule(
        default=False,
        since=2,
        meaning="tokens begin on their first cell, not in the yard",
        line={True: _("tokens start on the board"), False: _("tokens start in their yard")},
        topic=Topic.ROLLING,
        text={True: _("Everybody starts on their first cell.")},
        needs=[
            Need(
                "stacking",
                _("{rule} needs stacking=True: tokens share their start."),
                _can_all_start,
            )
        ],
    ),
    "goal_cells": HouseRule(
        default=0,
        values=range(9),
        since=3,
        meaning="so many last cells of a path hold one token each, and make the goal together; "
        "a roll below 0 can pull a token out of any but the last. 0 is one goal for all tokens",
        line={0: _("one goal holds all tokens"), ANY: sentences.goal_cells},
        topic=Topic.FINISHING,
        text={
            0: "",
            ANY: _("Each of your goal cells holds one token, which may move on within them."),
        },
        needs=[
            Need(
                "tokens",
                _("{rule} needs a goal cell for each token: lower tokens, or raise goal_cells."),
                lambda rules: rules.tokens <= rules.goal_cells,
            ),
            Need(
                "game",
                _("{rule} needs a longer path than {title} has."),
                lambda rules: rules.goal > 0,
            ),
        ],
        menu=(_c("house rule", "Goal"), {"0": _c("goal", "One for all"), "4": _("Four cells")}),
    ),
    "clear_start": HouseRule(
        default=False,
        since=3,
        meaning="while a token is in the yard, one on the first cell must move if it can",
        line={
            True: _("the first cell must be cleared"),
            False: _("a token may stay on the first cell"),
        },
        topic=Topic.DUTIES,
        text={
            True: _("While a token waits in your yard, you must clear your first cell if you can.")
        },
        matters=lambda rules: rules.tokens > 1,
        checkbox=True,
    ),
    "must_enter": HouseRule(
        default=False,
        since=3,
        meaning="a roll that can bring a token out of the yard must; clear_start comes first",
        line={True: _("a token must enter if it can"), False: _("entering is a choice")},
        topic=Topic.DUTIES,
        text={True: sentences.duty_to_enter},
        matters=lambda rules: rules.tokens > 1,
        checkbox=True,
    ),
    "must_capture": HouseRule(
        default=False,
        since=3,
        meaning="if any move captures, only those are legal; the other two duties come first",
        line={True: _("a token must capture if it can"), False: _("capturing is a choice")},
        topic=Topic.DUTIES,
        text={True: sentences.duty_to_capture},
        matters=lambda rules: rules.tokens > 1,
        needs=[
            _switched_on("captures", _("{rule} needs captures=True: otherwise no move captures."))
        ],
        checkbox=True,
    ),
    "again_before_jump": HouseRule(
        default=True,
        since=3,
        meaning="False rolls again only for the square on which a move ends, not for one that it "
        "jumps from",
        line={
            True: _("a square that jumps also rolls again"),
            False: _("only the square where a move ends rolls again"),
        },
        topic=Topic.JUMPING,
        text={False: _("Only the square where your move ends can roll again.")},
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
