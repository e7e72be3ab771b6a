"""The rules again, written to be fast: many positions at once, as the last axis of NumPy arrays.

Simulations, chains and exact odds all step with this. A property test holds it to
engine/state.py, which has the rules written to be read.
"""

import copy
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules

Small = NDArray[np.signedinteger[Any]]  # bytes, unless the board is too large for them
Flags = NDArray[np.bool_]
Pick = Callable[[NDArray[Any]], NDArray[Any]]  # copies some games, which are the last axis

NOWHERE = -1  # as a cell: not a shared one. As a turn: the game is over.
_YARD_IN_SUM = 0x7F
_NO_PREY = -2  # which is no token's cell


class _Tables(NamedTuple):
    """The engine's own look-ups as arrays. A roll's index is `face * width + progress + 1`."""

    width: int
    ends: Small  # [roll]: where the token comes to rest, or NOWHERE, which is also the yard
    moves: Flags  # [roll]: whether it moves at all
    flies: Flags  # [roll]: whether it rolls again for a square that it jumps from
    walks: Small  # [2, roll]: the least and the most progress that it steps on
    progress: Small  # [seat, cell]: the seat's progress there; the last cell is NOWHERE
    # By [seat, progress], with the yard last:
    cells: Small
    prey: Small  # the same, where a token can be captured
    shielded: Small  # the same, where it cannot
    again: Small
    miss: Small
    by_sum: Small | None  # `ends` by progress plus roll, with the yard as 127, if a byte holds that


def small(rules: Rules) -> type[np.signedinteger[Any]]:
    return np.int8 if max(rules.last, rules.ring) < 124 else np.int16


def streaks(rules: Rules) -> list[int]:
    """The values of `sixes` that the rules tell apart. Each is its own index into this list."""
    return [*range(3 if rules.three_sixes else 1), *range(1 - rules.tries, 0)]


def view(rules: Rules, mover: int) -> tuple[object, ...]:
    """The board as one seat sees it: where it meets whom, is safe, rolls again and misses."""
    meetings = rules.tables.meetings[mover]
    rivals = [sorted(((rival - mover) % rules.players, at) for rival, at in m) for m in meetings]
    safe = [
        bool(m) and c in rules.safe
        for m, c in zip(meetings, rules.tables.lanes[mover], strict=True)
    ]
    return rivals, safe, sorted(rules.again[mover]), rules.miss[mover]


@lru_cache(maxsize=16)
def views(rules: Rules) -> int:
    """One if the board looks the same from every seat, and else one for each."""
    alike = all(view(rules, mover) == view(rules, 0) for mover in range(1, rules.players))
    return 1 if alike else rules.players


@lru_cache(maxsize=16)
def _tables(rules: Rules) -> _Tables:
    kind, tables, seats = small(rules), rules.tables, range(rules.players)
    rolls = [(die, start) for die in rules.rolls for start in range(YARD, rules.last + 1)]
    ends = [NOWHERE if (end := tables.ends[die][at]) is None else end for die, at in rolls]
    moves = [tables.ends[die][at] is not None for die, at in rolls]
    steps = [
        tables.walk(at, die) or (YARD,) for die, at in rolls if rules.blockades or rules.flights
    ]
    flies = [walk[-1] in rules.flights for walk in steps]
    walks = [(max(0, min(walk)), max(walk)) for walk in steps]
    cells = np.array([[NOWHERE if c is None else c for c in lane] for lane in tables.lanes], kind)
    progress = np.full((rules.players, rules.ring + 1), YARD, kind)
    again, miss = np.zeros((2, *cells.shape), np.int8)
    for seat in seats:
        progress[seat, cells[seat]] = np.arange(rules.last + 2)
        again[seat, list(rules.again[seat])] = 1
        miss[seat, list(rules.miss[seat])] = list(rules.miss[seat].values())
    progress[:, NOWHERE] = YARD
    prey = np.where(np.isin(cells, [NOWHERE, *rules.safe]), kind(_NO_PREY), cells)
    shielded = np.where((cells >= 0) & ((prey < 0) | (not rules.captures)), cells, kind(_NO_PREY))
    by_roll = (
        np.array(ends, kind),
        np.array(moves),
        np.array(flies, bool),
        np.array(walks, kind).T,
    )
    by_seat = (progress, cells, prey, shielded, again, miss)
    return _Tables(rules.last + 2, *by_roll, *by_seat, _by_sum(rules))


