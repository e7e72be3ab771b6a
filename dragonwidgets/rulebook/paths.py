"""Checks the points of a game's definition, and joins them into paths."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice, product
from math import ceil, sqrt
from typing import Any

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.yards import Box, Point
from dragonwidgets.words import _

MAX_SIDES = 8
MAX_CELLS = 2_000  # of one path
MAX_COORDINATE = 199

_ROOM_IN_A_SPIRAL = 1.12

Path = tuple[Point, ...]


def listed(name: str, given: object, most: int) -> list[Any]:
    if isinstance(given, str | bytes | Mapping | Set) or not isinstance(given, Iterable):
        raise OptionError(_("{name} must be a list, not {given}.", name=name, given=quote(given)))
    entries = list(islice(given, most + 1))
    if len(entries) > most:
        raise OptionError(_("{name} can have {most} entries at most.", name=name, most=most))
    return entries


def _numbers(name: str, given: object, parts: Sequence[str]) -> list[int]:
    numbers = listed(name, given, MAX_CELLS) if isinstance(given, Iterable) else []
    if len(numbers) != len(parts):
        words, form = _("{name} must be {form}, not {given}."), f"({', '.join(parts)})"
        raise OptionError(words.filled(name=name, form=form, given=quote(given)))
    pairs = zip(parts, numbers, strict=True)
    # Translators: both blanks are English keys, as in "The column of paths[0][2]".
    called = _("The {part} of {name}")
    return [
        whole_number(called.filled(part=part, name=name), n, 0, MAX_COORDINATE) for part, n in pairs
    ]


def read_point(name: str, given: object) -> Point:
    x, y = _numbers(name, given, ("column", "row"))
    return x, y


def _trace(name: str, given: object) -> Path:
    cells: dict[Point, None] = {}
    here: Point | None = None
    for index, entry in enumerate(listed(name, given, 2 * MAX_CELLS)):
        if isinstance(entry, tuple | list) and not entry:  # a gap: the pen is lifted
            here = None
            continue
        x, y = corner = read_point(where := f"{name}[{index}]", entry)
        line = [corner]
        if here is not None:
            across, down = x - here[0], y - here[1]
            if corner == here:
                raise OptionError(
                    _(
                        "{where}, {corner}, repeats the point before it, {here}.",
                        where=where,
                        corner=corner,
                        here=here,
                    )
                )
            if across and down and abs(across) != abs(down):
                raise OptionError(
                    _(
                        "{where}, {corner}, is not in line with {here}. Each stretch runs "
                        "straight or diagonally.",
                        where=where,
                        corner=corner,
                        here=here,
                    )
                )
            steps = max(abs(across), abs(down))
            line = [(x - across * n // steps, y - down * n // steps) for n in range(steps)][::-1]
        for point in line:
            if point in cells:
                raise OptionError(
                    _(
                        "{name} crosses itself at {point}, on its way to {corner}.",
                        name=name,
                        point=point,
                        corner=corner,
                    )
                )
            cells[point] = None
        if len(cells) > MAX_CELLS:
            raise OptionError(
                _(
                    "{name} is too long before it reaches {corner}: the limit is {limit} cells.",
                    name=name,
                    corner=corner,
                    limit=MAX_CELLS,
                )
            )
        here = corner
    if len(cells) < 2:
        raise OptionError(_("{name} needs at least two points: a start and a goal.", name=name))
    return tuple(cells)


def read_paths(given: object) -> tuple[Path, ...]:
    entries = listed("paths", given, MAX_SIDES)
    if len(entries) < 2:
        raise OptionError(_("paths needs a path for each side, and a game has two sides or more."))
    paths = tuple(_trace(f"paths[{index}]", entry) for index, entry in enumerate(entries))
    for index, path in enumerate(paths):
        if len(path) != len(paths[0]):
            name = f"paths[{index}]"
            raise OptionError(
                _(
                    "{name} has {count} cells, to its goal at {goal}, but {first} has {other}. "
                    "All must be equally long.",
                    name=name,
                    count=len(path),
                    goal=path[-1],
                    first="paths[0]",
                    other=len(paths[0]),
                )
            )
    return paths


def read_yards(given: object, sides: int) -> tuple[Box, ...]:
    parts = ("column", "row", "width", "height")
    entries = enumerate(listed("yards", given, MAX_SIDES))
    yards = tuple(Box(*_numbers(f"yards[{index}]", entry, parts)) for index, entry in entries)
    if yards and (len(yards) != sides or not all(yard.width * yard.height for yard in yards)):
        raise OptionError(
            _("yards needs {sides} boxes, one a side, each of at least one cell.", sides=sides)
        )
    return yards


def winding(squares: int) -> Path:
    """Lays a track to and fro from the lower left corner, in as square a shape as will hold it."""
    least = ceil(sqrt(squares))
    width = next((n for n in range(least, round(least * 1.3) + 1) if squares % n == 0), least)
    rows = ceil(squares / width)
    places = (divmod(square, width) for square in range(squares))
    return tuple((width - 1 - step if row % 2 else step, rows - 1 - row) for row, step in places)


def spiral(squares: int) -> Path:
    """Anticlockwise from the lower left corner, and inward. The middle keeps room for a picture."""
    height = round(sqrt(squares * _ROOM_IN_A_SPIRAL))
    width = ceil(squares * _ROOM_IN_A_SPIRAL / height)
    free = set(product(range(width), range(height)))
    (x, y), (across, down), path = (-1, height - 1), (1, 0), list[Point]()
    while len(path) < squares:
        if (x + across, y + down) not in free:
            across, down = down, -across
        x, y = x + across, y + down
        free.remove((x, y))
        path.append((x, y))
    top = min(y for _x, y in path)
    return tuple((x, y - top) for x, y in path)


LAYOUTS = {"winding": winding, "spiral": spiral}


def corners(path: Path) -> list[tuple[int, ...]]:
    """The fewest points that give this path again, with `()` at each gap."""
    kept: list[tuple[int, ...]] = [path[0]]
    heading = None
    for (x, y), point in zip(path, path[1:], strict=False):  # noqa: RUF007
        step = (point[0] - x, point[1] - y)
        if max(map(abs, step)) > 1:
            kept, heading = [*kept, (), point], None
        elif step == heading:
            kept[-1] = point
        else:
            kept.append(point)
            heading = step
    return kept


def quarter_turns(path: Sequence[tuple[int, ...]], size: int) -> list[list[tuple[int, ...]]]:
    """A path and its three turns, clockwise, on a square board of this size."""
    turns = [list(path)]
    for _turn in range(3):
        turns.append([(size - 1 - at[1], at[0]) if at else () for at in turns[-1]])
    return turns
