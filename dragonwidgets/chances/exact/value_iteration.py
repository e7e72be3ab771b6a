"""Best play in a two-player game, found by improving every position's value until none changes.

A token never leaves its last cell, so the game falls into stages by how many each side has there.
The stages are solved from the last to the first. Within one, positions are visited in levels from
the most advanced down. A sweep then settles everything but what moves tokens back, and runs of
passes are summed in closed form.
"""

from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances import lookahead
from dragonwidgets.chances.cache import cached, fingerprint
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.exact.numbering import Numbering, count_positions, numbering_of, shape
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.slow import Slow

Indexes = NDArray[np.int32]

MAX_POSITIONS = 10_000_000

_MOST_ROLLS = 60_000_000  # positions times faces, which is what the memory goes by
_MOST_NUMBERS = 16_000_000  # of the table, which has gaps where tokens may not share a cell
_TOLERANCE = 1e-10  # of a sweep's largest change; what is left to come is some tens of those
_MOST_SWEEPS = 5_000
_AT_ONCE = 30_000  # positions; more would fall out of the processor's cache
_SET_UP_SHARE = 0.25  # of the time, for the progress bar


class _Solver:
    """Positions are kept in the order of their visits.

    With n of them, slot i has the mover's chance in position i, slot n + i the other seat's, and
    slot 2n the chance after a win. So a move's worth is one look-up.
    """

    def __init__(self, numbering: Numbering) -> None:
        self._numbering, self.rules = numbering, numbering.rules
        numbers = np.flatnonzero(numbering.possible()).astype(np.int32)
        hands, count = numbering.hands, numbering.shape[-1]
        mine, theirs = np.divmod(numbers % (count * count), count)
        at_goal = (hands == self.rules.last).sum(axis=0, dtype=np.int16)
        total = hands.sum(axis=0, dtype=np.int16)
        more, fewer = (
            np.maximum(at_goal[mine], at_goal[theirs]),
            np.minimum(at_goal[mine], at_goal[theirs]),
        )
        stage, level = (more + fewer) * 16 + more, total[mine] + total[theirs]
        order = np.lexsort((-level, -stage))
        self.numbers, self.count = numbers[order], len(numbers)
        self._slot_of = np.zeros(numbering.size, np.int32)
        self._slot_of[self.numbers] = np.arange(self.count)
        new_stage = np.diff(stage[order], prepend=-1, append=-1) != 0
        edges = np.flatnonzero(new_stage | (np.diff(level[order], prepend=0, append=0) != 0))
        self.stages = [
            edges[(edges >= low) & (edges <= high)].tolist()
            for low, high in pairwise(np.flatnonzero(new_stage))
        ]
        self.values = np.full(2 * self.count + 1, 0.5)
        self.values[-1] = 1

    def settle(self, edges: list[int]) -> Slow[None]:
        """Solves the stage whose levels begin and end at these slots."""
        levels, done, size = [], edges[0] / self.count, (edges[-1] - edges[0]) / self.count
        for low, high in pairwise(edges):
            levels.append(_Level(self, low, high))
            yield done + _SET_UP_SHARE * (high - edges[0]) / self.count
        for _ in range(_MOST_SWEEPS):
            change = max(level.improve(self.values) for level in levels)
            if change < _TOLERANCE:
                return
            settled = float(np.log(change) / np.log(_TOLERANCE))
            yield done + size * (_SET_UP_SHARE + (1 - _SET_UP_SHARE) * settled)
        raise OptionError(
            f"The values of this game have not settled after {_MOST_SWEEPS:,} sweeps: it goes back "
            "too often. dw.train learns it instead."
        )

    def passes(self, low: int, high: int) -> Indexes:
        """The slot of the same position with the turn passed on."""
        positions, turn, sixes, misses = self._numbering.states(self.numbers[low:high])
        return self._slots(States(positions, 1 - turn, sixes * 0, misses * 0))

    def moves(self, low: int, high: int) -> Indexes:
        """[token, face, position]: the slot that a move leads to, or -1 where there is none."""
        rules, states = self.rules, self._numbering.states(self.numbers[low:high])
        slots = np.full((rules.tokens, len(rules.rolls), high - low), -1, np.int32)
        for seat in range(self._numbering.shape[0]):
            theirs = np.flatnonzero(states.turn == seat)
            for start in range(0, len(theirs), _AT_ONCE):
                part = theirs[start : start + _AT_ONCE]
                turn = lookahead.every_roll(rules, states.take(part), seat)
                tokens, games = np.nonzero(lookahead.moves_or_pass(turn))
                after = lookahead.after(turn, tokens, games)
                reached = self._slots(after) + np.int32(self.count) * (after.turn != seat)
                reached[after.turn < 0] = 2 * self.count
                faces, columns = np.divmod(games, len(part))
                slots[tokens, faces, part[columns]] = reached
        return slots

    def _slots(self, states: States) -> Indexes:
        return self._slot_of.take(self._numbering.numbers(states))


class _Level:
    def __init__(self, solver: _Solver, low: int, high: int) -> None:
        self._low, self._high, self._count = low, high, solver.count
        moves, passes = solver.moves(low, high), solver.passes(low, high)
        chances = np.array(list(solver.rules.chances.values()))
        idle = ((moves == passes + solver.count) | (moves < 0)).all(axis=0)
        self._stuck, self._passes = chances @ idle, passes - low
        self._lap = np.maximum(1 - self._stuck * self._stuck[self._passes], 1e-12)
        # Each roll's moves go to its first rows, and the rolls with the most moves come first.
        moves = np.where(idle, -1, moves).reshape(len(moves), -1)
        counts = (moves >= 0).sum(axis=0, dtype=np.int8)
        rolls = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        moves = -np.sort(-moves.take(rolls, axis=1), axis=0)
        self._rows = [row[: np.count_nonzero(row >= 0)].copy() for row in moves]
        faces, positions = np.divmod(rolls, high - low)
        self._chances, self._positions = chances.take(faces), positions

    def improve(self, values: Floats) -> float:
        """Returns the largest change."""
        low, high, stuck, passes = self._low, self._high, self._stuck, self._passes
        best = values.take(self._rows[0])
        for row in self._rows[1:]:
            np.maximum(best[: len(row)], values.take(row), out=best[: len(row)])
        best *= self._chances
        moved = np.bincount(self._positions, best, high - low)
        fresh = (moved + stuck * (1 - (moved + stuck).take(passes))) / self._lap
        level = moved + stuck * (1 - fresh.take(passes))
        change = float(np.abs(level - values[low:high]).max())
        values[low:high] = level
        values[self._count + low : self._count + high] = 1 - level
        return change


def can_solve(rules: Rules, share: float = 1) -> bool:
    """Whether the game is for two, and within that share of the limits."""
    if rules.players != 2 or prod(shape(rules)) > share * _MOST_NUMBERS:
        return False
    count = count_positions(rules)
    return count <= share * MAX_POSITIONS and count * len(rules.rolls) <= share * _MOST_ROLLS


def best_values(rules: Rules) -> Slow[Floats]:
    """Works out the mover's chance for each number of the game's Numbering. It is cached."""
    return cached(f"best play 1 {fingerprint(rules)}", _solve(rules))


def _solve(rules: Rules) -> Slow[Floats]:
    yield 0
    numbering = numbering_of(rules)
    solver = _Solver(numbering)
    for edges in solver.stages:
        yield from solver.settle(edges)
    values = np.zeros(numbering.size)
    values[solver.numbers] = solver.values[: solver.count].clip(0, 1)
    return values
