"""Exact win chances for single tokens that capture, by value iteration over all positions.

A position is seen from the mover, so seats that have the same view share their values. Positions
are visited from the most advanced down: a sweep then settles everything but captures, and runs of
passes are summed in closed form. Values start at zero, so what a position's chances lack of one
bounds their error.
"""

from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dragonwidgets.batch.positions import Positions, Small, small, streaks, views
from dragonwidgets.chances.cache import cached, fingerprint
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.state import Rules
from dragonwidgets.slow import Slow

_TOLERANCE = 1e-9
_MOST_POSITIONS = 1_200_000  # enough for four-player Ludo Dash with three_sixes
_MOST_SWEEPS = 400

Indexes = NDArray[np.int32]


def _shape(rules: Rules) -> tuple[int, ...]:
    """Distinct views, sixes in a row, then each token's progress from the mover's on."""
    return (views(rules), len(streaks(rules)), *[rules.last + 1] * rules.players)


def table_bytes(rules: Rules) -> int:
    return 8 * rules.players * prod(_shape(rules))


def solvable(rules: Rules) -> bool:
    # Positions in which two tokens share a cell that they may not would never settle.
    few = prod(_shape(rules)) * max(len(rules.rolls), 6) <= 6 * _MOST_POSITIONS
    plain = rules.tokens == 1 and not rules.most_missed
    return plain and few and (rules.stacking or rules.captures)


def _index(rules: Rules, mover: int, sixes: ArrayLike, progress: Small) -> Indexes:
    """The number of each position, given as [seat, position], when it is `mover`'s turn."""
    shape = _shape(rules)
    index = np.full(progress.shape[1], mover % shape[0] * shape[1], np.int32)
    index += np.minimum(sixes, 2 * rules.three_sixes).astype(np.int32) % shape[1]
    for seat in range(mover, mover + rules.players):
        index *= shape[2]
        index += progress[seat % rules.players] + 1
    return index


def _successors(rules: Rules) -> tuple[Indexes, Indexes, NDArray[np.int64]]:
    """Where the fast engine takes each die, where a pass leads, and each position's total progress.

    With n positions, n + i stands for position i with the turn passed on, 2n for a win, and
    2n + 1 for a roll that does nothing but pass the turn.
    """
    seen, *shape = _shape(rules)
    count = seen * prod(shape)
    sixes, *places = np.indices(shape, small(rules)).reshape(len(shape), -1)
    sixes = np.take(streaks(rules), sixes)
    moves = np.empty((len(rules.rolls), seen, len(sixes)), np.int32)
    passes = np.empty((seen, len(sixes)), np.int32)
    for mover in range(seen):
        progress = np.roll(places, mover, axis=0) - np.int8(1)
        passes[mover] = _index(rules, mover + 1, 0, progress)
        for die, leads in zip(rules.rolls, moves[:, mover], strict=True):
            games = Positions(rules, progress[:, None].copy(), mover, sixes)
            won = games.play_alone(mover, die)
            after = games.positions[:, 0]
            stays, goes_on = (_index(rules, mover + k, games.sixes, after) for k in (0, 1))
            leads[:] = np.where(games.turn == mover, stays, count + goes_on)
            leads[leads == count + passes[mover]] = 2 * count + 1
            leads[won] = 2 * count
    return (
        moves.reshape(len(rules.rolls), count),
        passes.ravel(),
        np.tile(np.sum(places, axis=0), seen),
    )


def _solve(rules: Rules) -> Slow[Floats]:
    """[position, seat from the mover on], or no rows if it does not settle in time."""
    yield 0
    moves, passes, totals = _successors(rules)
    yield 0
    count, players = len(passes), rules.players
    order = np.argsort(-totals, kind="stable")
    rank = np.argsort(order).astype(np.int32)
    moves = np.concatenate([rank, rank + count, [2 * count, 2 * count + 1]])[moves[:, order]]
    passes = rank[passes[order]]
    weights = np.array(list(rules.chances.values()))
    stuck = (weights @ (moves == 2 * count + 1))[:, None]
    lap, ahead = stuck.copy(), passes
    for _ in range(players - 1):
        lap, ahead = lap * stuck[ahead], passes[ahead]
    levels = list(pairwise([0, *np.flatnonzero(np.diff(totals[order])) + 1, count]))
    onward = np.roll(np.arange(players), 1)

    values = np.zeros((2 * count + 2, players))
    values[2 * count, 0] = 1
    for _ in range(_MOST_SWEEPS):
        for low, high in levels:
            moved = np.einsum("r,rps->ps", weights, values.take(moves[:, low:high], axis=0))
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
        yield float(np.log(lacking) / np.log(_TOLERANCE))
    return np.empty((0, players))


def solution(rules: Rules) -> Slow[Floats | None]:
    """Works out the values for `chances`, if they settle."""
    values = yield from cached(f"joint odds 3 {fingerprint(rules)}", _solve(rules))
    return values.reshape(-1, rules.players) if len(values) else None


def chances(rules: Rules, values: Floats, states: States) -> Floats:
    """With its first two arguments, a Model."""
    first = _index(rules, 0, states.sixes, states.from_the_mover()[:, 0])
    found = values[first + states.turn.astype(np.int32) % views(rules) * prod(_shape(rules)[1:])]
    normalised: Floats = found / found.sum(axis=1, keepdims=True)
    return normalised
