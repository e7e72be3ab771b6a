"""The dragon pawn and the dragon die's wings."""

from dataclasses import replace
from functools import cache

import numpy as np

from dragonwidgets.scene.shape import Shape, blend, merge
from dragonwidgets.scene.solids import lathe, polygon, puck, sphere, tube

GOLD = "#ffc247"
_HORN = "#ffe9a8"

# From almost straight above, an upright pawn is a blob. Leaning it back shows its face.
_LEAN = np.array([[1, 0, 0], [0, 1, 0], [0, -0.3, 1]])


def _wing(skin: str, bone: str) -> Shape:
    """A scalloped wing of span one, reaching to the right from the origin."""
    wrist = (0.42, -0.42)
    edge = [(1.0, -0.3), (0.8, -0.12), (0.82, 0.14), (0.58, 0.1), (0.46, 0.34), (0.26, 0.16)]
    membrane = polygon([wrist, *edge, (0, 0.24), (0, -0.08)]).painted(skin)
    underside = membrane.scaled(1, -1, 1).at(0, -0.01, 0)
    bones = [
        tube([(wrist[0], 0.01, wrist[1]), (x, 0.01, z)], (0.05, tip), 5).painted(bone)
        for x, z, tip in [(0, -0.08, 0.06), *((x, z, 0.012) for x, z in edge[::2])]
    ]
    return merge([membrane, underside, *bones])


@cache
def _pawn_parts() -> tuple[Shape, Shape]:
    """The part in the player's colour, as shades of grey, and the part that never changes."""
    horn = tube(
        [(0.1, 1.0, 0.02), (0.19, 1.14, -0.02), (0.23, 1.27, -0.07), (0.2, 1.4, -0.12)],
        (0.078, 0.066, 0.042, 0.004),
        7,
    )
    coloured = [
        # The dark foot sets a pawn off from a tile of its own colour.
        puck(0.39, 0.12, 0.04, 20).painted("#a0a0a0"),
        lathe([(0.29, 0.12), (0.25, 0.22), (0.17, 0.5), (0.125, 0.74)], 14),
        sphere(0.25, 14).at(0, 0.88, 0.03),
        sphere(0.15, 10).scaled(1.05, 0.75, 1.2).at(0, 0.83, 0.25),
        _wing("#c4c4c4", "#ffffff").scaled(0.42).turned("z", 24).at(0.12, 0.5, -0.04).mirrored(),
    ]
    fixed = [
        horn.painted(_HORN),
        sphere(0.066, 8).at(0.108, 1.01, 0.185).painted("#ffffff"),
        sphere(0.038, 6).at(0.108, 1.04, 0.222).painted("#1c0d24"),
    ]
    return merge(coloured).mapped(_LEAN), merge(fixed).mirrored().mapped(_LEAN)


def pawn(colour: str) -> Shape:
    body, trim = _pawn_parts()
    return merge([replace(body, colours=body.colours * body.painted(colour).colours), trim])


def pad_colour(colour: str) -> str:
    """Where a pawn of this colour waits: dark enough for it to stand out."""
    return blend(colour, "#1c0624", 0.8)


def die_wings(die_size: float) -> Shape:
    wing = _wing("#e8960f", "#8a3c08").scaled(die_size * 0.95)
    wing = wing.shaded(GOLD, np.abs(wing.points[:, 0]) / die_size - 0.4)
    return wing.turned("z", 8).at(die_size * 0.47, 0, 0).mirrored()
