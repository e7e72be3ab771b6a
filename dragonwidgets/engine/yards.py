"""Finds room on a board for the tokens that wait."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

Point = tuple[int, int]  # column and row, from the upper left
Spot = tuple[float, float]  # the same, between cells too

_REACH = 7
_WIDEST_PITCH = 2.0


class Box(NamedTuple):
    """Cells, from the upper left one. Only the yards below a track have parts of cells."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Iterable[Point], boxes: Iterable["Box"] = ()) -> "Box":
        parts = [*((x, y, 1, 1) for x, y in points), *boxes]
        left, top = min(part[0] for part in parts), min(part[1] for part in parts)
        right, bottom = (max(part[axis] + part[axis + 2] for part in parts) for axis in (0, 1))
        return cls(left, top, right - left, bottom - top)

    @property
    def centre(self) -> Spot:
        return self.x + (self.width - 1) / 2, self.y + (self.height - 1) / 2

    def points(self) -> set[Point]:
        x, y, width, height = map(round, self)
        return set(product(range(x, x + width), range(y, y + height)))

    def spots(self, count: int) -> tuple[list[Spot], float]:
        """Places for so many tokens, in rows about the centre, and the distance between them."""

        def pitch(across: int) -> float:
            rows, rim = ceil(count / across), 0.3 * (count > 1)  # in pitches
            return min(self.width / (across + rim), self.height / (rows + rim / 2), _WIDEST_PITCH)

        across = max(range(1, count + 1), key=lambda n: (pitch(n), -abs(n - sqrt(count))))
        (x, y), step, rows = self.centre, pitch(across), ceil(count / across)
        spots = []
        for row, column in (divmod(index, across) for index in range(count)):
            in_row = min(across, count - row * across)
            spots.append(
                (x + (column - (in_row - 1) / 2) * step, y + (row - (rows - 1) / 2) * step)
            )
        return spots, step


def row_of_yards(track: tuple[Point, ...], sides: int, tokens: int) -> tuple[Box, ...]:
    """Below a track's first square, each as wide as there is room for."""
    whole = Box.around(track)
    across = ceil(sqrt(tokens))
    scale = max(1, whole.width / 15)  # tokens grow with a vast board
    width = min(max(whole.width, 4) / sides, scale * max(1, across * 0.7))
    height = width * ceil(tokens / across) / across
    return tuple(Box(side * width, whole.height + 0.08, width, height) for side in range(sides))


@lru_cache(maxsize=32)
def place_yards(paths: tuple[tuple[Point, ...], ...], tokens: int) -> tuple[Box, ...]:
    """Puts each yard near its side's start, and where it adds least to the size of the board."""
    taken = {point for path in paths for point in path}
    whole = Box.around(taken)
    # Where many sides share a start, their tokens stand closer, so that all yards fit beside it.
    sharing = max(sum(path[0] == other[0] for other in paths) for path in paths)
    cells = tokens if sharing < 3 else ceil(tokens / 4)
    shapes = {(ceil(cells / rows), rows) for rows in (1, 2, 3) if rows <= cells}
    shapes |= {(height, width) for width, height in shapes}
    yards: list[Box] = []

    def cost(box: Box, start: Point) -> tuple[float, float, float]:
        grown = Box.around((), [whole, box])
        away = abs(box.centre[0] - start[0]) + abs(box.centre[1] - start[1])
        growth = grown.width * grown.height - whole.width * whole.height
        taller = grown.width > whole.width  # a phone has less width to spare than height
        return growth + away + box.width * box.height / 2 + taller / 2, -box.y, box.x

    for x, y in (path[0] for path in paths):
        near = list(product(range(x - _REACH, x + _REACH + 1), range(y - _REACH, y + _REACH + 1)))
        below = [
            (x + offset, round(whole.y + whole.height)) for offset in range(-_REACH, _REACH + 1)
        ]
        boxes = [Box(*at, *shape) for at in near + below for shape in sorted(shapes)]
        ranked = sorted(boxes, key=lambda box, start=(x, y): cost(box, start))  # type: ignore[misc]
        yards.append(next(box for box in ranked if taken.isdisjoint(box.points())))
        taken |= yards[-1].points()
        whole = Box.around((), [whole, yards[-1]])
    return tuple(yards)
