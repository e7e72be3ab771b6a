"""Best play in one stage of a game, found by improving every position's value until none changes.

The fast engine plays each move once, and the solver notes where it leads. Positions are then
visited in levels from the most advanced down. A sweep settles everything but what moves tokens
back, and runs of passes are summed in closed form.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Flags
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.exact.moves import every_move
from dragonwidgets.chances.exact.numbering import Numbers, Parts
from dragonwidgets.chances.exact.stages import Layout, Places, Stage
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.slow import Slow

Pairs = NDArray[np.uint16]  # [seat, pair]: hands
Listed = tuple[Pairs, int]  # with the first of their slots
Slots = NDArray[np.int32]
Changes = NDArray[np.float32]
Solved = Callable[[Places], NDArray[np.floating]]  # the mover's chances in earlier stages

_MOST_SWEEPS = 5_000
_ROLLS_AT_ONCE = 40_000  # more would fall out of the processor's cache
_BLOCKS_A_STEP = 200  # of a sweep, between two reports
_SAMPLED = 20_000  # positions, from which a leap is judged
_LEAST_GAIN = 0.9  # how far the largest change must fall from one leap to the next
_SET_UP_SHARE = 0.4  # of the time, for the progress bar


def _levels(layout: Layout, stage: Stage) -> Iterator[Pairs]:
    """Lists the stage's pairs of hands by their total progress, from the greatest down.

    Either seat may be to roll. So where both see the same board, a pair is not listed swapped too.
    """
    numbering, (high, low) = layout.numbering, stage.bands
    totals = numbering.hands.sum(axis=0, dtype=np.intp)
    ones, others = layout.members[high], layout.members[low]
    others = others[np.argsort(totals[others], kind="stable")]
    own, rising = totals[ones], totals[others]
    for level in range(own.max() + rising[-1], own.min() + rising[0] - 1, -1):
        starts, ends = np.searchsorted(rising, [level - own, level - own + 1])
        counts = ends - starts
        first = ones.repeat(counts)
        second = others[np.arange(len(first)) + (ends - counts.cumsum()).repeat(counts)]
        pairs = np.array([first, second], np.uint16)
        if numbering.shape[0] == 1 and high == low:
            pairs = pairs.compress(first <= second, axis=1)
        elif numbering.shape[0] == 2 and high != low:
            pairs = np.concatenate([pairs, pairs[::-1]], axis=1)
        if (fits := numbering.fit(*pairs)).any():
            yield pairs.compress(fits, axis=1)


def _parts(layout: Layout, pairs: Pairs) -> NDArray[np.int32]:
    """Lists the `Parts` of these pairs' positions, by [seat to roll, run, pair]."""
    views, runs, _, _ = layout.numbering.shape
    parts = np.empty((4, 2, runs, pairs.shape[1]), np.int32)
    parts[0, 0], parts[0, 1], parts[1] = 0, views - 1, np.arange(runs)[:, None]
    parts[2], parts[3] = pairs[:, None], pairs[::-1, None]
    return parts.reshape(4, -1)


class _Slots:
    """Says where the worth of each move stands, among the values of one stage.

    With n positions in the order of their visits, slot i has the mover's chance in position i, and
    slot n + i the other seat's. Then comes a zero, and then the worth of each move that wins or
    leaves the stage. So a move's worth is one look-up.
    """

    def __init__(self, layout: Layout, stage: Stage, solved: Solved) -> None:
        self.layout, self._start, self._solved = layout, stage.start, solved
        self.of_place, self.count = np.zeros(stage.size, np.int32), 0
        self._exits, self._exit_count = list[Floats](), 0

    def add(self, pairs: Pairs) -> int:
        """Gives slots to the positions of these pairs. Returns the first."""
        places, first = self.layout.places(Parts(*_parts(self.layout, pairs))), self.count
        self.count += len(places)
        self.of_place[places - self._start] = np.arange(first, self.count, dtype=np.int32)
        return first

    def of_moves(self, places: Places, passed_on: Flags, won: Flags) -> Slots:
        within = places - self._start
        slots: Slots = self.of_place.take(within, mode="clip")
        slots += np.int32(self.count) * passed_on
        exits = np.flatnonzero((within < 0) | won)
        worth, going_on = np.ones(len(exits)), ~won[exits]
        onward = exits[going_on]
        worth[going_on] = np.abs(passed_on[onward] - self._solved(places[onward]).astype(float))
        first = 2 * self.count + 1 + self._exit_count
        assert first + len(exits) < 2**31
        slots[exits] = np.arange(first, first + len(exits), dtype=np.int32)
        self._exits.append(worth)
        self._exit_count += len(exits)
        return slots

    def first_values(self) -> Floats:
        exits, self._exits = self._exits, []
        return np.concatenate([np.broadcast_to(0.5, 2 * self.count), [0], *exits])


