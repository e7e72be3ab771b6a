"""The rules again, written to be fast: many positions at once, as the last axis of NumPy arrays.

Simulations, chains and exact odds all step with this. A property test holds it to
engine/state.py, which has the rules written to be read.
"""

import copy
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dragonwidgets.engine.route import FACES, YARD
from dragonwidgets.engine.state import Rules

Bytes = NDArray[np.int8]
Flags = NDArray[np.bool_]

NOWHERE = -1  # as a cell: not on the shared route. As a turn: the game is over.


class _Tables(NamedTuple):
    """The engine's own look-ups as arrays. A roll's index is `face * width + progress + 1`."""

    width: int
    ends: Bytes  # [roll]: where the token comes to rest, or NOWHERE
    walks: Flags  # [seat, roll, cell]: whether it steps on the cell; the last cell is NOWHERE


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> _Tables:
    rolls = [(die, start) for die in FACES for start in range(YARD, rules.last + 1)]
    ends = [NOWHERE if (end := rules.tables.ends[die][at]) is None else end for die, at in rolls]
    walks = np.zeros((rules.players, len(rolls), rules.route.ring + 1), bool)
    for seat in range(rules.players if rules.blockades else 0):
        for roll, (die, start) in enumerate(rolls):
            cells = (rules.cell(seat, step) for step in rules.tables.walk(start, die))
            walks[seat, roll, [cell for cell in cells if cell is not None]] = True
    return _Tables(rules.last + 2, np.array(ends, np.int8), walks)


def _all_ones(flags: Flags) -> Bytes:
    """-1 where set. YARD and NOWHERE are -1 too, so `|=` with this sends a token there."""
    return -flags.view(np.int8)


def _cells_of(rules: Rules, seat: int, progress: Bytes) -> Bytes:
    ring = rules.route.ring
    cells = progress + np.int8(rules.route.starts[seat])
    cells -= _all_ones(cells >= ring) & np.int8(ring)
    return cells | _all_ones(progress.view(np.uint8) >= ring)


class Positions:
    """`positions` and `cells` are [player, token, game]; `turn` and `sixes` are [game]."""

    def __init__(self, rules: Rules, positions: Bytes, turn: int, sixes: ArrayLike) -> None:
        """`positions` becomes this object's own, and play changes it."""
        count = positions.shape[-1]
        self.rules, self.positions, self.tables = rules, positions, _tables(rules)
        self.cells = np.stack([_cells_of(rules, *row) for row in enumerate(positions)])
        self.turn = np.full(count, turn, np.int8)
        self.sixes = np.full(count, np.minimum(sixes, 2), np.int8)

    def play_alone(self, seat: int, die: int) -> Flags:
        """Play one roll everywhere, where a single token leaves no choice. Returns who won."""
        turn = Turn(self, seat, np.full(len(self.turn), die - 1, np.uint8))
        return turn.play(turn.legal)


class Turn:
    """One seat's roll in every game: what a bot chooses from. Arrays are [token, game]."""

    def __init__(self, games: Positions, seat: int, face: NDArray[np.uint8]) -> None:
        """`face` is the die less one."""
        rules, table = games.rules, games.tables
        self.games, self.seat = games, seat
        self.playing: Flags = games.turn == seat
        self.six: Flags = face == 5
        self.starts: Bytes = games.positions[seat]
        roll = self.starts + (face.astype(np.int16) * table.width + 1)
        self.ends: Bytes = table.ends.take(roll, mode="wrap")
        allowed = self.playing
        if rules.three_sixes:
            allowed = allowed & ~(self.six & (games.sixes == 2))
        self.legal: Flags = (self.ends >= 0) & allowed
        if rules.blockades:
            walls = np.where(self._paired, games.cells, NOWHERE)
            for wall in np.delete(walls[:, 1:], seat, axis=0).reshape(-1, len(face)):
                walled = np.flatnonzero(wall >= 0)
                self.legal[:, walled] &= ~table.walks[seat][roll[:, walled], wall[walled]]

    def only(self, games: Flags) -> "Turn":
        """The same roll, with no legal move outside these games."""
        narrowed = copy.copy(self)
        narrowed.legal = self.legal & games
        return narrowed

    @cached_property
    def _paired(self) -> Flags:
        cells = self.games.cells
        sharing: NDArray[np.int8] = (cells[:, :, None] == cells[:, None]).sum(axis=2, dtype=np.int8)
        return sharing > 1

    def victims(self, end: Bytes) -> Flags:
        """[player, token, game]: who is captured by a token that comes to rest at `end`."""
        games, rules = self.games, self.games.rules
        if not rules.captures:
            return np.zeros(games.cells.shape, bool)
        cell = _cells_of(rules, self.seat, end)
        for safe in rules.safe:
            cell |= _all_ones(cell == safe)
        # NOWHERE becomes -2, which is no token's cell.
        hit: Flags = games.cells == cell + (cell >> 7)
        hit[self.seat] = False
        return hit & ~self._paired if rules.blockades else hit

    def play(self, chosen: Flags) -> Flags:
        """Move the flagged tokens, one at most in each game, or pass. Returns the games won."""
        games, rules, seat = self.games, self.games.rules, self.seat
        mask = _all_ones(chosen)
        end: Bytes = (self.ends | ~mask).max(axis=0)
        again = (end >= 0) & self.six if rules.six_again else np.zeros(len(end), bool)
        if rules.captures:
            hit = self.victims(end)
            gone = _all_ones(hit)
            games.positions |= gone
            games.cells |= gone
            if rules.capture_bonus:
                again |= hit.any(axis=(0, 1))
        mine = games.positions[seat]
        mine ^= (mine ^ end) & mask
        games.cells[seat] = _cells_of(rules, seat, mine)
        if rules.three_sixes:
            games.sixes = np.where(
                self.playing, (games.sixes + 1) * (again & self.six), games.sixes
            )
        games.turn += _all_ones(self.playing & ~again) & np.int8((seat + 1) % rules.players - seat)
        won: Flags = (mine.min(axis=0) == rules.last) & self.playing
        games.turn |= _all_ones(won)
        return won
