"""The lessons' exercises. Each works out its answer, and has a hint for any other."""

from bisect import bisect
from collections.abc import Callable, Mapping
from math import floor, isfinite, log10
from numbers import Real
from typing import Any

import numpy as np

from dragonwidgets.arena.marking.mark import mark
from dragonwidgets.arena.simulation import simulate
from dragonwidgets.arena.tournament import tournament
from dragonwidgets.chances.chain import analyze
from dragonwidgets.chances.evaluator import Evaluator
from dragonwidgets.chances.odds import odds
from dragonwidgets.coach.solving import solve
from dragonwidgets.engine.errors import quote
from dragonwidgets.match.match import Match
from dragonwidgets.rulebook.game import Game

Hint = str | None

EXERCISES: dict[str, Callable[[Any], Hint]] = {}

_SNAKES = "snakes-and-ladders"
_NOT_A_FUNCTION = "The answer is your function itself, without brackets or quotes."
_PAIR = {"hunter": "hunter", "furthest": "furthest"}


def _exercise(number: str) -> Callable[[Callable[[Any], Hint]], Callable[[Any], Hint]]:
    return lambda check: EXERCISES.setdefault(number, check)


def _near(
    answer: object, right: float, margin: float, otherwise: str, *slips: tuple[float, str]
) -> Hint:
    """`slips` are the figures that the usual mistakes lead to, each with its hint."""
    if isinstance(answer, bool) or not isinstance(answer, Real):
        return f"The answer is one number, not {quote(answer)}."
    given = float(answer)
    if abs(given - right) <= margin:
        return None
    as_percentage = abs(given / 100 - right) <= margin or _is_rounded(given, 100 * right)
    if 0 < abs(right) < 1 and as_percentage:
        return "Give it as a share from 0 to 1, not as a percentage."
    if margin and _is_rounded(given, right):
        otherwise = "That is right as far as it goes. Give it with more digits, or unrounded."
    return next((hint for slip, hint in slips if abs(given - slip) <= margin), otherwise)


def _is_rounded(given: float, right: float) -> bool:
    """Tells whether it is the right figure, rounded, or cut off after two digits or more."""
    if not (right and isfinite(given)):
        return False
    first = -floor(log10(abs(right)))  # the decimal place of its first digit
    places = range(first + 1, first + 6)
    cut_off = any(given == round(given, n) and abs(given - right) < 10.0**-n for n in places)
    return cut_off or given == round(float(right), first)


def _loses_less(bot: Any, coach: Evaluator, most: float, advice: str) -> Hint:
    if not callable(bot):
        return _NOT_A_FUNCTION
    loss = coach.loss(bot, 1_000)
    figures = f"It loses {100 * loss:.2f} points a choice, and needs under {100 * most:.2f}."
    return None if loss < most else f"{figures} {advice}"


@_exercise("1.1")
def _somebody_is_stuck(answer: object) -> Hint:
    one = (5 / 6) ** 12
    return _near(
        answer,
        1 - (1 - one) ** 4,
        0.006,
        "Start from the chance that one player gets out. Then what of all four?",
        (
            4 * one,
            "Adding four chances counts twice the games in which several are stuck. Try the "
            "opposite event: all four get out.",
        ),
        (one, "That is the chance for one player, and there are four."),
    )


@_exercise("1.2")
def _no_memory(answer: object) -> Hint:
    return _near(
        answer,
        6,
        0.5,
        "Pick out the waits that are longer than ten, and see what is left of each.",
        (16, "That includes the ten rolls that they had already missed."),
    )


@_exercise("1.3")
def _power(answer: object) -> Hint:
    chance = np.random.default_rng(0)
    fair, loaded = (
        ((chance.multinomial(600, die, 50_000) - 100) ** 2).sum(axis=1)
        for die in ([1 / 6] * 6, [0.16] * 5 + [0.2])
    )
    return _near(
        answer,
        float(np.mean(loaded > np.quantile(fair, 0.95))),
        0.03,
        "Find how uneven a die must be for so small a p-value. Then count the loaded ones beyond "
        "that.",
        (
            float(np.mean(loaded > np.quantile(fair, 0.05))),
            "A small p-value means more uneven than nearly all of `fair`, so look at its upper "
            "end.",
        ),
    )


