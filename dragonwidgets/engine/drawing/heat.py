"""A heat map: which cell each value belongs to, and its colour. Boards and pictures share it."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from math import isfinite
from typing import Any, NamedTuple

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.rules import BaseRules

# From light to dark, so that it reads without colour, but never too dark for a square's number.
SCALE = ("#fffbea", "#ffdf6b", "#ff9a3c", "#f0483e", "#b8207c")


def colour_at(share: float) -> str:
    """Gives the colour at a point of the scale, from 0 to 1."""
    along = share * (len(SCALE) - 1)
    index = min(int(along), len(SCALE) - 2)
    pairs = zip(*(bytes.fromhex(colour[1:]) for colour in SCALE[index : index + 2]), strict=True)
    return "#" + bytes(round(low + (high - low) * (along - index)) for low, high in pairs).hex()


class Heat(NamedTuple):
    values: list[float]  # by the first seat's progress
    label: str

    @property
    def ends(self) -> tuple[float, float]:
        return min(0.0, *self.values), max(0.0, *self.values)

    @property
    def colours(self) -> list[str]:
        low, high = self.ends
        return [colour_at((value - low) / (high - low or 1)) for value in self.values]


def _numbers(values: object, most: int) -> list[float]:
    """One more than `most` at most, so that an endless or vast input is refused at once."""
    try:
        if isinstance(values, str | bytes | Set) or not isinstance(values, Iterable):
            raise TypeError
        listed: list[Any] = list(islice(values, most + 1))
        if any(getattr(value, "ndim", 0) for value in listed):
            raise TypeError
        return [float(value) for value in listed]
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"A heatmap takes a list of numbers, not {quote(values)}.") from None


def _lap(rules: BaseRules) -> int:
    """The cells of a ring that the first seat goes all the way round; else of its whole path."""
    ring, path = rules.ring, rules.last + 1
    goes_round = 0 < ring < path and all(rules.cell(0, at) is not None for at in range(ring))
    return ring if goes_round else path


def read_heat(
    values: object, label: str, start: int | None, rules: BaseRules, drawn: int | None = None
) -> Heat:
    """The values for the first `drawn` cells of the path, or for all of it."""
    path, lap = rules.last + 1, _lap(rules)
    drawn = drawn or path
    start = None if start is None else whole_number("start", start, 0, 1)
    if isinstance(values, Mapping):
        listed: list[object] = [0] * (path + 1)
        lowest, highest = (0, path) if start == 0 else (1, drawn)
        for cell, value in values.items():
            listed[whole_number("A heatmap's cell", cell, lowest, highest)] = value
        values, start = listed, 0
    numbers = _numbers(values, path + 1)
    lengths = {0: (path, path + 1), 1: (lap, path)}
    readings = [first for first in lengths if len(numbers) in lengths[first]]
    if len(readings) > 1 and start is None:
        raise OptionError(
            f"These {path} values have two readings. Pass start=1 if the first is for cell 1, "
            "or start=0 if it is for the yard, as in Analysis.matrix and occupancy."
        )
    if not readings or start not in (None, *readings):
        count = "more" if len(numbers) > path + 1 else len(numbers)
        raise OptionError(
            f"A heatmap takes {lap} values, one a cell (start=1); or the {path + 1} of an "
            "occupancy, which begins with the yard (start=0); or a mapping from cell numbers. "
            f"This has {count}."
        )
    numbers = [*numbers, *[0.0] * path][1 - (readings[0] if start is None else start) :][:drawn]
    for cell, number in enumerate(numbers, 1):
        if not isfinite(number):
            raise OptionError(f"The value for cell {cell} is not finite.")
    return Heat(numbers, str(label))
