"""Reads a heatmap's values, and settles which cell each belongs to."""

import warnings
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.shape import Floats


def _numbers(values: object, most: int) -> Floats:
    """One more than `most` at most, so that an endless or vast input is refused at once."""
    try:
        if isinstance(values, str | bytes | Set) or not isinstance(values, Iterable):
            raise TypeError
        listed: list[Any] = list(islice(values, most + 1))
        if any(getattr(value, "ndim", 0) for value in listed):
            raise TypeError
        return np.array([float(value) for value in listed])
    except (TypeError, ValueError, OverflowError):
        raise OptionError(f"A heatmap takes a list of numbers, not {quote(values)}.") from None


def _are_rolls_left(numbers: Floats, rules: Rules) -> bool:
    """Whether they solve this board's t = 1 + Qt, whose rows begin with the yard."""
    from dragonwidgets.analysis.chain import chain  # most boards need no analysis

    one_roll = np.add(*chain(replace(rules, tokens=1, three_sixes=False, tries=1, blockades=False)))
    return bool(np.allclose(numbers, 1 + one_roll[:-1, :-1] @ numbers, atol=0.1, rtol=0))


def _first_place(numbers: Floats, rules: Rules, cells: int) -> int:
    """0 if the list begins with the yard, and 1 if with the first cell."""
    if len(numbers) != cells:
        return 0
    # Where the goal is a cell, the chain's states without the goal are as many as the cells.
    if cells == rules.last + 1 and (numbers % 1).any():
        if _are_rolls_left(numbers, rules):
            return 0
        warnings.warn(
            f"These {cells} values were drawn on cells 1 to {cells}. If they begin with the yard, "
            "as the rows of Analysis.matrix do, pass start=0; if not, start=1 ends this warning.",
            stacklevel=4,
        )
    return 1


def read_values(values: object, rules: Rules, start: int | None, cells: int, first: int) -> Floats:
    """One number for each cell of the route, in the route's own order.

    It has so many `cells`, and the first seat starts on the one at `first`.
    """
    start = None if start is None else whole_number("start", start, 0, 1)
    if isinstance(values, Mapping):
        listed: list[object] = [0] * (rules.last + 2)
        lowest, highest = (0, rules.last + 1) if start == 0 else (1, cells)
        for cell, value in values.items():
            listed[whole_number("A heatmap's cell", cell, lowest, highest)] = value
        values, start = listed, 0
    numbers = _numbers(values, rules.last + 2)
    from_yard, from_cell = {rules.last + 1, rules.last + 2}, {cells}
    if len(numbers) not in {0: from_yard, 1: from_cell, None: from_yard | from_cell}[start]:
        count = "more" if len(numbers) > rules.last + 2 else len(numbers)
        raise OptionError(
            f"A heatmap takes {cells} values, one a cell; or the {rules.last + 2} of an occupancy, "
            "which begins with the yard (start=0); or a mapping from cell numbers. "
            f"This has {count}."
        )
    if start is None:
        start = _first_place(np.nan_to_num(numbers, posinf=0, neginf=0), rules, cells)
    numbers = np.append(numbers, 0)[1 - start :][:cells]
    if not np.isfinite(numbers).all():
        raise OptionError(f"The value for cell {np.isfinite(numbers).argmin() + 1} is not finite.")
    return np.roll(numbers, first)