def _by_sum(rules: Rules) -> Small | None:
    if small(rules) is not np.int8 or rules.last + rules.top >= _YARD_IN_SUM or rules.sends_back:
        return None
    table = np.full(256, NOWHERE, np.int8)
    for die, ends in rules.tables.ends.items():
        for start in range(YARD, rules.last):
            if (end := ends[start]) is not None:
                table[(start & _YARD_IN_SUM) + die] = end
    return table


def _look_up(table: Small, index: NDArray[Any]) -> Small:
    """`table[index]`. For bytes, `translate` does it in a fifth of the time that NumPy takes."""
    if index.itemsize > 1 or table.itemsize > 1:
        return table.take(index, mode="wrap")
    # A byte of -1 is 255, and finds the last entry there too.
    filled = table.tobytes().ljust(255, b"\0")[:255] + table[-1:].tobytes()
    return np.frombuffer(index.tobytes().translate(filled), np.int8).reshape(index.shape)


def _all_ones(flags: Flags) -> NDArray[np.int8]:
    """-1 where set. YARD and NOWHERE are -1 too, so `|=` with this sends a token there."""
    return -flags.view(np.int8)


class Positions:
    """`positions` and `cells` are [player, token, game]; `turn` and `sixes` are [game].

    `misses` is [player, game], and has no rows where no turn is ever missed.
    """

    def __init__(
        self, rules: Rules, positions: Small, turn: int, sixes: ArrayLike, misses: ArrayLike = 0
    ) -> None:
        """`positions` becomes this object's own, and play changes it."""
        count, self.rules, self.tables = positions.shape[-1], rules, _tables(rules)
        self.positions = positions.astype(small(rules), copy=False)
        self.cells = np.stack(
            [c.take(p) for c, p in zip(self.tables.cells, positions, strict=True)]
        )
        self.turn = np.full(count, turn, np.int8)
        self.sixes = np.full(count, np.minimum(sixes, 2 * rules.three_sixes), np.int8)
        self.misses = np.full((rules.players * bool(rules.most_missed), count), misses, np.int8)

    def picked(self, pick: Pick) -> "Positions":
        """Copies some of the games, in any order and any number of times."""
        some = copy.copy(self)
        for name in ("positions", "cells", "turn", "sixes", "misses"):
            setattr(some, name, pick(getattr(self, name)))
        return some

    def play_alone(self, seat: int, die: int) -> Flags:
        """Play one roll everywhere, where a single token leaves no choice. Returns who won."""
        turn = Turn(self, seat, np.full(len(self.turn), self.rules.rolls.index(die), np.uint8))
        return turn.play(turn.legal)


