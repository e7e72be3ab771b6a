"""Exact chances where each side has one token, by whichever method fits the rules."""

from collections.abc import Callable
from functools import partial

from dragonwidgets.analysis import joint_odds, solo_odds
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.positions import Small
from dragonwidgets.engine.state import Rules


def table_bytes(rules: Rules) -> int:
    """What an exact method holds on to. Races that never touch need no table of their own."""
    return 1_000 if solo_odds.solvable(rules) else joint_odds.table_bytes(rules)


def exact_method(
    rules: Rules, report: Callable[[float], None]
) -> Callable[[Small, Small, Small], Floats] | None:
    """A `from_the_mover(progress, turn, sixes)`; None with choices, or too many positions."""
    if solo_odds.solvable(rules):
        return partial(solo_odds.from_the_mover, rules)
    values = joint_odds.solution(rules, report) if joint_odds.solvable(rules) else None
    return None if values is None else partial(joint_odds.from_the_mover, rules, values)
