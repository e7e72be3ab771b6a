"""Exact chances where each side has one token, so that the dice decide everything."""

from collections.abc import Callable

from dragonwidgets.analysis.exact_odds import exact_method
from dragonwidgets.coach.lookahead import Model
from dragonwidgets.engine.state import Rules


def exact_model(rules: Rules, report: Callable[[float], None]) -> Model | None:
    """None if the game has choices, or too many positions."""
    if (method := exact_method(rules, report)) is None:
        return None
    return lambda spots: method(spots.from_the_mover()[:, 0], spots.turn, spots.sixes)
