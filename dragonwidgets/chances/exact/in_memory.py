"""Solves a small game for two in memory, to the last digits."""

from math import prod

import numpy as np

from dragonwidgets.chances.cache import cached, fingerprint
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.exact.numbering import Parts, count_positions, shape
from dragonwidgets.chances.exact.stages import Layout, bands_of
from dragonwidgets.chances.exact.value_iteration import solve_stage
from dragonwidgets.engine.state import Rules
from dragonwidgets.slow import Slow, part_of

_MOST_POSITIONS = 10_000_000
_MOST_ROLLS = 60_000_000  # positions times faces, which is what the memory goes by
_MOST_NUMBERS = 16_000_000  # of the table, which has gaps where tokens may not share a cell
_TOLERANCE = 1e-10
_AT_ONCE = 30_000  # numbers


def is_small(rules: Rules, share: float = 1) -> bool:
    """Whether the game is for two, and within that share of the limits."""
    if rules.players != 2 or prod(shape(rules)) > share * _MOST_NUMBERS:
        return False
    count = count_positions(rules)
    return count <= share * _MOST_POSITIONS and count * len(rules.rolls) <= share * _MOST_ROLLS


def best_values(rules: Rules) -> Slow[Floats]:
    """Works out the mover's chance for each number of the game's Numbering. It is cached."""
    return cached(f"best play 2 {fingerprint(rules)}", _solve(rules))


def _solve(rules: Rules) -> Slow[Floats]:
    yield 0
    layout = Layout(rules, bands_of(rules))
    table = np.zeros(layout.size)
    for stage in layout.stages:
        solving = solve_stage(layout, stage, table.take, _TOLERANCE)
        solved = yield from part_of(solving, stage.start / layout.size, stage.size / layout.size)
        table[stage.start : stage.start + stage.size] = solved
    return _by_number(layout, table)


def _by_number(layout: Layout, table: Floats) -> Floats:
    numbering = layout.numbering
    values = np.zeros(numbering.size)
    for start in range(0, numbering.size, _AT_ONCE):
        some = values[start : start + _AT_ONCE]
        parts = Parts(*np.unravel_index(np.arange(start, start + len(some)), numbering.shape))
        by_seat = np.where(parts.view, [parts.theirs, parts.mine], [parts.mine, parts.theirs])
        np.copyto(
            some, table.take(layout.places(parts), mode="clip"), where=numbering.fit(*by_seat)
        )
    return values
