"""One picture that holds the numbered tokens, the glow and a cell, and cards that show them."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import card

TAN = "#d3bf97"

_SLOT = 256  # pixels
_COLUMNS, _ROWS = 4, 2
_GLOW_SLOT, _CELL_SLOT = 4, 5


def _blurred_disc(radius: int, colour: tuple[int, int, int, int], blur: int) -> Image.Image:
    slot = Image.new("RGBA", (_SLOT, _SLOT), (*colour[:3], 0))
    ImageDraw.Draw(slot).circle((_SLOT / 2, _SLOT / 2), radius, colour)
    return slot.filter(ImageFilter.GaussianBlur(blur))


def _token(number: int) -> Image.Image:
    """In shades of grey, which the player's colour is multiplied by."""
    slot = _blurred_disc(100, (0, 0, 0, 80), 7).rotate(0, translate=(0, 9))
    pen, centre = ImageDraw.Draw(slot), (_SLOT / 2, _SLOT / 2)
    pen.circle(centre, 100, "#ffffff", outline="#969696", width=14)
    font = ImageFont.load_default(124)
    pen.text(centre, str(number), "#2c2c2c", font, "mm", stroke_width=4, stroke_fill="#2c2c2c")
    return slot


def _glow() -> Image.Image:
    # White alone would be lost on the cream cells.
    slot = _blurred_disc(100, (255, 140, 0, 235), 10)
    ImageDraw.Draw(slot).circle((_SLOT / 2, _SLOT / 2), 90, "#ffffff")
    return slot


def _cell() -> Image.Image:
    slot = Image.new("RGBA", (_SLOT, _SLOT), f"{TAN}00")
    ImageDraw.Draw(slot).circle((_SLOT / 2, _SLOT / 2), 120, "#fffdf8", outline=TAN, width=13)
    return slot


@cache
def atlas() -> Image.Image:
    sheet = Image.new("RGBA", (_COLUMNS * _SLOT, _ROWS * _SLOT))
    for index, slot in enumerate([*map(_token, range(1, 5)), _glow(), _cell()]):
        sheet.paste(slot, (index % _COLUMNS * _SLOT, index // _COLUMNS * _SLOT))
    return sheet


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