@_exercise("1.4")
def _a_rare_cheat(answer: object) -> Hint:
    ratio = (2 / 7 * 6) ** 10 * (5 / 7 * 6 / 5) ** 20
    return _near(
        answer,
        ratio / (ratio + 99),
        0.005,
        "Multiply each die's prior by the chance that it gives these rolls, and scale the two to "
        "add up to 1.",
        (ratio / (ratio + 1), "That would be so if half of all dice were loaded. Use the prior."),
    )


@_exercise("2.1")
def _nine_squares(answer: object) -> Hint:
    def mean(jumps: dict[int, int]) -> float:
        return analyze(Game.track(9, jumps=jumps, faces=2, finish="clamp")).mean_rolls

    return _near(
        answer,
        mean({3: 8, 7: 5}),
        0.01,
        "Squares 4 to 9 keep their values. Work back through 2, 1 and the start, and pay 1 for "
        "each roll.",
        (
            mean({7: 5}),
            "Nobody stays on a ladder's foot: where a roll reaches it, use the value of its top.",
        ),
    )


@_exercise("2.2")
def _within_twenty(answer: object) -> Hint:
    pmf = analyze(_SNAKES, jumps=True).pmf
    return _near(
        answer,
        pmf[:21].sum(),
        0.006,
        "Add up the chances of all the rolls on which the game could have ended by then.",
        (pmf[:20].sum(), "Nearly. A slice stops before its end, so which roll is missing?"),
        (pmf[20], "That is finishing on roll 20 exactly. Sooner counts too."),
    )


@_exercise("2.3")
def _a_helpful_snake(answer: Any) -> Hint:
    usual = analyze(_SNAKES, jumps=True)
    if not isinstance(answer, Mapping):
        return "The answer is a dictionary with one snake in it, from its head to its tail."
    board = dict(usual.rules.jumps)
    added = {head: tail for head, tail in answer.items() if head not in board}
    longer = analyze(_SNAKES, jumps=board | added).mean_rolls >= usual.mean_rolls
    if len(added) != 1:
        return "Add exactly one snake, with its head on a square that has no jump yet."
    if any(int(tail) > int(head) for head, tail in added.items()):
        return "That is a ladder. A snake leads down."
    return (
        "That makes it longer. What might a pawn be glad to have another try at?"
        if longer
        else None
    )


@_exercise("3.1")
def _games_needed(answer: object) -> Hint:
    red = odds(Match("ludo-dash").state)[0]
    games = red * (1 - red) / (red - 0.25) ** 2
    return _near(
        answer,
        1.96**2 * games,
        60,
        "Set the formula for the margin equal to the advantage, and solve it for n.",
        (1.96 * games, "To get rid of the root, square both sides: the 1.96 too."),
        (games, "The margin has a factor in front of its root."),
    )


@_exercise("3.2")
def _intervals_that_hold(answer: object) -> Hint:
    red = odds(Match("ludo-dash").state)[0]
    intervals = [simulate("ludo-dash", 500, seed=seed).intervals[0] for seed in range(100)]
    return _near(
        answer,
        sum(low <= red <= high for low, high in intervals),
        0,
        "Use the seeds 0 to 99, and count the intervals that have Red's exact chance between "
        "their ends.",
        (
            100,
            "Every interval holds its own experiment's win rate. The question is whether it "
            "holds the true one.",
        ),
    )


@_exercise("3.3")
def _a_head_start(answer: object) -> Hint:
    plain, bumpy = (odds(Match(_SNAKES, jumps=jumps).state)[0] for jumps in (False, True))
    return _near(
        answer,
        bumpy - plain,
        0.002,
        "Take the first seat's chance from dw.odds for each of the two matches, as a share from "
        "0 to 1.",
        (
            plain - bumpy,
            "The size is right. Now check which way it goes: with the jumps, less without.",
        ),
    )


@_exercise("4.1")
def _a_better_bot(answer: object) -> Hint:
    if not callable(answer):
        return _NOT_A_FUNCTION
    marks = mark({"Your bot": answer}, against="hunter", players=2, games=400)
    score, advice = marks.score["Your bot"], "What do its worst mistakes have in common?"
    if score is None or marks.note["Your bot"]:
        return marks.note["Your bot"]
    return None if score > 0.55 else f"It scores {score:.1%}, and needs over 55%. {advice}"