class Turn:
    """One seat's roll in every game: what a bot chooses from. Arrays are [token, game]."""

    def __init__(
        self, games: Positions, seat: int, face: NDArray[np.uint8], among: Flags | None = None
    ) -> None:
        """`face` is an index into `rules.rolls`. With `among`, the other games sit it out."""
        rules, table = games.rules, games.tables
        self.games, self.seat = games, seat
        self.playing: Flags = games.turn == seat
        if among is not None:
            self.playing &= among
        self.six: Flags = face == len(rules.rolls) - 1
        self.starts: Small = games.positions[seat]
        self.face = face
        self.ends = table.ends.take(self.roll) if table.by_sum is None else self._ends_by_sum()
        self._allowed = self.playing
        if rules.three_sixes:
            self._allowed = self.playing & ~(self.six & (games.sixes == 2))
        moves = table.moves.take(self.roll) if rules.sends_back else self.ends >= 0
        self.legal: Flags = moves & self._allowed
        if rules.blockades:
            self._stop_at_blockades()
        if not rules.stacking or rules.goal_cells:
            self._keep_apart()
        if rules.has_duties:
            self._keep_to_duties()

    def only(self, games: Flags) -> "Turn":
        """The same roll, with no legal move outside these games."""
        narrowed = copy.copy(self)
        narrowed.legal = self.legal & games
        return narrowed

    def picked(self, pick: Pick) -> "Turn":
        """Copies the roll in some of the games, without working out again what is legal."""
        some = copy.copy(self)
        vars(some).pop("_paired", None)
        some.games = self.games.picked(pick)
        some.starts = some.games.positions[self.seat]
        for name in ("playing", "six", "face", "ends", "_allowed", "legal"):
            setattr(some, name, pick(getattr(self, name)))
        return some

    @property
    def captures(self) -> Flags:
        """Which moves would capture."""
        games = self.games
        if not games.rules.captures:
            return np.zeros_like(self.legal)
        cells = (
            np.where(self._paired, NOWHERE, games.cells) if games.rules.blockades else games.cells
        )
        return self._meets(cells, _look_up(games.tables.prey[self.seat], self.ends)) & self.legal

    def play(self, chosen: Flags) -> Flags:
        """Move the flagged tokens, one at most in each game, or pass. Returns the games won."""
        games, rules, table, seat = self.games, self.games.rules, self.games.tables, self.seat
        mask = _all_ones(chosen)
        end: Small = (self.ends | ~mask).max(axis=0)
        moved: Flags = np.any(chosen, axis=0) if rules.sends_back else end >= 0
        again = np.zeros(len(end), bool)
        if rules.six_again:
            again = self.six & (self._allowed if rules.six_again == "always" else moved)
        cell = _look_up(table.cells[seat], end)
        if rules.captures:
            prey = _look_up(table.prey[seat], end) if rules.safe else cell + _all_ones(cell < 0)
            gone = np.flatnonzero(self._victims_on(prey))  # few tokens, which are cheap to pick out
            games.positions.put(gone, YARD)
            games.cells.put(gone, NOWHERE)
            if rules.capture_bonus:
                again[gone % len(end)] = True
        if rules.spec.again:
            again |= _look_up(table.again[seat], end).view(bool)
        elif rules.goal_bonus:
            again |= end >= rules.goal
        if rules.flights:
            again |= (table.flies.take(self.roll) & chosen).any(axis=0)
        if rules.most_missed:
            missed = _look_up(table.miss[seat], end)
            games.misses[seat] += missed
            again &= missed == 0
        mine, cells = games.positions[seat], games.cells[seat]
        mine ^= (mine ^ end) & mask
        cells ^= (cells ^ cell) & mask
        if rules.three_sixes or rules.tries > 1:
            again = self._count_streak(moved, again)
        games.turn += _all_ones(self.playing & ~again) & np.int8((seat + 1) % rules.players - seat)
        won: Flags = (mine.min(axis=0) >= rules.goal) & self.playing
        games.turn |= _all_ones(won)
        if rules.most_missed:
            self._skip_missed_turns(np.flatnonzero(self.playing & ~again & ~won))
        return won

    @property
    def roll(self) -> NDArray[np.int32]:
        """Each token's index into the tables."""
        index: NDArray[np.int32] = self.face.astype(np.int32) * self.games.tables.width + 1
        return self.starts + index

    def _ends_by_sum(self) -> Small:
        rules, table = self.games.rules, self.games.tables.by_sum
        assert table is not None
        if rules.top - rules.rolls[0] < len(rules.rolls):  # no roll between is missing
            die = self.face.view(np.int8) + np.int8(rules.rolls[0])
        else:
            die = _look_up(np.array(rules.rolls, np.int8), self.face)
        if rules.finish == "exact" and not rules.jumps:
            # Then the table leaves each sum on the board as it is, and adding is faster still.
            ends = self.starts + die
            ends |= _all_ones(ends > rules.last)
            if len(rules.enter_on) == 1:
                (roll,) = rules.enter_on
                entries = table[_YARD_IN_SUM + roll] | _all_ones(die != roll)
            else:
                entries = _look_up(table, die + np.int8(_YARD_IN_SUM))
            ends ^= (ends ^ entries) & _all_ones(self.starts < 0)
        else:
            ends = _look_up(table, (self.starts & _YARD_IN_SUM) + die)
        # The sum does not tell a roll of 0, nor a token at the goal, from moves that are legal.
        if rules.finish != "exact":
            ends = ends | _all_ones(self.starts == rules.last)
        return ends if rules.rolls[0] else ends | _all_ones(die == 0)

    def _skip_missed_turns(self, passed: NDArray[np.intp]) -> None:
        turn, misses = self.games.turn, self.games.misses
        while len(passed := passed[misses[turn[passed], passed] > 0]):
            misses[turn[passed], passed] -= 1
            turn[passed] = (turn[passed] + 1) % len(misses)

    def _count_streak(self, moved: Flags, again: Flags) -> Flags:
        """Counts sixes up and failed tries down. Returns who rolls again, those tries included."""
        games, rules, old = self.games, self.games.rules, self.games.sixes
        new = np.zeros_like(old)
        if rules.three_sixes:
            new = (old * (old > 0) + np.int8(1)) * (again & self.six)
        if rules.tries > 1:
            off_board = ((self.starts == YARD) | (self.starts >= rules.goal)).all(axis=0)
            tried = np.minimum(old, 0) - np.int8(1)
            retries = self._allowed & ~moved & ~again & off_board & (tried > -rules.tries)
            new, again = np.where(retries, tried, new), again | retries
        games.sixes ^= (old ^ new) & _all_ones(self.playing)
        return again

    def _victims_on(self, cell: Small) -> Flags:
        hit: Flags = self.games.cells == cell
        hit[self.seat] = False
        return hit & ~self._paired if self.games.rules.blockades else hit

    @cached_property
    def _paired(self) -> Flags:
        cells = self.games.cells
        sharing: NDArray[np.int8] = (cells[:, :, None] == cells[:, None]).sum(axis=2, dtype=np.int8)
        return sharing > 1

    def _stop_at_blockades(self) -> None:
        roll = self.roll
        table, walls = self.games.tables, np.where(self._paired, self.games.cells, NOWHERE)
        for wall in np.delete(walls[:, 1:], self.seat, axis=0).reshape(-1, roll.shape[1]):
            walled = np.flatnonzero(wall >= 0)
            least, most = table.walks[:, roll[:, walled]]
            at = table.progress[self.seat, wall[walled]]
            self.legal[:, walled] &= (at < least) | (at > most)

    def _keep_apart(self) -> None:
        games, rules, seat = self.games, self.games.rules, self.seat
        taken = (self.starts[:, None] == self.ends).any(axis=0)
        taken &= self.ends != self.starts
        if rules.stacking:
            taken &= self.ends >= rules.goal
        elif not rules.goal_cells:
            taken &= self.ends != rules.last
        if rules.sends_back:
            taken &= self.ends != YARD
        if not rules.stacking and (rules.safe or not rules.captures):
            taken |= self._meets(games.cells, _look_up(games.tables.shielded[seat], self.ends))
        self.legal &= ~taken

    def _keep_to_duties(self) -> None:
        rules, waiting = self.games.rules, self.starts == YARD
        if rules.clear_start:
            self._put_first((self.starts == 0) & waiting.any(axis=0))
        if rules.must_enter:
            self._put_first(waiting)
        if rules.must_capture:
            self._put_first(self.captures)

    def _put_first(self, dutiful: Flags) -> None:
        self.legal &= dutiful | ~(dutiful & self.legal).any(axis=0)

    def _meets(self, cells: Small, wanted: Small) -> Flags:
        """Whether a rival stands on the cell that each token wants."""
        met = np.zeros_like(self.legal)
        for rival, own in enumerate(cells):
            if rival != self.seat:
                met |= (own[:, None] == wanted).any(axis=0)
        return met
