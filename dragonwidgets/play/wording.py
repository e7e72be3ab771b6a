"""How a game is played, in sentences that are made from its rules."""

from collections.abc import Iterator, Sequence
from math import comb

from dragonwidgets.engine.route import USUAL_DIE, YARD, Faces
from dragonwidgets.engine.rules import RuleSet
from dragonwidgets.engine.state import Move

TWO_DICE: Faces = tuple((total, 6 - abs(total - 7)) for total in range(2, 13))

_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def two_sided_dice(faces: Faces) -> int | None:
    """How many of them the roll is the sum of, if it is."""
    count = len(faces) - 1
    return (
        count
        if count <= 6 and faces == tuple((n, comb(count, n)) for n in range(count + 1))
        else None
    )


def a_roll(rolls: Sequence[int]) -> str:
    """Such as "a 6", "an 8", or "a 1, 2 or 6"."""
    *others, last = map(str, rolls)
    article = "an" if rolls[0] in (8, 11, 18, *range(80, 90)) else "a"
    return f"{article} {', '.join(others)} or {last}" if others else f"{article} {last}"


def any_roll_enters(rules: RuleSet) -> bool:
    return set(rules.enter_on) >= set(rules.rolls) - {0}


def the_die(faces: Faces) -> str:
    """What is rolled, as the object of "roll"."""
    rolls = [roll for roll, _ in faces]
    if faces == USUAL_DIE:
        return "the die"
    if faces == TWO_DICE:
        return "two dice, and add them"
    if (count := two_sided_dice(faces)) and count > 1:
        return f"{_COUNTS[count]} dice, and count the white tips that point up: 0 to {count}"
    in_a_run = rolls == list(range(rolls[0], rolls[-1] + 1))
    numbers = (
        f"{rolls[0]} to {rolls[-1]}"
        if in_a_run or len(rolls) > 8
        else a_roll(rolls).split(" ", 1)[1]
    )
    uneven = len({weight for _, weight in faces}) > 1
    return f"the spinner, which gives {numbers}{', some more often than others' * uneven}"


def _starting(rules: RuleSet, piece: str) -> Iterator[str]:
    if rules.start_on_board:
        yield "Everybody starts on their first cell."
    if rules.start_on_board and not rules.captures:
        return
    way = "and moves that far" if rules.walk_in else "onto your first cell"
    which = "Any roll" if any_roll_enters(rules) else a_roll(rules.enter_on).capitalize()
    yield f"{which} brings {piece} out of your yard, {way}."
    if rules.tries > 1:
        yield f"With no token on the board, you have {_COUNTS[rules.tries]} tries for that."


def _meeting(rules: RuleSet, safe_mark: str) -> Iterator[str]:
    if rules.captures:
        yield "Land on a rival, and it goes back to its yard."
    if rules.safe:
        starts = " or a start" * rules.design.safe_starts
        yield f"A token on {safe_mark}{starts} is safe."
    if not rules.stacking:
        yield "Two tokens never share a cell."
    if rules.blockades:
        yield "Rivals cannot pass, or land on, two tokens of one colour."


def _rolling_again(rules: RuleSet, again_mark: str) -> Iterator[str]:
    top = a_roll([rules.top])
    causes = {
        top if rules.six_again == "always" else f"moving with {top}": rules.six_again,
        f"landing on {again_mark}": rules.design.again,
        "a capture": rules.capture_bonus,
        "reaching the goal": rules.goal_bonus and rules.tokens > 1,
    }
    if earned := [cause for cause, applies in causes.items() if applies]:
        *others, last = earned
        yield f"Roll again after {', '.join(others)}{' or ' * bool(others)}{last}."
    if rules.three_sixes:
        yield f"A third {rules.top} in a row is not played, and ends your turn."


def how_to_play(rules: RuleSet, *, printed: bool = False) -> list[str]:
    """A `printed` board has simpler marks than one on a screen."""
    design, several = rules.design, rules.tokens > 1
    piece = "a token" if several else "your token"
    rosettes = design.look == "inlaid" and not printed
    goal = f"square {rules.last + 1}" if design.numbered else "the goal"
    team = {1: "your token", 2: "both your tokens"}.get(rules.tokens)
    throw = f"Roll {the_die(rules.faces)}."
    if printed and (coins := two_sided_dice(rules.faces)):
        throw = f"Toss {_COUNTS[coins]} coin{'s' * (coins > 1)}, and count the heads."
    sentences = [
        f"Be the first to bring {team or f'all {_COUNTS[rules.tokens]} of your tokens'} to {goal}.",
        f"{throw} Move {piece} that many "
        + ("squares." if design.numbered else "cells, along the arrows."),
        *_starting(rules, piece),
        *_meeting(rules, "a rosette that rivals can reach" if rosettes else "a star"),
        *_rolling_again(rules, "a rosette" if rosettes else "a round arrow"),
    ]
    if rules.jumps:
        once = "" if rules.chain_jumps else " You take one of them a move at most."
        sentences.append(f"Go up a ladder from its foot, and down a snake from its head.{once}")
    sentences.append(
        {
            "exact": f"Reaching {goal} takes an exact roll.",
            "clamp": f"Any roll that is large enough reaches {goal}.",
            "bounce": f"A roll that is too large bounces back from {goal}.",
        }[rules.finish]
    )
    sentences.append("If you cannot move, your turn passes.")
    return sentences + ["The others play on for their places."] * (not rules.stop_at_win)


def place_words(rules: RuleSet, progress: int) -> str:
    if progress == YARD:
        return "home"
    return "the finish" if progress == rules.last else str(progress + 1)


def move_words(rules: RuleSet, move: Move | None) -> str:
    """Tokens and cells count from 1, as they do on the boards."""
    if move is None:
        return "pass"
    way = f"{place_words(rules, move.start)} → {place_words(rules, move.end)}"
    return f"token {move.token + 1}: {way}{', capturing' * bool(move.captures)}"
