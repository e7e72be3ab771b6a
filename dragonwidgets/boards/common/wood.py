"""Wood, for frames."""

from random import Random

import numpy as np
from PIL import Image

from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import slab


def grain() -> Image.Image:
    """Streaks of light and dark, which the wood's own colour is multiplied by."""
    chance = Random(3)  # numpy.random would take longer to import than this takes to draw

    def streaks(along: int, across: int) -> np.ndarray:
        shades = [[chance.random() for _ in range(along)] for _ in range(across)]
        noise = Image.fromarray(np.array(shades, np.float32))
        return np.asarray(noise.resize((256, 256), Image.Resampling.BICUBIC))

    rings = np.sin(streaks(3, 9) * 22) * 0.5 + 0.5
    light = 0.68 + 0.15 * rings + 0.17 * streaks(8, 170)
    return Image.fromarray((light.clip(0, 1) * 255).astype(np.uint8))


def plank(width: float, depth: float, height: float, colour: str, bevel: float = 0.1) -> Shape:
    """A piece of wood whose grain runs from left to right."""
    return grained(slab(width, depth, height, bevel * 1.6, bevel, 3).painted(colour))


def grained(wood: Shape) -> Shape:
    x, y, z = wood.points.T
    return wood.textured(np.stack([x / 9 + 0.4, (z + y) / 3.2 + 0.5], axis=1))