class _Block(NamedTuple):
    """Some pairs of one level, with the slots that their moves read."""

    mine: slice  # of the slots: the mover's chances
    theirs: slice
    reads: Slots  # the zero, and then each view's moves in the rows of `Moves`
    rows: list[tuple[slice, slice]]  # of the reads: each later row, after its part of the first
    best: Numbers  # [face, position]: the roll's read in the first row
    chances: Floats  # [face, 1]
    stuck: Floats  # [seat to roll, run, pair]: the chance of a roll that only passes the turn
    lap: Floats  # [1, pair]: the chance that the two do not both pass

    def improve(self, values: Floats, changes: Changes) -> None:
        worth = values.take(self.reads, mode="wrap")
        for first, later in self.rows:
            np.maximum(best := worth[first], worth[later], out=best)
        best = worth.take(self.best, mode="wrap")
        best *= self.chances
        stuck = self.stuck
        level = np.add.reduce(best).reshape(stuck.shape)
        # A pass leads to the same pair, with the other seat to roll and no run.
        moved, waits = level[:, :1], stuck[:, :1]
        passed = (moved[::-1] + waits[::-1] * (1 - moved - waits)) / self.lap
        level += stuck * (1 - passed)
        level, old = level.ravel(), values[self.mine]
        np.subtract(level, old, out=changes[self.mine])
        old[:] = level
        np.subtract(1, level, out=values[self.theirs])


class _ViewsMoves:
    """The moves from some positions with one view of the board, and the slots that they read."""

    def __init__(self, slots: _Slots, seat: int, parts: Parts, blocks: NDArray[np.int32]) -> None:
        """`blocks` says which block each position belongs to."""
        layout, faces = slots.layout, len(slots.layout.rules.rolls)
        self._rolls, self._lengths, after, turn = every_move(layout.numbering, seat, parts)
        places = layout.places(after)
        found = slots.of_moves(places, turn != seat, turn < 0)
        self._found = np.split(found, np.cumsum(self._lengths[:-1], dtype=np.intp))
        self._blocks = np.tile(blocks, faces).take(self._rolls)
        self.best = np.zeros((faces, len(blocks)), np.int32)

        # A roll that can only pass the turn is in no block, and so reads the zero.
        other = layout.numbering.shape[0] - 1 - parts.view
        passes = layout.places(Parts(other, parts.run * 0, parts.theirs, parts.mine))
        lone = slice([*self._lengths, 0][1], len(self._rolls))
        stays = np.tile(passes, faces).take(self._rolls[lone]) == places[lone]
        self._blocks[lone][stays & (turn[lone] == 1 - seat)] = -1

    def rows_of(self, block: int, first_read: int) -> list[Slots]:
        """Picks out one block's rows, and notes in `best` where its first row will be read."""
        own = np.flatnonzero(self._blocks == block)
        self.best.put(self._rolls.take(own), np.arange(first_read, first_read + len(own)))
        lengths = own.searchsorted(self._lengths).tolist()
        return [row.take(own[:n]) for row, n in zip(self._found, lengths, strict=True) if n]


