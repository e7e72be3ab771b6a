"""Exact chances where each side has one token, so that the dice decide everything."""

from collections.abc import Callable

from dragonwidgets.analysis import joint_odds, solo_odds
from dragonwidgets.coach.lookahead import Model
from dragonwidgets.engine.state import Rules


def exact_model(rules: Rules, report: Callable[[float], None]) -> Model | None:
    """None if the game has choices, or too many positions."""
    if solo_odds.solvable(rules):
        return lambda spots: solo_odds.from_the_mover(
            rules, spots.from_the_mover()[:, 0], spots.turn, spots.sixes
        )
    values = joint_odds.solution(rules, report) if joint_odds.solvable(rules) else None
    if values is None:
        return None
    return lambda spots: joint_odds.from_the_mover(
        rules, values, spots.from_the_mover()[:, 0], spots.turn, spots.sixes
    )
