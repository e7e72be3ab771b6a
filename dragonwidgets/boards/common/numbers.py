"""The numbers of a track's squares, as a sheet that is drawn over its snakes and ladders."""

from collections.abc import Collection, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from dragonwidgets.scene.shape import Floats

# Where on its square a number may go, best first, in squares from the centre.
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
_INK, _PAPER = (24, 255), (255, 255)


def write_numbers(
    squares: Floats,
    figures: Sequence[Floats],
    size: tuple[float, float],
    pixels: float,
    marked: Collection[int] = (),
) -> Image.Image:
    """Each goes in its clearest corner, and on a white label if anything would still touch it.

    `squares` and the points along `figures` are in squares from the middle of a sheet of `size`.
    `marked` lists the squares that need a label in any case.
    """
    obstacles = np.concatenate([*figures, np.empty((0, 2))])
    obstacles = obstacles[obstacles[:, 0].argsort()]
    across = obstacles[:, 0].copy()
    # Two channels: a shade, and its opacity.
    sheet = Image.new("LA", (round(size[0] * pixels), round(size[1] * pixels)), (_INK[0], 0))
    pen = ImageDraw.Draw(sheet)
    height = 0.32 if len(squares) < 64 else 0.42  # small squares need a larger share
    font, bold = ImageFont.load_default(round(pixels * height)), round(pixels / 80)
    for index, square in enumerate(squares):
        text = str(index + 1)
        half = np.array([min(0.46, font.getlength(text) / pixels / 2 + 0.05), height / 2])
        spots = square + _CORNERS * (0.46 - half)
        column = obstacles[slice(*np.searchsorted(across, square[0] + np.array([-1, 1])))]
        near = column[np.abs(column - square).max(axis=1) < 1]
        gaps = (np.abs(spots[:, None] - near) - half).clip(0)
        room = np.linalg.norm(gaps, axis=2).min(axis=1, initial=1)
        best = np.minimum(room, 0.24).argmax()
        centre = (spots[best] + np.divide(size, 2)) * pixels
        if room[best] < 0.24 or index in marked:
            box = [*(centre - half * pixels), *(centre + half * pixels)]
            pen.rounded_rectangle(box, round(pixels * 0.1), _PAPER)
        pen.text(tuple(centre), text, _INK, font, "mm", stroke_width=bold, stroke_fill=_INK)
    return sheet
