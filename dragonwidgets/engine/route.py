"""The cells of a board, and what each roll does to one token on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

YARD = -1
FACES = (1, 2, 3, 4, 5, 6)

Finish = Literal["clamp", "exact", "bounce"]


@dataclass(frozen=True)
class Route:
    """The cells of a board. A token's progress runs from 0 to `last`, which is the goal."""

    last: int
    ring: int  # progress below this is on a cell that all players share
    starts: tuple[int, ...]  # the shared cell on which each seat has progress 0
    stars: tuple[int, ...] = ()
    walks_in: bool = False  # entering moves the whole roll, instead of stopping on the start

    def cell(self, player: int, progress: int) -> int | None:
        """The shared cell at this progress; None in the yard and past the shared route."""
        if not 0 <= progress < self.ring:
            return None
        return (self.starts[player] + progress) % self.ring


@dataclass
class MoveTables:
    """Where a roll takes a token that has the board to itself. Both engines look it up here."""

    route: Route
    players: int
    enter_on: tuple[int, ...]
    finish: Finish
    jumps: dict[int, int]  # by square, which is progress plus one

    def walk(self, start: int, die: int) -> tuple[int, ...]:
        """Each progress that a token steps on, before any jump; empty if it cannot move."""
        if start == YARD:
            if die not in self.enter_on:
                return ()
            if not self.route.walks_in:
                return (0,)
        last = self.route.last
        if start == last or (start + die > last and self.finish == "exact"):
            return ()
        steps = range(start + 1, start + die + 1)
        if self.finish == "bounce":
            return tuple(min(step, 2 * last - step) for step in steps)
        return tuple(step for step in steps if step <= last)

    def leaps(self, progress: int) -> tuple[int, ...]:
        """Where the snakes and ladders take a token that lands here, one after another."""
        squares = []
        square = progress + 1
        while square in self.jumps:
            square = self.jumps[square]
            squares.append(square - 1)
        return tuple(squares)

    # The yard comes last in the tables below, so that its progress of -1 indexes them directly.

    @property
    def _every_progress(self) -> tuple[int, ...]:
        return (*range(self.route.last + 1), YARD)

    @cached_property
    def ends(self) -> tuple[tuple[int | None, ...], ...]:
        """`[die][start]`: where a token comes to rest, or None if the roll cannot move it."""

        def end(start: int, die: int) -> int | None:
            walk = self.walk(start, die)
            return (*walk, *self.leaps(walk[-1]))[-1] if walk else None

        return ((), *(tuple(end(start, die) for start in self._every_progress) for die in FACES))

    @cached_property
    def meetings(self) -> tuple[tuple[tuple[tuple[int, int], ...], ...], ...]:
        """`[player][progress]`: each rival, with the progress that puts it on the same cell."""
        starts, ring = self.route.starts, self.route.ring

        def rivals(player: int, progress: int) -> tuple[tuple[int, int], ...]:
            cell = self.route.cell(player, progress)
            if cell is None:
                return ()
            others = (rival for rival in range(self.players) if rival != player)
            return tuple((rival, (cell - starts[rival]) % ring) for rival in others)

        return tuple(
            tuple(rivals(player, progress) for progress in self._every_progress)
            for player in range(self.players)
        )