def _blocks(slots: _Slots, listed: list[Listed]) -> Iterator[_Block]:
    """Makes a block of each. Their moves are played together, since a level may be very small."""
    layout, chances = slots.layout, np.array([*slots.layout.rules.chances.values()])[:, None]
    views, runs, _, _ = layout.numbering.shape
    sizes = [pairs.shape[1] for pairs, _ in listed]
    owners = np.tile(np.arange(len(listed), dtype=np.int32).repeat(sizes), 2 * runs // views)
    parts = _parts(layout, np.concatenate([pairs for pairs, _ in listed], axis=1))
    by_view = [
        _ViewsMoves(slots, seat, Parts(*own), owners)
        for seat, own in enumerate(np.split(parts, views, axis=1))
    ]
    bests = [moves.best.reshape(len(chances), -1, sum(sizes)) for moves in by_view]
    for block, (low, high) in enumerate(pairwise(accumulate(sizes, initial=0))):
        reads, rows, read = [np.array([2 * slots.count], np.int32)], [], 1
        for moves in by_view:
            top = read
            for row in moves.rows_of(block, top):
                if read > top:
                    rows.append((slice(top, top + len(row)), slice(read, read + len(row))))
                reads.append(row)
                read += len(row)
        best = np.concatenate([view[:, :, low:high] for view in bests], axis=1)
        best = best.reshape(len(chances), -1).astype("u2" if best.max() < 2**16 else "i4")
        stuck, moving = ((best == 0) * chances).sum(axis=0).reshape(2, runs, -1), best.any(axis=1)
        first = listed[block][1]
        mine, theirs = (slice(at, at + stuck.size) for at in (first, slots.count + first))
        lap = np.maximum(1 - stuck[0, :1] * stuck[1, :1], 1e-12)
        by_face = best[moving], chances[moving]
        yield _Block(mine, theirs, np.concatenate(reads), rows, *by_face, stuck, lap)


def _leap(values: Floats, changes: Changes) -> None:
    """Moves the values on to where the last three sweeps were heading.

    That is the mix of their results for which the same mix of their changes is least.
    """
    count = changes.shape[1]
    sample = changes[:, :: 1 + count // _SAMPLED].astype(np.float64)
    terms = np.array([*np.diff(sample, axis=0), sample[2]])
    # Least squares without LAPACK, which rounds differently from one processor to the next.
    (aa, ab, ac), (_, bb, bc) = (terms[:2, None] * terms).sum(axis=2).tolist()
    if (size := aa * bb - ab * ab) > 1e-9 * aa * bb:
        changes[1] *= (ac * bb - bc * ab) / size
        changes[2] *= (bc * aa - ac * ab) / size
        values[:count] -= np.add(changes[1], changes[2], out=changes[0])
        np.subtract(1, values[:count], out=values[count : 2 * count])


def _settle(blocks: list[_Block], values: Floats, count: int, tolerance: float) -> Slow[None]:
    changes, least, settled = np.empty((3, count), np.float32), 1.0, 0.0
    for sweep in range(_MOST_SWEEPS):
        latest = changes[sweep % 3]
        for done, block in enumerate(blocks):
            block.improve(values, latest)
            if not done % _BLOCKS_A_STEP:
                yield _SET_UP_SHARE + (1 - _SET_UP_SHARE) * settled
        change = float(max(latest.max(initial=0), -latest.min(initial=0)))
        # The longer it has taken, the more slowly the changes shrink, and the more is to come.
        if (to_come := change * min(max(1, sweep / 10), 10)) < tolerance:
            return
        settled = max(settled, log(to_come) / log(tolerance))
        # After a leap that did harm, plain sweeps make up for it first. So it always settles.
        if sweep % 3 == 2 and change < least:
            _leap(values, changes)
            least = _LEAST_GAIN * change
    raise OptionError(
        f"The values of this game have not settled after {_MOST_SWEEPS:,} sweeps: it goes back "
        "too often. dw.train learns it instead."
    )


def solve_stage(layout: Layout, stage: Stage, solved: Solved, tolerance: float) -> Slow[Floats]:
    """Works out the mover's chance at each of the stage's places."""
    slots, blocks = _Slots(layout, stage, solved), list[_Block]()
    most = max(1, _ROLLS_AT_ONCE // (2 * layout.numbering.shape[1] * len(layout.rules.rolls)))
    batches, room = list[list[Listed]](), 0
    for level in _levels(layout, stage):
        for pairs in np.array_split(level, -(-level.shape[1] // most), axis=1):
            if pairs.shape[1] > room:
                batches.append([])
                room = most
            batches[-1].append((pairs, slots.add(pairs)))
            room -= pairs.shape[1]
        yield 0
    for batch in batches:
        blocks += _blocks(slots, batch)
        yield _SET_UP_SHARE * blocks[-1].mine.stop / slots.count
    values = slots.first_values()
    yield from _settle(blocks, values, slots.count, tolerance)
    blocks.clear()
    return values.take(slots.of_place).clip(0, 1)
