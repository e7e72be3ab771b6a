"""Exact chances where each side has one token, by whichever method fits the rules."""

from functools import partial

from dragonwidgets.chances.exact import joint, solo
from dragonwidgets.chances.lookahead import Model
from dragonwidgets.engine.state import Rules
from dragonwidgets.slow import Slow


def table_bytes(rules: Rules) -> int:
    """What such a model holds on to. Races that never touch need no table of their own."""
    return 1_000 if solo.solvable(rules) else joint.table_bytes(rules)


def exact_model(rules: Rules) -> Slow[Model | None]:
    """Works out the model, or None if the game has choices, or too many positions."""
    if solo.solvable(rules):
        return partial(solo.chances, rules)
    values = (yield from joint.solution(rules)) if joint.solvable(rules) else None
    return None if values is None else partial(joint.chances, rules, values)
