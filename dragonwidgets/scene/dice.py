"""A die with real pips, and the turn that brings each face to the top."""

from math import cos, radians, sin
from typing import Literal

from dragonwidgets.scene.shape import Shape, merge
from dragonwidgets.scene.solids import lathe, rounded_cube

_DIAGONAL = [(-1, -1), (1, 1)]
_CORNERS = [*_DIAGONAL, (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _DIAGONAL,
    3: [*_DIAGONAL, (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}

# The turn that takes the top of the cube to each face. Opposite faces add up to seven.
_TURNS: dict[int, tuple[Literal["x", "z"], float]] = {
    1: ("x", 0),
    2: ("x", 90),
    3: ("z", -90),
    4: ("z", 90),
    5: ("x", -90),
    6: ("x", 180),
}


def die(size: float, body: str, pips: str) -> Shape:
    """A die about the origin, showing a one."""
    pip = lathe([(0.095, 0.499), (0.085, 0.504), (0, 0.505)], 14).painted(pips)
    parts = [rounded_cube(1, 0.15).painted(body)]
    for face, spots in _PIPS.items():
        mark = pip.scaled(1.5, 1, 1.5) if face == 1 else pip
        parts += [mark.at(x * 0.225, 0, z * 0.225).turned(*_TURNS[face]) for x, z in spots]
    return merge(parts).scaled(size)


def showing(face: int) -> tuple[float, float, float, float]:
    """The quaternion that turns this face up."""
    axis, degrees = _TURNS[face]
    half = radians(-degrees) / 2
    return (sin(half), 0, 0, cos(half)) if axis == "x" else (0, 0, sin(half), cos(half))
