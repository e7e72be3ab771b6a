"""The wording of those house rules that read differently from game to game."""

from collections.abc import Sequence
from math import comb

from dragonwidgets.engine.drawing.squares import sign
from dragonwidgets.engine.moves import USUAL_DIE, Faces
from dragonwidgets.engine.rules import BaseRules, drawn_jumps, signposts
from dragonwidgets.words import Text, _, _c, _n, capital, in_a_row, one_of, spelt

TWO_DICE: Faces = tuple((total, 6 - abs(total - 7)) for total in range(2, 13))


def two_sided_dice(faces: Faces) -> int | None:
    """How many of them the roll is the sum of, if it is."""
    count = len(faces) - 1
    return (
        count
        if count <= 6 and faces == tuple((n, comb(count, n)) for n in range(count + 1))
        else None
    )


def a_roll(rolls: Sequence[int]) -> Text:
    """Such as "a 6", "an 8", or "a 1, 2 or 6"."""
    if rolls[0] in (8, 11, 18, *range(80, 90)):
        # Translators: the same as "a {rolls}".
        return _c("what a die shows", "an {rolls}", rolls=one_of(rolls))
    # Translators: "a 6" or "a 1 or 6", for a blank of many sentences. If the article would
    # change with the sentence, give only {rolls} here, and put the article in each sentence.
    return _c("what a die shows", "a {rolls}", rolls=one_of(rolls))


def any_roll_enters(rules: BaseRules) -> bool:
    return set(rules.enter_on) >= {roll for roll in rules.rolls if roll > 0}


def _a_token(rules: BaseRules) -> Text:
    # Translators: these two fill {token}, as the object of "bring" or "move".
    return _c("object", "a token") if rules.tokens > 1 else _c("object", "your token")


def _goal_square(rules: BaseRules) -> int | None:
    return rules.last + 1 if rules.spec.numbered and not rules.goal_cells else None


def aim(rules: BaseRules) -> Text:
    count, square = rules.tokens, _goal_square(rules)
    if count == 2:
        if square:
            return _("Be the first to bring both your tokens to square {square}.", square=square)
        return _("Be the first to bring both your tokens to the goal.")
    if square:
        return _n(
            "Be the first to bring your token to square {square}.",
            "Be the first to bring all {count} of your tokens to square {square}.",
            count,
            count=spelt(count),
            square=square,
        )
    return _n(
        "Be the first to bring your token to the goal.",
        "Be the first to bring all {count} of your tokens to the goal.",
        count,
        count=spelt(count),
    )


def entry(rules: BaseRules) -> Text:
    if any_roll_enters(rules):
        return _("any roll enters")
    # Translators: {roll} is "a 6" or the like, and brings a token out of the yard.
    return _("{roll} enters", roll=a_roll(rules.enter_on))


def entering(rules: BaseRules) -> Text:
    words = {
        (True, True): _("Any roll brings {token} out of your yard, and moves that far."),
        (True, False): _("Any roll brings {token} out of your yard, onto your first cell."),
        (False, True): _("{roll} brings {token} out of your yard, and moves that far."),
        (False, False): _("{roll} brings {token} out of your yard, onto your first cell."),
    }[any_roll_enters(rules), rules.walk_in]
    return words.filled(roll=a_roll(rules.enter_on), token=_a_token(rules))


def finishing(rules: BaseRules) -> Text:
    if square := _goal_square(rules):
        return {
            "clamp": _("Any roll that is large enough reaches square {square}."),
            "exact": _("Reaching square {square} takes an exact roll."),
            "bounce": _("A roll that is too large bounces back from square {square}."),
        }[rules.finish].filled(square=square)
    return {
        "clamp": _("Any roll that is large enough reaches the goal."),
        "exact": _("Reaching the goal takes an exact roll."),
        "bounce": _("A roll that is too large bounces back from the goal."),
    }[rules.finish]


