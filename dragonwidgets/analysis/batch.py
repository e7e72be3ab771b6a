"""Many games at once, as NumPy arrays with the game as their last axis.

The seats are visited in a cycle, and each visit rolls once in every game where it is that seat's
turn. A game that rolls again sits out the rest of the cycle. That idles a third of the time, and is
still faster than gathering each game's mover: all the work is on whole rows of bytes.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.streams import LUCKS, Words, draw, too_long
from dragonwidgets.engine.rules import FACES, HOME, Rules
from dragonwidgets.engine.state import State
from dragonwidgets.play.dice import MAX_ROLLS

Bytes = NDArray[np.int8]
Flags = NDArray[np.bool_]

NOWHERE = -1  # as a cell: not on the shared route. As a turn: the game is over.


class Tables(NamedTuple):
    """The engine's own look-ups as arrays. A roll's index is `face * width + progress + 1`."""

    width: int
    ends: Bytes  # [roll]: where the token comes to rest, or NOWHERE
    walks: Flags  # [seat, roll, cell]: whether it steps on the cell; the last cell is NOWHERE


@lru_cache(maxsize=16)
def tables(rules: Rules) -> Tables:
    rolls = [(die, start) for die in FACES for start in range(HOME, rules.last + 1)]
    ends = [NOWHERE if (end := rules._ends[die][at]) is None else end for die, at in rolls]
    walks = np.zeros((rules.players, len(rolls), rules.route.ring + 1), bool)
    for seat in range(rules.players if rules.blockades else 0):
        for roll, (die, start) in enumerate(rolls):
            cells = (rules.cell(seat, step) for step in rules._walk(start, die))
            walks[seat, roll, [cell for cell in cells if cell is not None]] = True
    return Tables(rules.last + 2, np.array(ends, np.int8), walks)


def _all_ones(flags: Flags) -> Bytes:
    """-1 where set. HOME and NOWHERE are -1 too, so `|=` with this sends a token there."""
    return -flags.view(np.int8)


def cells_of(rules: Rules, seat: int, progress: Bytes) -> Bytes:
    ring = rules.route.ring
    cells = progress + np.int8(rules.route.starts[seat])
    cells -= _all_ones(cells >= ring) & np.int8(ring)
    return cells | _all_ones(progress.view(np.uint8) >= ring)


class Turn:
    """One seat's roll in every game: what a bot chooses from. Arrays are [token, game]."""

    def __init__(self, batch: "Batch", seat: int, face: NDArray[np.uint8], luck: Bytes) -> None:
        rules, table = batch.rules, tables(batch.rules)
        self.batch, self.seat, self.luck = batch, seat, luck
        self.playing: Flags = batch.turn == seat
        self.six: Flags = face == 5
        self.starts: Bytes = batch.positions[seat]
        roll = self.starts + (face.astype(np.int16) * table.width + 1)
        self.ends: Bytes = table.ends.take(roll, mode="wrap")
        allowed = self.playing
        if rules.three_sixes:
            allowed = allowed & ~(self.six & (batch.sixes == 2))
        self.legal: Flags = (self.ends >= 0) & allowed
        if rules.blockades:
            walls = np.where(self._paired, batch.cells, NOWHERE)
            for wall in np.delete(walls[:, 1:], seat, axis=0).reshape(-1, len(face)):
                games = np.flatnonzero(wall >= 0)
                self.legal[:, games] &= ~table.walks[seat][roll[:, games], wall[games]]

    @cached_property
    def _paired(self) -> Flags:
        cells = self.batch.cells
        sharing: NDArray[np.int8] = (cells[:, :, None] == cells[:, None]).sum(axis=2, dtype=np.int8)
        return sharing > 1

    def victims(self, end: Bytes) -> Flags:
        """[player, token, game]: who is captured by a token that comes to rest at `end`."""
        batch, rules = self.batch, self.batch.rules
        if not rules.captures:
            return np.zeros(batch.cells.shape, bool)
        cell = cells_of(rules, self.seat, end)
        for safe in rules.safe:
            cell |= _all_ones(cell == safe)
        # NOWHERE becomes -2, which is no token's cell.
        hit: Flags = batch.cells == cell + (cell >> 7)
        hit[self.seat] = False
        return hit & ~self._paired if rules.blockades else hit


# Says which token moves, as one flag at most in each game: [token, game].
Policy = Callable[[Turn], Flags]


class Batch:
    def __init__(self, state: State, policies: Sequence[Policy], keys: Words) -> None:
        """Every game starts from `state`, and plays its waiting roll first if it has one."""
        self.rules, self.policies, self.keys = state.rules, policies, keys
        count = keys.shape[1]
        self.positions: Bytes = np.repeat(np.array(state.positions, np.int8)[..., None], count, 2)
        self.cells = np.stack([cells_of(self.rules, *row) for row in enumerate(self.positions)])
        self.turn = np.full(count, state.turn, np.int8)
        self.sixes = np.full(count, min(state.sixes, 2), np.int8)
        self.rolls = np.zeros(count, np.uint32)
        self.games = np.arange(count)  # which of the games each column still holds
        self.winners = np.full(count, NOWHERE, np.int8)
        self.lengths = np.zeros(count, np.int32)
        self._seat, self._waiting, self._running = state.turn, state.die, count

    @property
    def share_done(self) -> float:
        return float(1 - self._running / len(self.winners))

    def run(self, on_cycle: Callable[[], None] = lambda: None) -> "Batch":
        while self._running:
            for _ in range(self.rules.players):
                self.step()
            if self._running < 0.85 * len(self.games):
                self._drop_finished()
            if self._running and self.rolls.max() >= MAX_ROLLS:
                raise too_long()
            on_cycle()
        return self

    def step(self) -> None:
        seat, self._seat = self._seat, (self._seat + 1) % self.rules.players
        drawn = draw(self.keys, self.rolls)
        face = drawn // LUCKS
        luck = (drawn - face * LUCKS).view(np.int8)
        if self._waiting:
            face[:], self._waiting = self._waiting - 1, None
        turn = Turn(self, seat, face, luck)
        self.rolls += turn.playing
        self._play(turn, self.policies[seat](turn) if self.rules.tokens > 1 else turn.legal)

    def _play(self, turn: Turn, chosen: Flags) -> None:
        rules, seat = self.rules, turn.seat
        mask = _all_ones(chosen)
        end: Bytes = (turn.ends | ~mask).max(axis=0)
        again = (end >= 0) & turn.six if rules.six_again else np.zeros(len(end), bool)
        if rules.captures:
            hit = turn.victims(end)
            gone = _all_ones(hit)
            self.positions |= gone
            self.cells |= gone
            if rules.capture_bonus:
                again |= hit.any(axis=(0, 1))
        mine = self.positions[seat]
        mine ^= (mine ^ end) & mask
        self.cells[seat] = cells_of(rules, seat, mine)
        if rules.three_sixes:
            self.sixes = np.where(turn.playing, (self.sixes + 1) * (again & turn.six), self.sixes)
        self.turn += _all_ones(turn.playing & ~again) & np.int8(self._seat - seat)

        won = np.flatnonzero((mine.min(axis=0) == rules.last) & turn.playing)
        if len(won):
            self.winners[self.games[won]], self.lengths[self.games[won]] = seat, self.rolls[won]
            self.turn[won] = NOWHERE
            self._running -= len(won)

    def _drop_finished(self) -> None:
        keep = np.flatnonzero(self.turn >= 0)
        for name in ("positions", "cells", "turn", "sixes", "rolls", "games", "keys"):
            setattr(self, name, getattr(self, name).take(keep, axis=-1))