@_exercise("4.2")
def _luck_alone(answer: object) -> Hint:
    rates = [tournament(_PAIR, 100, seed=seed).win_rate["hunter"] for seed in range(10)]
    return _near(
        answer,
        max(rates) - min(rates),
        0.003,
        "Use 100 games and each seed in `range(10)`. Take the hunter's lowest from its highest.",
        (0, "The bots stay the same, but each seed rolls other dice. Run it and see."),
    )


@_exercise("4.3")
def _without_captures(answer: object) -> Hint:
    return _near(
        answer,
        tournament(_PAIR, 10_000, seed=5, captures=False).win_rate["hunter"],
        0.015,
        "Pass captures=False to a tournament of the two, with at least 10,000 games.",
        (0.5, "Measure it. The two bots differ in more than capturing."),
    )


@_exercise("5.1")
def _doubled_weights(answer: object) -> Hint:
    return _near(
        answer,
        0,
        1e-12,
        "Take best.loss of one policy from that of the other. Which move has the highest score, "
        "after every score is doubled?",
    )


@_exercise("5.2")
def _a_better_agent(answer: object) -> Hint:
    advice = "More games will not mend what the features cannot see. What do its worst moves miss?"
    return _loses_less(answer, solve("ur", tokens=2), 0.006, advice)


@_exercise("6.1")
def _an_endgame(answer: object) -> Hint:
    best = solve("ur", tokens=1)
    return _near(
        answer,
        best.chances(best.rules.position([[12], [13]]))[0],
        0.002,
        "Light has three kinds of roll: one wins, one reaches the rosette, and the rest pass. "
        "Write the mean, and solve for v.",
        (
            6 / 16,
            "That is the chance of winning with this very roll. The game goes on after the others.",
        ),
    )


@_exercise("6.2")
def _two_tokens(answer: object) -> Hint:
    best = solve("ur", tokens=2)
    right = best.chances(Match("ur", tokens=2).state)[0]
    if isinstance(answer, Real) and 0.6 < float(answer) < 1:
        return "Dark is helping Light. A value is Light's chance, so which move does Dark pick?"
    return _near(
        answer,
        right,
        6e-5,
        "Pick the best of each roll's moves before the mean, and sweep until nothing changes.",
        (0.5, "That is the value before any sweep. If you rounded yours, give it whole."),
    )


@_exercise("6.3")
def _close_to_perfect(answer: object) -> Hint:
    advice = "Expectimax is only as good as its guess, and as deep as it looks."
    return _loses_less(answer, solve("ur", tokens=2), 0.0045, advice)


@_exercise("7.1")
def _a_long_enough_track(answer: object) -> Hint:
    def fair(squares: int, finish: str = "clamp") -> bool:
        return odds(Match(Game.track(squares, finish=finish)).state)[0] < 0.55

    with_exact_finish = next(squares for squares in range(2, 200) if fair(squares, "exact"))
    return _near(
        answer,
        2 + bisect(range(2, 200), False, key=fair),
        0,
        "Try one length after another, and ask dw.odds about each.",
        (with_exact_finish, 'A new game needs an exact roll, unless you say finish="clamp".'),
    )


@_exercise("7.2")
def _a_balanced_game(answer: object) -> Hint:
    if not isinstance(answer, Game):
        return "The answer is a dw.Game."
    played = simulate(answer, 20_000, seats=["hunter"] * 2, seed=1)
    first, rolls = played.win_rate[0], played.rolls.mean()
    if abs(first - 0.5) > 0.02:
        return f"It is not fair: the first seat wins {first:.1%}. What lets the other catch up?"
    if not 25 <= rolls <= 45:
        return (
            f"A game takes {rolls:.0f} rolls. Tokens, faces and the length of the path change that."
        )
    skill = tournament({"a": "hunter", "b": "random"}, 20_000, game=answer, seed=1).win_rate["a"]
    if skill < 0.6:
        return f'"hunter" wins only {skill:.1%} against "random". Do the choices matter?'
    return None
