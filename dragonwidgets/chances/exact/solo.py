"""Exact win chances when tokens never touch: each seat runs its own race."""

from collections.abc import Callable
from functools import lru_cache, reduce

import numpy as np

from dragonwidgets.batch.positions import streaks
from dragonwidgets.chances.chain import NEGLIGIBLE, Floats, chain, count_states, row_of
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.limits import MAX_ROLLS
from dragonwidgets.engine.state import Rules

_MOST_STATES = 1_100  # with more, each position would take many seconds
_MOST_DOUBLINGS = 40  # on a square that nobody reaches, sixes could lead round for ever


class _Sparse:
    """A matrix with few entries in each row, whose product costs only as much as those."""

    def __init__(self, matrix: Floats) -> None:
        absent = matrix <= NEGLIGIBLE
        most = len(matrix) - int(absent.sum(axis=1).min())
        self.columns = np.argsort(absent, axis=1, kind="stable")[:, :most].T.copy()
        self.weights = np.take_along_axis(matrix.T, self.columns, axis=0)

    def __matmul__(self, vector: Floats) -> Floats:
        product: Floats = (self.weights * vector.take(self.columns)).sum(axis=0)
        return product


@lru_cache(maxsize=8)
def _whole_turn(rules: Rules, seat: int) -> Callable[[Floats], Floats]:
    """From each state's chance of not finishing within n turns, that of not within n + 1.

    A turn is any number of rolls that roll again, and then one that does not. With the matrix A of
    the first kind, "any number" is (1 + A)(1 + A²)(1 + A⁴) and so on.
    """
    again, onward = chain(rules, seat)
    last_roll, doublings = _Sparse(onward), list[_Sparse]()
    unfinished = np.arange(len(onward)) != row_of(rules, rules.last, 0)
    while again.max() > NEGLIGIBLE and len(doublings) < _MOST_DOUBLINGS:
        doublings.append(power := _Sparse(again))
        rows = zip(power.weights, power.columns, strict=True)
        again = reduce(np.add, (weights[:, None] * again[columns] for weights, columns in rows))

    def turn(running: Floats) -> Floats:
        after: Floats = last_roll @ (running * unfinished)
        for power in doublings:
            after += power @ after
        return after

    return turn


def solvable(rules: Rules) -> bool:
    apart = rules.tokens == 1 and not rules.captures and rules.stacking
    return apart and count_states(rules) <= _MOST_STATES


def chances(rules: Rules, states: States) -> Floats:
    """With its first argument, a Model."""
    progress, turn, sixes = states.from_the_mover()[:, 0], states.turn, states.sixes
    # Seats differ only in where they roll again.
    kinds = np.array([rules.again.index(again) for again in rules.again])
    turns = {kind: _whole_turn(rules, kind) for kind in kinds.tolist()}
    rows = progress.astype(np.intp) + 1
    rows[0] += sixes.astype(np.intp) % len(streaks(rules)) * (rules.last + 2)
    whose = kinds[(turn + np.arange(rules.players)[:, None]) % rules.players], rows
    running = np.ones((rules.players, count_states(rules)))  # the chance of not having finished
    before, wins = np.ones(rows.shape), np.zeros(rows.shape)
    for _ in range(MAX_ROLLS):
        for kind, one_turn in turns.items():
            running[kind] = one_turn(running[kind])
        after = running[whose]
        # A seat wins this round if it finishes, those before it do not, and those after have not.
        for place in range(rules.players):
            others = after[:place].prod(axis=0) * before[place + 1 :].prod(axis=0)
            wins[place] += (before[place] - after[place]) * others
        if after.prod(axis=0).max() < NEGLIGIBLE:
            return wins.T.clip(0, 1)
        before = after
    raise OptionError(f"This match would last over {MAX_ROLLS:,} rounds: too long to work out.")
