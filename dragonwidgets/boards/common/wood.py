"""Wood, for frames."""

from pathlib import Path

import numpy as np

from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import slab


def grain() -> str:
    return Path(__file__).with_name("wood.svg").read_text()


def plank(width: float, depth: float, height: float, colour: str, bevel: float = 0.1) -> Shape:
    """A piece of wood whose grain runs from left to right."""
    return grained(slab(width, depth, height, bevel * 1.6, bevel, 3).painted(colour))


def grained(wood: Shape) -> Shape:
    x, y, z = wood.points.T
    return wood.textured(np.stack([x / 9 + 0.4, (z + y) / 3.2 + 0.5], axis=1))
