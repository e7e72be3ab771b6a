"""The figures of a ladder and of a snake."""

import numpy as np
from numpy.typing import ArrayLike

from dragonwidgets.scene.shape import Floats, Shape, merge
from dragonwidgets.scene.solids import card, polygon, slab, sphere, tube

LADDER_HEIGHT = 0.27
SNAKE_HEIGHT = 0.5

_LONGEST_DETAILED = 20  # a longer figure is stretched, and gets no more points
_SKIN = "#0aa896"


def spine(start: ArrayLike, end: ArrayLike, *, winding: bool, reach: ArrayLike) -> Floats:
    """Points along a ladder, or along the waves of a snake, within `reach` of the centre."""
    head, tail = np.array(start), np.array(end)
    length = float(np.linalg.norm(tail - head))
    share = np.linspace(0, 1, 16 + round(min(length, _LONGEST_DETAILED) * 6))[:, None]
    points: Floats = head + (tail - head) * share
    if winding:
        waves = max(2, round(min(length, _LONGEST_DETAILED) / 1.7))
        swing = min(0.5, length / 9) * np.sin(share * np.pi * waves)
        points += np.cross((0, 1, 0), (tail - head) / length) * swing
    return points.clip(np.negative(reach), reach)


def ladder(points: Floats, *, coarse: bool = False) -> Shape:
    """A `coarse` figure is for a crowded board, where its detail would cost megabytes."""
    length = float(np.linalg.norm(points[-1] - points[0]))
    rail = slab(length + 0.2, 0.14, 0.15, 0.06, 0.04)
    rung = tube([(0, 0.07, -0.27), (0, 0.07, 0.27)], 0.055, 6)
    if coarse:
        rail, rung = card(length + 0.2, 0.14).at(0, 0.15, 0), card(0.13, 0.54).at(0, 0.12, 0)
    rail, rung = rail.painted("#5e2e12"), rung.painted("#8a4c1e")
    rungs = max(3, round(min(length, 2 * _LONGEST_DETAILED) / (0.8 if coarse else 0.46)))
    along = np.linspace(0.15 - length / 2, length / 2 - 0.15, rungs)
    parts = [rail.at(0, 0, -0.27), rail.at(0, 0, 0.27), *(rung.at(x, 0, 0) for x in along)]
    x, y, z = (points[0] + points[-1]) / 2
    return merge(parts).aimed(points[0], points[-1]).at(x, y + 0.1, z)


def _head(coarse: bool) -> Shape:
    """Looks to the right."""
    eye = merge(
        [
            sphere(0.105, 4 if coarse else 10).at(0.08, 0.16, 0.15).painted("#fffbe0"),
            sphere(0.056, 4 if coarse else 8).at(0.11, 0.225, 0.16).painted("#10202a"),
        ]
    )
    fork = [(0.52, 0), (0.68, -0.09), (0.5, -0.03), (0.3, -0.03), (0.3, 0.03), (0.5, 0.03)]
    tongue = polygon([*fork, (0.68, 0.09)]).painted("#e0213f")
    skull = sphere(0.29, 8 if coarse else 14).scaled(1.35, 0.72, 1).painted(_SKIN)
    return merge([skull, eye, eye.scaled(1, 1, -1), tongue])


def snake(points: Floats, *, coarse: bool = False) -> Shape:
    points, sides = (points[::2], 4) if coarse else (points, 10)
    share = np.linspace(0, 1, len(points))
    radius = np.interp(share, (0, 0.1, 0.3, 0.7, 1), (0.16, 0.17, 0.21, 0.17, 0.02))
    lifted = points + np.array([0, 0.3, 0])
    body = tube(lifted, radius, sides).painted(_SKIN)
    banded = np.repeat(np.arange(len(points)) % 4 == 3, sides)
    body = body.shaded("#04615e", banded * 0.85).shaded("#034a4a", 0.45 - body.normals[:, 1] * 0.7)
    head = _head(coarse).scaled(1.15).aimed(points[1 if coarse else 2], points[0])
    return merge([body, head.at(*lifted[0])])
