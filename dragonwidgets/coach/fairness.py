"""How often each player rolled each face, and whether a fair die often does the like."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dragonwidgets.engine.state import Rules
from dragonwidgets.engine.step import Step

_TRIALS = 2_000


class FacesRolled(NamedTuple):
    counts: list[list[int]]  # by seat, and then in the order of `rules.rolls`
    oddest: int  # the seat whose counts are furthest from the die's own chances
    usual: float  # the share of fair games in which somebody's are at least that far


def count_faces(rules: Rules, steps: Iterable[Step]) -> FacesRolled:
    """Counts the rolls, and ranks the largest chi-squared among those of simulated tables.

    Simulation holds for a face that is seldom rolled, and allows for looking at every player.
    """
    counts = np.zeros((rules.players, len(rules.rolls)), int)
    for step in steps:
        if step.is_roll:
            counts[step.before.turn, rules.rolls.index(step.die)] += 1
    chances, rolls = np.array(list(rules.chances.values())), counts.sum(axis=1)
    expected = np.maximum(rolls, 1)[:, None] * chances
    fair = np.random.default_rng(0).multinomial(rolls, chances, (_TRIALS, rules.players))
    distances = ((np.array([counts, *fair]) - expected) ** 2 / expected).sum(axis=2) * (rolls > 0)
    furthest = distances.max(axis=1).round(9)
    usual = float((furthest[1:] >= furthest[0]).mean())
    return FacesRolled(counts.tolist(), int(distances[0].argmax()), usual)
