"""One picture that holds the numbered tokens, the glow and a cell, and cards that show them."""

from pathlib import Path

import numpy as np

from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import card

TAN = "#d3bf97"

_COLUMNS, _ROWS = 4, 2
_GLOW_SLOT, _CELL_SLOT = 4, 5


def atlas() -> str:
    return Path(__file__).with_name("counters.svg").read_text()


def _card(slot: int, width: float) -> Shape:
    shape = card(width, width)
    row, column = divmod(slot, _COLUMNS)
    return shape.textured(np.add(shape.uv, (column, _ROWS - 1 - row)) / (_COLUMNS, _ROWS))


def token_card(token: int, colour: str) -> Shape:
    return _card(token, 1.16).painted(colour)


def glow_card() -> Shape:
    return _card(_GLOW_SLOT, 1.76)


def cell_card() -> Shape:
    """Two triangles, where a smooth outlined disc would take eighty."""
    return _card(_CELL_SLOT, 0.9)
