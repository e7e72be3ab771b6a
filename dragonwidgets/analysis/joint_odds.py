"""Exact win chances for single tokens that capture, by value iteration over all positions.

A position is seen from the mover, so seats that have the same view share their values. Positions
are visited from the most advanced down: a sweep then settles everything but captures, and runs of
passes are summed in closed form. Values start at zero, so what a position's chances lack of one
bounds their error.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dragonwidgets.analysis.cache import cached
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.positions import Bytes, Positions
from dragonwidgets.engine.route import FACES
from dragonwidgets.engine.state import Rules, State

_TOLERANCE = 1e-9
_MOST_POSITIONS = 1_200_000  # enough for four-player Ludo Dash with three_sixes
_MOST_SWEEPS = 400

Indexes = NDArray[np.int32]


@lru_cache(maxsize=8)
def _shape(rules: Rules) -> tuple[int, ...]:
    """Distinct views, sixes in a row, then each token's progress from the mover's on."""
    players, ring = rules.players, rules.route.ring

    def view(mover: int) -> tuple[object, ...]:
        starts = rules.route.starts
        others = [(starts[(mover + k) % players] - starts[mover]) % ring for k in range(players)]
        return others, {(cell - starts[mover]) % ring for cell in rules.safe}

    views = 1 if all(view(mover) == view(0) for mover in range(players)) else players
    return (views, 3 if rules.three_sixes else 1, *[rules.last + 1] * players)


def solvable(rules: Rules) -> bool:
    return rules.tokens == 1 and prod(_shape(rules)) <= _MOST_POSITIONS


def _index(rules: Rules, mover: int, sixes: ArrayLike, progress: Bytes) -> Indexes:
    """The number of each position, given as [seat, position], when it is `mover`'s turn."""
    shape = _shape(rules)
    index = np.full(progress.shape[1], mover % shape[0] * shape[1], np.int32)
    index += np.asarray(sixes, np.int32) % shape[1]
    for seat in range(mover, mover + rules.players):
        index *= shape[2]
        index += progress[seat % rules.players] + 1
    return index


def _successors(rules: Rules) -> tuple[Indexes, Indexes, NDArray[np.int64]]:
    """Where the fast engine takes each die, where a pass leads, and each position's total progress.

    With n positions, n + i stands for position i with the turn passed on, 2n for a win, and
    2n + 1 for a roll that does nothing but pass the turn.
    """
    views, *shape = _shape(rules)
    count = views * prod(shape)
    sixes, *places = np.indices(shape, np.int8).reshape(len(shape), -1)
    moves = np.empty((len(FACES), views, len(sixes)), np.int32)
    passes = np.empty((views, len(sixes)), np.int32)
    for mover in range(views):
        progress = np.roll(places, mover, axis=0) - np.int8(1)
        passes[mover] = _index(rules, mover + 1, 0, progress)
        for die, leads in zip(FACES, moves[:, mover], strict=True):
            games = Positions(rules, progress[:, None].copy(), mover, sixes)
            won = games.play_alone(mover, die)
            after = games.positions[:, 0]
            stays, goes_on = (_index(rules, mover + k, games.sixes, after) for k in (0, 1))
            leads[:] = np.where(games.turn == mover, stays, count + goes_on)
            leads[leads == count + passes[mover]] = 2 * count + 1
            leads[won] = 2 * count
    return moves.reshape(len(FACES), count), passes.ravel(), np.tile(np.sum(places, axis=0), views)


def _solve(rules: Rules, report: Callable[[float], None]) -> Floats:
    """[position, seat from the mover on], or no rows if it does not settle in time."""
    moves, passes, totals = _successors(rules)
    count, players = len(passes), rules.players
    order = np.argsort(-totals, kind="stable")
    rank = np.argsort(order).astype(np.int32)
    moves = np.concatenate([rank, rank + count, [2 * count, 2 * count + 1]])[moves[:, order]]
    passes = rank[passes[order]]
    stuck = (moves == 2 * count + 1).mean(axis=0)[:, None]
    lap, ahead = stuck.copy(), passes
    for _ in range(players - 1):
        lap, ahead = lap * stuck[ahead], passes[ahead]
    levels = list(pairwise([0, *np.flatnonzero(np.diff(totals[order])) + 1, count]))
    onward = np.roll(np.arange(players), 1)

    values = np.zeros((2 * count + 2, players))
    values[2 * count, 0] = 1
    for _ in range(_MOST_SWEEPS):
        for low, high in levels:
            moved = values.take(moves[:, low:high], axis=0).sum(axis=0) / 6
            chance, following, level = stuck[low:high], passes[low:high] - low, moved
            for step in range(players):
                if step == players - 1:
                    level = level / (1 - lap[low:high])
                level = moved + chance * level.take(following, axis=0).take(onward, axis=1)
            values[low:high] = level
            values[count + low : count + high] = level.take(onward, axis=1)
        lacking = 1 - (values[:count] @ np.ones(players)).min()
        if lacking < _TOLERANCE:
            return values[rank]
        report(float(np.log(lacking) / np.log(_TOLERANCE)))
    return np.empty((0, players))


def joint_odds(state: State, report: Callable[[float], None]) -> Floats | None:
    """For a state with no roll waiting and no winner. `report` gets the share that is solved."""
    rules, turn = state.rules, state.turn
    values = cached(f"joint odds 1 {rules!r}", lambda: _solve(rules, report))
    if not len(values):
        return None
    (position,) = _index(rules, turn, state.sixes, np.array(state.positions, np.int8))
    chances = np.roll(values.reshape(-1, rules.players)[position], turn)
    normalised: Floats = chances / chances.sum()
    return normalised
