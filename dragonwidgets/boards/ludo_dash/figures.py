"""The shapes of Ludo Dash: its platform, board, markers and tokens."""

from dataclasses import replace
from itertools import product

import numpy as np

from dragonwidgets.boards.ludo_dash.layout import (
    BASE_DEPTH,
    GOAL_TOP,
    HALF_BASE,
    PLATE_TOP,
    TILE_TOP,
    YARDS,
    cell_top,
)
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.shape import Shape, blend, merge
from dragonwidgets.scene.solids import (
    chevron,
    lathe,
    puck,
    ring,
    slab,
    sphere,
    star,
    torus,
)

GOLD = "#ffc93c"

_FLOOR = -BASE_DEPTH - 0.3
_PLATFORM = 6.3
# Deeper than the tokens, and with little blue, since the tiles show through.
_PLATE_TINTS = ("#cc2430", "#109840", "#dc9400", "#1c68d8")


def platform() -> Shape:
    """It has no middle, which the board would hide."""
    radii = [_PLATFORM, _PLATFORM, _PLATFORM - 0.08, *np.linspace(_PLATFORM - 0.1, 3.4, 9), 2.8]
    heights = [-0.4, -0.08, *[0] * (len(radii) - 2)]
    top = lathe(list(zip(radii, heights, strict=True)), 80).painted("#0c1734")
    distance = np.hypot(top.points[:, 0], top.points[:, 2])
    top = top.shaded("#17295a", (_PLATFORM - distance) / 2.2)
    # Blurred enough to suit the board however it is turned.
    return top.shadowed("#030614", (0.3, 0.15), HALF_BASE + 0.1, blur=1.1).at(0, _FLOOR, 0)


def aura(radius: float, width: float, colour: str, sides: int = 32) -> Shape:
    """A ring of light that fades to both sides."""
    # Colours are blended as linear light, so the last step to black must be a faint one.
    offsets = np.array([1, 0.7, 0.42, 0.18, 0, -0.18, -0.42, -0.7, -1])
    band = lathe([(radius + width * offset, 0) for offset in offsets], sides).painted(colour)
    return band.shaded("#000000", np.repeat(1 - (1 - np.abs(offsets)) ** 2.6, sides))


def board(rules: Rules) -> Shape:
    width = 2 * HALF_BASE
    parts = [
        slab(width, width, BASE_DEPTH - 0.04, 0.5, 0.14, 4)
        .at(0, -BASE_DEPTH, 0)
        .painted("#1b3474"),
        slab(7.2, 7.2, 0.05, 0.26, 0.02).at(0, -0.05, 0).painted("#0a1536"),
        puck(0.74, GOAL_TOP - 0.1, 0.05).painted("#16295e"),
        puck(0.62, GOAL_TOP, 0.05).painted("#0b1638"),
    ]
    tile = slab(0.94, 0.94, TILE_TOP, 0.17, 0.06, 3)
    for column, row in product(range(-3, 4), repeat=2):
        on_track = max(abs(column), abs(row)) == 3
        blues = ("#3360c0", "#21438e") if on_track else ("#1c3676", "#13265a")
        parts.append(tile.at(column, 0, row).painted(blues[(column + row) % 2]))
    starts = rules.starts
    for cell in range(rules.ring):
        x, y, z = cell_top(cell)
        arrow = chevron(0.24).aimed((x, y, z), cell_top((cell + 1) % rules.ring))
        if cell in starts:
            colour = sides_of(rules)[starts.index(cell)].colour
            ink = blend(colour, "#060b1c", 0.7)
            mark = merge(
                [puck(0.29, 0.02, 0.01).painted(colour), arrow.at(0, 0.03, 0).painted(ink)]
            )
        else:
            mark = star(0.33).painted("#f4f8ff") if cell in rules.safe else arrow.painted("#7ea4ea")
        parts.append(mark.at(x, y + 0.006, z))
    return merge(parts)


def yard_plates() -> Shape:
    plate = slab(1.86, 1.86, PLATE_TOP - TILE_TOP, 0.3, 0.03, 4)
    return merge(
        plate.at(x, TILE_TOP, z).painted(tint)
        for tint, (x, z) in zip(_PLATE_TINTS, YARDS, strict=True)
    )


def _outline(half: float, corner: float) -> Shape:
    """A thin line round a square with rounded corners."""
    band = ring(corner - 0.045, corner, 32).turned("y", 180 / 32)
    return replace(band, points=band.points + np.sign(band.points) * (half - corner))


def lights(rules: Rules) -> Shape:
    """All that glows and never moves."""
    parts = [aura(0.76, 0.66, "#c8860e", 40).at(0, PLATE_TOP + 0.02, 0)]
    parts.append(aura(0.2, 0.19, "#6a4408").at(0, GOAL_TOP + 0.005, 0))
    for player, side in enumerate(sides_of(rules)):
        x, y, z = cell_top(rules.starts[player])
        dim = blend(side.colour, "#000000", 0.42)
        rim = merge([aura(0.39, 0.17, dim), ring(0.37, 0.41).painted(dim)])
        parts.append(rim.at(x, y + 0.012, z))
        x, z = YARDS[rules.sides[player]]
        parts.append(_outline(0.93, 0.3).painted(dim).at(x, PLATE_TOP + 0.005, z))
        if rules.tokens == 1:
            parts.append(aura(0.62, 0.09, dim).at(x, PLATE_TOP + 0.01, z))
    return merge(parts)


def platform_light() -> Shape:
    return aura(_PLATFORM - 0.12, 0.5, "#1c449c", 96).at(0, _FLOOR + 0.02, 0)


def goal_ring() -> Shape:
    return torus(0.64, 0.055).painted(GOLD)


def gem() -> Shape:
    """An octahedron, each of whose facets catches the light by itself."""
    upper = Shape.of([(0.29, 0, 0), (0, 0.4, 0), (0, 0, 0.29)], [(0, 1, 2)])
    facets = [
        upper.turned("y", 90 * turn + 20).painted(("#fff0a8", "#e8940c")[turn % 2])
        for turn in range(4)
    ]
    return merge([*facets, merge(facets).scaled(1, -1, 1)])


def token(colour: str) -> Shape:
    body = [(0.25, 0.13), (0.205, 0.2), (0.17, 0.42), (0.175, 0.54), (0.21, 0.6), (0.2, 0.66)]
    # The studs let a round token be seen to turn.
    stud = sphere(0.036, 6).at(0.265, 0.14, 0).painted("#ffffff")
    return merge(
        [
            puck(0.32, 0.14, 0.05, 24).painted(colour),
            lathe([*body, (0.14, 0.7), (0, 0.71)], 20).painted(colour),
            sphere(0.135, 14).at(0, 0.79, 0).painted("#ffffff"),
            torus(0.345, 0.026, 28).at(0, 0.04, 0).painted("#e6eeff"),
            *(stud.turned("y", turn) for turn in range(0, 360, 120)),
        ]
    )
