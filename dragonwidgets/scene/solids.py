"""The solids and flat figures that every board is made of."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from dragonwidgets.scene.shape import Floats, Shape, merge, unit


def _skin(rings: Floats) -> Shape:
    """The surface through closed rings of points, anticlockwise and rising."""
    count, sides, _ = rings.shape
    here = np.arange((count - 1) * sides).reshape(-1, sides)
    beside = np.roll(here, -1, axis=1)
    corners = [here, beside, beside + sides, here, beside + sides, here + sides]
    return Shape.of(rings.reshape(-1, 3), np.stack(corners, axis=-1).reshape(-1, 3))


def _convex(outline: Floats) -> Shape:
    """An anticlockwise outline, filled by halving: a fan's slivers are slow in software."""

    def halve(first: int, last: int) -> list[tuple[int, int, int]]:
        middle = (first + last) // 2
        if middle == first:
            return []
        return [(first, middle, last), *halve(first, middle), *halve(middle, last)]

    return Shape.of(outline, halve(0, len(outline) - 1))


def _circle(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.zeros_like(angles), -np.sin(angles)], axis=-1)


def _around(sides: int) -> Floats:
    return np.linspace(0, 2 * np.pi, sides, endpoint=False)


def lathe(profile: ArrayLike, sides: int = 24) -> Shape:
    """A profile of (radius, height) pairs, from the bottom up, turned about the y axis."""
    circle = _circle(_around(sides))
    return _skin(np.array([circle * radius + (0, y, 0) for radius, y in np.asarray(profile)]))


def sphere(radius: float, sides: int = 16) -> Shape:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lathe(radius * np.stack([np.sin(angles), -np.cos(angles)], axis=1), sides)


def torus(radius: float, thickness: float, sides: int = 48) -> Shape:
    angles = np.linspace(-np.pi / 2, 3 * np.pi / 2, 11)
    profile = np.stack([radius + thickness * np.cos(angles), thickness * np.sin(angles)], axis=1)
    return lathe(profile, sides)


def _shoulder(height: float, bevel: float, steps: int) -> list[tuple[float, float]]:
    """(inset, height) pairs that round an upper edge."""
    angles = np.linspace(0, np.pi / 2, steps + 1)
    return [(bevel * (1 - np.cos(a)), height - bevel * (1 - np.sin(a))) for a in angles]


def puck(radius: float, height: float, bevel: float, sides: int = 32) -> Shape:
    """A cylinder with a rounded upper edge, standing on y = 0."""
    edge = [(radius - inset, y) for inset, y in _shoulder(height, bevel, 2)]
    return merge([lathe([(radius, 0), *edge], sides), disc(radius - bevel, sides).at(0, height, 0)])


def _outline(width: float, depth: float, corner: float, inset: float, steps: int) -> Floats:
    quarter = np.linspace(0, np.pi / 2, steps + 1)
    outward = _circle(np.concatenate([quarter + turn * np.pi / 2 for turn in range(4)]))
    signs = np.repeat([(1, 0, -1), (-1, 0, -1), (-1, 0, 1), (1, 0, 1)], steps + 1, axis=0)
    centres: Floats = signs * np.array([width / 2 - corner, 0, depth / 2 - corner])
    return centres + outward * (corner - inset)


def _rounded(
    width: float, depth: float, corner: float, profile: Sequence[tuple[float, float]], steps: int
) -> Shape:
    up = np.array([0, 1, 0])
    rings = [_outline(width, depth, corner, inset, steps) + up * y for inset, y in profile]
    return merge([_skin(np.array(rings)), _convex(rings[-1])])


def slab(
    width: float, depth: float, height: float, corner: float, bevel: float, steps: int = 2
) -> Shape:
    """A tile with rounded corners and a rounded upper edge, standing on y = 0."""
    return _rounded(width, depth, corner, [(0, 0), *_shoulder(height, bevel, steps)], steps)


def rounded_cube(size: float, corner: float) -> Shape:
    """A cube about the origin, with every edge rounded."""
    half = _rounded(size, size, corner, [(0, 0), *_shoulder(size / 2, corner, 5)], 5)
    return merge([half, half.scaled(1, -1, 1)])


def tube(path: ArrayLike, radius: ArrayLike, sides: int = 10) -> Shape:
    """A tube along a path that never runs straight up, with one radius or one for each point."""
    points = np.asarray(path, dtype=float)
    along = unit(np.gradient(points, axis=0))
    across = unit(np.cross((0, 1, 0), along))
    above = np.cross(along, across)
    angles = _around(sides)[None, :, None]
    spokes = across[:, None] * np.cos(angles) + above[:, None] * np.sin(angles)
    radii = np.broadcast_to(np.asarray(radius, dtype=float), len(points))
    return _skin(points[:, None] + spokes * radii[:, None, None])


def polygon(outline: ArrayLike) -> Shape:
    """A flat figure of (x, z) corners, facing up. Each corner must be in sight of the first."""
    flat = np.asarray(outline, dtype=float)
    points = np.insert(flat, 1, 0, axis=1)
    fan = np.array([(0, corner, corner + 1) for corner in range(1, len(flat) - 1)])
    shape = Shape.of(points, fan)
    return shape if shape.normals[:, 1].sum() > 0 else Shape.of(points, fan[:, ::-1])


def plate(width: float, depth: float, corner: float) -> Shape:
    """A flat rectangle with rounded corners."""
    return _convex(_outline(width, depth, corner, 0, 6))


def ring(inner: float, outer: float, sides: int = 40) -> Shape:
    return lathe([(outer, 0), (inner, 0)], sides)


def disc(radius: float, sides: int = 40) -> Shape:
    return _convex(_circle(_around(sides)) * radius)


def card(width: float, depth: float) -> Shape:
    """A flat rectangle that shows a whole texture, upright for the viewer."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    return polygon((corners - 0.5) * (width, -depth)).textured(corners)


def star(radius: float) -> Shape:
    angles = np.pi / 2 + np.arange(11) * np.pi / 5
    reach = np.where(np.arange(11) % 2, 0.45, 1)[:, None] * radius
    return polygon([(0, 0), *(_circle(angles)[:, ::2] * reach)])


def chevron(size: float) -> Shape:
    """An arrowhead that points to the right."""
    outline = [(0.5, 0), (-0.05, -0.6), (-0.5, -0.6), (0.05, 0), (-0.5, 0.6), (-0.05, 0.6)]
    return polygon(np.array(outline) * size)
