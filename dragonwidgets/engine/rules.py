"""One frozen description of a race, and the look-up tables that follow from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

HOME = -1
FACES = (1, 2, 3, 4, 5, 6)

Finish = Literal["clamp", "exact", "bounce"]


@dataclass(frozen=True)
class Route:
    """The cells of a board. A token's progress runs from 0 to `last`."""

    last: int
    ring: int  # progress below this is on a cell that all players share
    starts: tuple[int, ...]  # the shared cell on which each seat has progress 0
    stars: tuple[int, ...] = ()
    walks_in: bool = False  # entering moves the whole roll, instead of stopping on the start


@dataclass(frozen=True)
class Rules:
    """Everything that decides how a match is played. Get one from `match.rules`."""

    game: str
    route: Route
    players: int
    tokens: int = 1
    enter_on: tuple[int, ...] = (6,)
    finish: Finish = "clamp"
    stop_at_win: bool = False
    six_again: bool = False
    three_sixes: bool = False
    captures: bool = False
    capture_bonus: bool = False
    safe_cells: bool = False
    blockades: bool = False
    jumps: tuple[tuple[int, int], ...] = ()  # (from, to) square numbers, which count from 1

    @property
    def last(self) -> int:
        """The progress of a token that has finished."""
        return self.route.last

    def cell(self, player: int, progress: int) -> int | None:
        """The shared cell at this progress; None at home and past the shared route."""
        if not 0 <= progress < self.route.ring:
            return None
        return (self.route.starts[player] + progress) % self.route.ring

    @cached_property
    def safe(self) -> frozenset[int]:
        """The shared cells on which no token can be captured."""
        starts = self.route.starts[: self.players]
        return frozenset((*starts, *self.route.stars) if self.safe_cells else ())

    def _walk(self, start: int, die: int) -> tuple[int, ...]:
        """Each progress that a token steps on, before any jump; empty if it cannot move."""
        if start == HOME:
            if die not in self.enter_on:
                return ()
            if not self.route.walks_in:
                return (0,)
        last = self.last
        if start == last or (start + die > last and self.finish == "exact"):
            return ()
        steps = range(start + 1, start + die + 1)
        if self.finish == "bounce":
            return tuple(min(step, 2 * last - step) for step in steps)
        return tuple(step for step in steps if step <= last)

    def _leaps(self, progress: int) -> tuple[int, ...]:
        """Where the snakes and ladders take a token that lands here, one after another."""
        squares = []
        square = progress + 1
        while square in self._jump_from:
            square = self._jump_from[square]
            squares.append(square - 1)
        return tuple(squares)

    @cached_property
    def _jump_from(self) -> dict[int, int]:
        return dict(self.jumps)

    # Home comes last in the tables below, so that its progress of -1 indexes them directly.

    @property
    def _every_progress(self) -> tuple[int, ...]:
        return (*range(self.last + 1), HOME)

    @cached_property
    def _ends(self) -> tuple[tuple[int | None, ...], ...]:
        """`[die][start]`: where a token comes to rest, or None if the roll cannot move it."""

        def end(start: int, die: int) -> int | None:
            walk = self._walk(start, die)
            return (*walk, *self._leaps(walk[-1]))[-1] if walk else None

        return ((), *(tuple(end(start, die) for start in self._every_progress) for die in FACES))

    @cached_property
    def _meetings(self) -> tuple[tuple[tuple[tuple[int, int], ...], ...], ...]:
        """`[player][progress]`: each rival, with the progress that puts it on the same cell."""
        starts, ring = self.route.starts, self.route.ring

        def rivals(player: int, progress: int) -> tuple[tuple[int, int], ...]:
            cell = self.cell(player, progress)
            if cell is None:
                return ()
            others = (rival for rival in range(self.players) if rival != player)
            return tuple((rival, (cell - starts[rival]) % ring) for rival in others)

        return tuple(
            tuple(rivals(player, progress) for progress in self._every_progress)
            for player in range(self.players)
        )
