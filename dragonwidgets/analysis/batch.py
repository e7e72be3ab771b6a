"""Many games played out at once, each with dice of its own.

The seats are visited in a cycle, and each visit rolls once in every game where it is that seat's
turn. A game that rolls again sits out the rest of the cycle. That idles a third of the time, and is
still faster than gathering each game's mover: all the work is on whole rows of bytes.
"""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.positions import NOWHERE, Flags, Positions, Small, Turn, small
from dragonwidgets.analysis.streams import Words, draw, too_long
from dragonwidgets.engine.state import State
from dragonwidgets.play.dice import MAX_ROLLS

# Takes a roll and a luck for each game. Says which token moves, as one flag at most in each game.
Policy = Callable[[Turn, Small], Flags]


def keep_freed_memory() -> None:
    """Stop glibc from returning each step's arrays to the system, only to fault them in again.

    Freeing one large block raises its thresholds for that: see M_MMAP_THRESHOLD in mallopt(3).
    """
    np.empty(16_000_000, np.uint8)


class Batch(Positions):
    def __init__(
        self,
        state: State,
        policies: Sequence[Policy],
        keys: Words,
        seating: NDArray[np.uint8] | None = None,
    ) -> None:
        """Every game starts from `state`, and plays its waiting roll first if it has one.

        `seating[seat, game]` is the policy that plays there; without it, there is one a seat.
        """
        keep_freed_memory()
        count = keys.shape[1]
        positions = np.repeat(np.array(state.positions, small(state.rules))[..., None], count, 2)
        super().__init__(state.rules, positions, state.turn, state.sixes)
        self.policies, self.keys, self.seating = policies, keys, seating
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
        face, luck = draw(self.rules, self.keys, self.rolls)
        if self._waiting is not None:
            face[:], self._waiting = self.rules.rolls.index(self._waiting), None
        turn = Turn(self, seat, face)
        self.rolls += turn.playing
        won = np.flatnonzero(turn.play(self._choose(turn, luck)))
        if len(won):
            self.winners[self.games[won]], self.lengths[self.games[won]] = seat, self.rolls[won]
            self._running -= len(won)

    def _choose(self, turn: Turn, luck: Small) -> Flags:
        if self.rules.tokens == 1:
            return turn.legal
        if self.seating is None:
            return self.policies[turn.seat](turn, luck)
        chosen = np.zeros_like(turn.legal)
        for index, policy in enumerate(self.policies):
            chosen |= policy(turn.only(self.seating[turn.seat] == index), luck)
        return chosen

    def _drop_finished(self) -> None:
        keep = np.flatnonzero(self.turn >= 0)
        for name in ("positions", "cells", "turn", "sixes", "rolls", "games", "keys", "seating"):
            if (columns := getattr(self, name)) is not None:
                setattr(self, name, columns.take(keep, axis=-1))
