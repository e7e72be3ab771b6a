"""The table and the wooden board that both games are played on."""

import numpy as np

from dragonwidgets.boards.common.wood import grained, plank
from dragonwidgets.boards.dragon_wheel.figures import GOLD
from dragonwidgets.scene.shape import Shape, merge
from dragonwidgets.scene.solids import lathe, puck, slab, sphere

WIDTH = 15.6
TILE_TOP = 0.13
RAIL_TOP = 0.46
TABLE_TOP = -0.8

_RAIL = 0.6
_RAIL_CENTRE = (WIDTH - _RAIL) / 2


def table() -> Shape:
    """A round plum table, with a pool of light, a line of inlay and the board's soft shadow."""
    # It has no middle, which the board would hide.
    radii = [16, 15.9, 15.6, 15.06, 15.04, 14.96, 14.94, *np.linspace(13.5, 7.5, 9)]
    heights = [-0.7, -0.2, *[0] * (len(radii) - 2)]
    top = lathe(list(zip(radii, heights, strict=True)), 96).painted("#2c1134")
    distance = np.hypot(top.points[:, 0], top.points[:, 2])
    top = top.shaded("#4a1e50", (15 - distance) / 8).shaded("#6a4438", abs(distance - 15) < 0.05)
    return top.shadowed("#100416", (0.7, 0.55), WIDTH / 2, blur=1.3).at(0, TABLE_TOP, 0)


def _glowing_layer() -> Shape:
    """The floor inside the rails, which glows like embers towards its edge."""
    halves = np.array([7.3, 6.9, 5.9, 5.2, 0])
    floor = lathe([(half * 2**0.5, 0.004) for half in halves], 4).turned("y", 45)
    floor = floor.painted("#661c16").shaded("#ff5424", np.repeat([1, 0.9, 0.42, 0.08, 0], 4))
    return grained(floor)


def woodwork() -> Shape:
    rail = plank(WIDTH - 0.3, _RAIL, RAIL_TOP + 0.2, "#964322", 0.14).at(0, -0.2, _RAIL_CENTRE)
    return merge(
        [
            plank(WIDTH + 0.24, WIDTH + 0.24, 0.62, "#561e16", 0.14).at(0, TABLE_TOP, 0),
            _glowing_layer(),
            *(rail.turned("y", turn) for turn in range(0, 360, 90)),
        ]
    )


def brasswork() -> Shape:
    """A cap with a jewel on each corner of the rails."""
    cap = merge(
        [
            slab(0.86, 0.86, RAIL_TOP + 0.26, 0.2, 0.1, 3).at(0, -0.2, 0).painted("#d9982f"),
            puck(0.27, 0.05, 0.03, 16).at(0, RAIL_TOP + 0.06, 0).painted(GOLD),
            sphere(0.19, 12).scaled(1, 0.7, 1).at(0, RAIL_TOP + 0.11, 0).painted("#8a2fd0"),
        ]
    ).at(_RAIL_CENTRE - 0.02, 0, _RAIL_CENTRE - 0.02)
    return merge(cap.turned("y", turn) for turn in range(0, 360, 90))
