"""A game as data: its paths, its sides, and the rules that it usually has. `dw.Game` checks it."""

from collections import Counter
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple

from dragonwidgets.engine.yards import Box, Point, place_yards, row_of_yards


class Side(NamedTuple):
    name: str
    colour: str


@dataclass(frozen=True)
class GameSpec:
    name: str  # a preset's, or else the title
    title: str
    sides: tuple[Side, ...]
    paths: tuple[tuple[Point, ...], ...]  # for each side, the point at each progress
    usual: tuple[tuple[str, Any], ...]  # every house rule
    seats: tuple[str, ...]
    safe: tuple[Point, ...] = ()
    again: tuple[Point, ...] = ()
    safe_starts: bool = False  # with safe_cells, so is the start of each side that is played
    opposite: bool = False  # two players sit across from each other
    numbered: bool = False  # all share one path, whose squares count from 1
    scenery: tuple[tuple[int, int], ...] = ()  # jumps that are drawn even when they do nothing
    own_yards: tuple[Box, ...] = ()
    look: str = "plain"
    miss: tuple[tuple[Point, int], ...] = ()  # with the turns that are missed there
    labels: tuple[tuple[Point, str], ...] = ()
    layout: str = "winding"  # of a numbered track
    labelled_jumps: str = "signs"  # or "drawn", as the others are

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def last(self) -> int:
        return len(self.paths[0]) - 1

    @cached_property
    def cells(self) -> tuple[Point, ...]:
        """The points at which sides can meet, numbered along the first path and then the others."""
        visits = Counter(point for path in self.paths for point in path[:-1])
        return tuple(point for point, count in visits.items() if count > 1)

    @cached_property
    def numbers(self) -> dict[Point, int]:
        return {point: cell for cell, point in enumerate(self.cells)}

    @cached_property
    def lanes(self) -> tuple[tuple[int | None, ...], ...]:
        """`[side][progress]`: the shared cell, if it is one. The yard comes last, as -1 does."""
        return tuple((*map(self.numbers.get, path[:-1]), None, None) for path in self.paths)

    def usual_sides(self, players: int) -> tuple[int, ...]:
        across = self.opposite and players == 2
        return (0, len(self.sides) // 2) if across else tuple(range(players))

    def yards(self, tokens: int) -> tuple[Box, ...]:
        """Where each side's tokens wait."""
        if self.numbered and not self.own_yards:
            return row_of_yards(self.paths[0], len(self.sides), tokens)
        return self.own_yards or place_yards(self.paths, tokens)

    def bounds(self, tokens: int) -> Box:
        """Round all the cells and yards."""
        return Box.around((at for path in set(self.paths) for at in path), self.yards(tokens))

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.paths, self.usual))