def throw(rules: BaseRules, printed: bool = False) -> Text:
    """Says what is rolled. Those who play on paper have coins for Ur's dice."""
    faces, rolls, count = rules.faces, rules.rolls, two_sided_dice(rules.faces)
    if faces == USUAL_DIE:
        return _("roll the die")
    if faces == TWO_DICE:
        return _("roll two dice, and add them")
    if count and printed:
        return _n(
            "toss {count} coin, and count the heads",
            "toss {count} coins, and count the heads",
            count,
            count=spelt(count),
        )
    if count and count > 1:
        return _n(
            "roll {count} die, and count the white tips that point up: 0 to {most}",
            "roll {count} dice, and count the white tips that point up: 0 to {most}",
            count,
            count=spelt(count),
            most=count,
        )
    numbers = one_of(rolls)
    if len(rolls) > 8 or rolls == tuple(range(rolls[0], rolls[-1] + 1)):
        numbers = _c("range of numbers", "{low} to {high}", low=rolls[0], high=rolls[-1])
    if len({weight for _roll, weight in faces}) > 1:
        return _(
            "roll the spinner, which gives {numbers}, some more often than others", numbers=numbers
        )
    return _("roll the spinner, which gives {numbers}", numbers=numbers)


def rolling(rules: BaseRules, printed: bool = False) -> Text:
    move = _("Move {token} that many cells, along the arrows.")
    if rules.spec.numbered:
        move = _("Move {token} that many squares.")
    return in_a_row(
        # Translators: this puts a full stop after "roll the die" and its like.
        capital(_("{sentence}.", sentence=throw(rules, printed))),
        move.filled(token=_a_token(rules)),
        _("A minus moves it back, at most to your yard.") if rules.rolls[0] < 0 else None,
    )


def has_rosettes(rules: BaseRules, printed: bool) -> bool:
    return rules.spec.look == "inlaid" and not printed


def safe_cells(rules: BaseRules) -> Text:
    if rules.spec.safe_starts:
        return _("starts and stars are safe")
    return _("the marked cells are safe")


def safety(rules: BaseRules, printed: bool = False) -> Text:
    return {
        (False, False): _("A token on a star is safe."),
        (False, True): _("A token on a star or a start is safe."),
        (True, False): _("A token on a rosette that rivals can reach is safe."),
        (True, True): _("A token on a rosette that rivals can reach or a start is safe."),
    }[has_rosettes(rules, printed), rules.spec.safe_starts]


def jumping(rules: BaseRules) -> Text:
    ends = signposts(rules).values()
    figures = _("Go up a ladder from its foot, and down a snake from its head.")
    onward = _("A sign such as {sign} takes you to that square.")
    return in_a_row(
        figures if drawn_jumps(rules) else None,
        next((onward.filled(sign=sign(end)) for end in ends if end), None),
        _("The sign {sign} sends you back to your yard.", sign=sign(0)) if 0 in ends else None,
    )


def one_jump(rules: BaseRules) -> Text:
    if signposts(rules):
        return _("You take one jump a move at most.")
    return _("You take one ladder or snake a move at most.")


def goal_cells(rules: BaseRules) -> Text:
    return _n(
        "{count} goal cell holds one token",
        "{count} goal cells hold one token each",
        rules.goal_cells,
        count=spelt(rules.goal_cells),
    )


def tries_to_enter(rules: BaseRules) -> Text:
    count = rules.tries
    return _n("{count} try to enter", "{count} tries to enter", count, count=spelt(count))


def tries(rules: BaseRules) -> Text:
    return _n(
        "With no token on the board, you have {count} try for that.",
        "With no token on the board, you have {count} tries for that.",
        rules.tries,
        count=spelt(rules.tries),
    )


def duty_to_enter(rules: BaseRules) -> Text:
    if rules.clear_start:
        return _("Failing that, you must bring a token out if you can.")
    return _("You must bring a token out if you can.")


def duty_to_capture(rules: BaseRules) -> Text:
    if rules.clear_start or rules.must_enter:
        return _("Failing that, you must capture if you can.")
    return _("You must capture if you can.")
