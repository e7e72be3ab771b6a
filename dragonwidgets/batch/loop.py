"""Many games side by side on the fast engine, each with dice of its own."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Flags, Positions, Small, Turn, small
from dragonwidgets.batch.streams import Words, draw
from dragonwidgets.engine.state import State

Columns = NDArray[np.intp]
# Takes a roll and a luck for each game. Says which token moves, as one flag at most in each game.
Policy = Callable[[Turn, Small], Flags]
# Is shown each roll, and the tokens that are about to move.
Watch = Callable[[Turn, Flags], None]


class Batch(Positions):
    """Many games in play at once.

    Each game is a column. `rolls` counts those that it has played, and `games` is its number.
    """

    def __init__(self, start: State, keys: Words, watch: Watch | None = None) -> None:
        # Else glibc returns each step's arrays to the system, only to fault them in again. Freeing
        # one large block raises its thresholds for that: see M_MMAP_THRESHOLD in mallopt(3).
        np.empty(16_000_000, np.uint8)
        count, rules = keys.shape[1], start.rules
        positions = np.array(start.positions, small(rules))[..., None]
        rest = start.turn, start.sixes, np.array(start.misses)[:, None]
        super().__init__(rules, np.repeat(positions, count, 2), *rest)
        self._first = Positions(rules, positions, *rest)
        self.keys, self.rolls, self.games = keys, np.zeros(count, np.uint32), np.arange(count)
        self._watch = watch

    def draw(self) -> tuple[NDArray[np.uint8], NDArray[Any]]:
        """Each game's next face and luck. They stay the same until that roll is played."""
        return draw(self.rules, self.keys, self.rolls)

    def play(self, turn: Turn, chosen: Flags) -> Columns:
        """Returns the games that this roll won."""
        self.rolls += turn.playing
        if self._watch:
            self._watch(turn, chosen)
        return np.flatnonzero(turn.play(chosen))

    def step(self, seat: int, policy: Policy, among: Flags | None = None) -> Columns:
        """Play one roll wherever it is that seat's turn. Returns the games that it won."""
        face, luck = self.draw()
        turn = Turn(self, seat, face, among)
        return self.play(turn, turn.legal if self.rules.tokens == 1 else policy(turn, luck))

    def restart(self, columns: Columns) -> None:
        """Put these games back to their first position. Their dice roll on."""
        for name in ("positions", "cells", "turn", "sixes", "misses"):
            getattr(self, name)[..., columns] = getattr(self._first, name)

    def keep(self, columns: Columns) -> None:
        for name in ("positions", "cells", "turn", "sixes", "misses", "rolls", "games", "keys"):
            setattr(self, name, getattr(self, name).take(columns, axis=-1))
