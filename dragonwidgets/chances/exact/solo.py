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


class Sparse:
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

    It is also given that chance for n - 1 turns and fewer, as rows, for the rolls that miss turns.
    A turn is any number of rolls that roll again, and then one that does not. With the matrix A of
    the first kind, "any number" is (1 + A)(1 + A²)(1 + A⁴) and so on.
    """
    again, onward, missed, ends = chain(rules, seat)
    last_roll, doublings = Sparse(onward), list[Sparse]()
    unfinished = np.arange(len(onward)) != row_of(rules, rules.last, 0)
    weights = np.array(list(rules.chances.values()))
    while again.max() > NEGLIGIBLE and len(doublings) < _MOST_DOUBLINGS:
        doublings.append(power := Sparse(again))
        rows = zip(power.weights, power.columns, strict=True)
        again = reduce(np.add, (weights[:, None] * again[columns] for weights, columns in rows))

    def turn(running: Floats) -> Floats:
        after: Floats = last_roll @ (running[0] * unfinished)
        if rules.most_missed:
            after += weights @ (running[missed, ends] - running[0, ends])
        for power in doublings:
            after += power @ after
        return after

    return turn


def solvable(rules: Rules) -> bool:
    apart = rules.tokens == 1 and not rules.captures and rules.stacking
    return apart and count_states(rules) <= _MOST_STATES


def kinds(rules: Rules) -> list[int]:
    """For each seat, the first like it. They differ only in where they roll again and miss."""
    marks = list(zip(rules.again, rules.miss, strict=True))
    return [marks.index(own) for own in marks]


def chances(rules: Rules, states: States) -> Floats:
    """With its first argument, a Model."""
    progress, sixes = states.from_the_mover()[:, 0], states.sixes
    turns = {kind: _whole_turn(rules, kind) for kind in kinds(rules)}
    rows = progress.astype(np.intp) + 1
    rows[0] += sixes.astype(np.intp) % len(streaks(rules)) * (rules.last + 2)
    whose = np.take(kinds(rules), states.seats), states.misses_from_the_mover(), rows
    # The chance of not having finished, in this round and in those before.
    running = np.ones((rules.players, rules.most_missed + 1, count_states(rules)))
    before, wins = np.ones(rows.shape), np.zeros(rows.shape)
    for _ in range(MAX_ROLLS):
        for kind, one_turn in turns.items():
            running[kind, 1:], running[kind, 0] = running[kind, :-1], one_turn(running[kind])
        after = running[whose]
        # A seat wins this round if it finishes, those before it do not, and those after have not.
        for place in range(rules.players):
            others = after[:place].prod(axis=0) * before[place + 1 :].prod(axis=0)
            wins[place] += (before[place] - after[place]) * others
        if after.prod(axis=0).max() < NEGLIGIBLE:
            return wins.T.clip(0, 1)
        before = after
    raise OptionError(f"This match would last over {MAX_ROLLS:,} rounds: too long to work out.")
