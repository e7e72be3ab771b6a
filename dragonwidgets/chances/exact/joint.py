"""Exact win chances for single tokens that capture, by value iteration over all positions.

A position is seen from the mover, so seats that have the same view share their values. Positions
are visited from the most advanced down: a sweep then settles everything but captures, and runs of
passes are summed in closed form. Values start at zero, so what a position's chances lack of one
bounds their error. Little but the values themselves is held, since a small machine must fit it.
"""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import prod
from typing import NamedTuple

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
_BAND = 2_500  # positions that are unpacked together: more would cost memory, and fewer time
_STUCK, _WON = (
    -(2**28),
    2**28,
)  # the steps of a roll that only passes, and of one that wins

Indexes = NDArray[np.int32]
Codes = NDArray[np.unsignedinteger]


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


class _Band(NamedTuple):
    """Some levels in a row, and where each die leads from them. A level has one total progress.

    A die changes a position's number by one of few steps, so a byte can mostly name its result.
    """

    numbers: Indexes
    levels: list[slice]
    following: Codes  # which of these positions a pass leads to
    dice: list[tuple[Indexes, Codes]]  # a die's distinct steps, and which each position takes


def _smallest(codes: NDArray[np.intp]) -> Codes:
    return codes.astype(np.min_scalar_type(codes.max()))


def _successors(rules: Rules, numbers: Indexes) -> tuple[Indexes, Indexes]:
    """Finds where a pass leads, and the step by which the fast engine moves with each die.

    If the mover goes again, a step counts from the position, and is given as twice that plus one.
    Otherwise it counts from where a pass leads, and is given doubled.
    """
    movers, sixes, *places = np.unravel_index(numbers, _shape(rules))
    seen_by_mover = (np.array(places) - 1).astype(small(rules))
    passes, steps = np.empty_like(numbers), np.empty((len(rules.rolls), len(numbers)), np.int32)
    for mover in np.unique(movers).tolist():
        own = np.flatnonzero(movers == mover)
        progress = np.roll(seen_by_mover[:, own], mover, axis=0)
        passes[own] = _index(rules, mover + 1, 0, progress)
        streak = np.take(streaks(rules), sixes[own])
        for die, row in zip(rules.rolls, steps, strict=True):
            games = Positions(rules, progress[:, None].copy(), mover, streak)
            won = games.play_alone(mover, die)
            after = games.positions[:, 0]
            stays, goes_on = (_index(rules, mover + k, games.sixes, after) for k in (0, 1))
            again, onward = 2 * (stays - numbers[own]) + 1, 2 * (goes_on - passes[own])
            step = np.where(games.turn == mover, again, np.where(onward, onward, 2 * _STUCK))
            step[won] = 2 * _WON
            row[own] = step
    return passes, steps


def _bands(rules: Rules) -> Iterator[_Band]:
    """Lists all positions, from the most advanced down."""
    shape = _shape(rules)
    totals = sum(np.indices(shape, np.int16, sparse=True)[2:], np.zeros(shape, np.int16)).ravel()
    order = np.argsort(-totals, kind="stable").astype(np.int32)
    bounds = [0, *(np.flatnonzero(np.diff(totals[order])) + 1).tolist(), len(order)]
    for _, group in groupby(pairwise(bounds), lambda level: level[0] // _BAND):
        spans = list(group)
        first, end = spans[0][0], spans[-1][1]
        numbers, levels = order[first:end], [slice(a - first, b - first) for a, b in spans]
        passes, steps = _successors(rules, numbers)
        following = [at.start + numbers[at].searchsorted(passes[at]) for at in levels]
        distinct = (np.unique(row, return_inverse=True) for row in steps)
        dice = [(kinds, _smallest(codes)) for kinds, codes in distinct]
        yield _Band(numbers, levels, _smallest(np.concatenate(following)), dice)


def _as_rows(table: Floats) -> NDArray[np.void]:
    """Views each row as one item, which NumPy copies several times as fast."""
    return table.view(f"V{table.itemsize * table.shape[1]}").ravel()


def _sweep(band: _Band, weights: Floats, passed: Floats) -> float:
    """Updates a band in the table of `_solve`. Returns the most that a position lacks of one."""
    players, following = passed.shape[1], band.following.astype(np.intp)
    onward, back = np.arange(players) - 1, np.arange(1, players + 1) % players
    leads = np.array([steps.take(codes) for steps, codes in band.dice])
    again, stuck = (leads & 1).astype(bool), weights @ (leads == 2 * _STUCK)
    leads >>= 1
    leads += np.where(again, band.numbers + 1, band.numbers.take(following) + 1)
    lap, ahead = stuck, following
    for _ in range(players - 1):
        lap, ahead = lap * stuck.take(ahead), following.take(ahead)

    def after_moving(level: slice) -> Floats:
        moved = np.empty((players, level.stop - level.start))
        for first in range(0, moved.shape[1], _BAND):
            part = slice(level.start + first, min(level.start + first + _BAND, level.stop))
            rolled = passed.take(leads[:, part], axis=0, mode="clip")
            flat, own = rolled.reshape(-1, players), again[:, part].ravel().nonzero()[0]
            _as_rows(flat)[own] = _as_rows(flat.take(own, axis=0).take(back, axis=1))
            moved[:, first : first + _BAND] = np.einsum("r,rps->ps", weights, rolled).T
        return moved

    rows, sums = _as_rows(passed)[1:], np.empty(len(following))
    for level in band.levels:
        values = moved = after_moving(level)
        chance, passes = stuck[level], following[level] - level.start
        for step in range(players):
            if step == players - 1:
                values = values / (1 - lap[level])
            values = moved + chance * values.take(passes, axis=1).take(onward, axis=0)
        rows[band.numbers[level]] = _as_rows(values.take(onward, axis=0).T.copy())
        values.sum(axis=0, out=sums[level])
    return float(1 - sums.min())


def _solve(rules: Rules) -> Slow[Floats]:
    """[position, seat from the mover on], or no rows if it does not settle in time."""
    bands, weights = list[_Band](), np.array(list(rules.chances.values()))
    for band in _bands(rules):
        bands.append(band)
        yield 0
    # Most rolls pass the turn, so values are held from the seat before the mover on. A first row
    # of zeros and a last one for a win are where the steps _STUCK and _WON end up.
    passed = np.zeros((prod(_shape(rules)) + 2, rules.players))
    passed[-1, 0] = 1
    for _ in range(_MOST_SWEEPS):
        lacking = max(_sweep(band, weights, passed) for band in bands)
        if lacking < _TOLERANCE:
            values = passed[1:-1]
            for band in bands:
                values[band.numbers] = np.roll(values[band.numbers], -1, axis=1)
            return values
        yield float(np.log(lacking) / np.log(_TOLERANCE))
    return np.empty((0, rules.players))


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
