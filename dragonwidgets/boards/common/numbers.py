"""The numbers of a track's squares, as a sheet that is drawn over its snakes and ladders."""

from collections.abc import Collection, Sequence

import numpy as np

from dragonwidgets.engine.drawing.brush import Brush
from dragonwidgets.scene.shape import Floats

# Where on its square a number may go, best first, in squares from the centre.
_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
_INK, _PAPER = "#181818", "#fff"
_DIGIT = 0.57  # its width, over its height
_SMALL = 0.27  # beside an inscription


def write_numbers(
    brush: Brush,
    squares: Floats,
    figures: Sequence[Floats],
    marked: Collection[int] = (),
    inscribed: Collection[int] = (),
) -> None:
    """Each goes in its clearest corner, and on a white label if anything would still touch it.

    `squares` and the points along `figures` are in squares from the middle of the sheet. `marked`
    lists the squares that need a label in any case, and `inscribed` those with one corner free.
    """
    obstacles = np.concatenate([*figures, np.empty((0, 2))])
    obstacles = obstacles[obstacles[:, 0].argsort()]
    across = obstacles[:, 0].copy()
    usual = 0.32 if len(squares) < 64 else 0.42  # small squares need a larger share
    for index, square in enumerate(squares):
        text, height = str(index + 1), _SMALL if index in inscribed else usual
        half = np.array([min(0.46, len(text) * height * _DIGIT / 2 + 0.05), height / 2])
        spots = square + _CORNERS * (0.46 - half)
        column = obstacles[slice(*np.searchsorted(across, square[0] + np.array([-1, 1])))]
        near = column[np.abs(column - square).max(axis=1) < 1]
        gaps = (np.abs(spots[:, None] - near) - half).clip(0)
        room = np.linalg.norm(gaps, axis=2).min(axis=1, initial=1)
        best = 0 if index in inscribed else np.minimum(room, 0.24).argmax()
        x, y = spots[best].tolist()
        if room[best] < 0.24 or index in marked:
            brush.box(2 * half[0], height, 0.1, _PAPER, (x, y))
        brush.text(text, height, _INK, (x, y), 2 * half[0] - 0.1)
