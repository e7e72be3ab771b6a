"""The shapes of Ludo Dash: its platform, board, markers and tokens."""

from dataclasses import replace
from itertools import product
from math import atan2, degrees

import numpy as np

from dragonwidgets.boards.ludo_dash.layout import (
    BASE_DEPTH,
    GOAL_TOP,
    HALF_BASE,
    HOMES,
    PLATE_TOP,
    TILE_TOP,
    cell_top,
)
from dragonwidgets.engine.games import LUDO_DASH
from dragonwidgets.engine.rules import Rules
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


def platform() -> Shape:
    radii = [_PLATFORM, _PLATFORM, _PLATFORM - 0.08, _PLATFORM - 0.1, 5.4, 4.2, 0]
    top = lathe(list(zip(radii, [-0.4, -0.08, 0, 0, 0, 0, 0], strict=True)), 80).painted("#0e1a3a")
    distance = np.hypot(top.points[:, 0], top.points[:, 2])
    return top.shaded("#17295a", (_PLATFORM - distance) / 2.2).at(0, _FLOOR, 0)


def aura(radius: float, width: float, colour: str) -> Shape:
    """A ring of light that fades to both sides."""
    offsets = np.array([1, 0.45, 0.14, 0, -0.14, -0.45, -1])
    band = lathe([(radius + width * offset, 0) for offset in offsets], 64).painted(colour)
    return band.shaded("#000000", np.repeat(np.abs(offsets) ** 0.45, 64))


def board(rules: Rules) -> Shape:
    width = 2 * HALF_BASE
    parts = [
        slab(width, width, BASE_DEPTH - 0.04, 0.5, 0.14, 4)
        .at(0, -BASE_DEPTH, 0)
        .painted("#1b3474"),
        # Shadows are cast by the faces that look away from the light, so it needs an underside.
        slab(width, width, 0.01, 0.5, 0.001, 4)
        .scaled(1, -1, 1)
        .at(0, -BASE_DEPTH, 0)
        .painted("#0a1536"),
        slab(7.2, 7.2, 0.05, 0.26, 0.02).at(0, -0.05, 0).painted("#0a1536"),
        puck(0.74, GOAL_TOP - 0.1, 0.05).painted("#16295e"),
        puck(0.62, GOAL_TOP, 0.05).painted("#0b1638"),
    ]
    tile = slab(0.94, 0.94, TILE_TOP, 0.17, 0.06, 3)
    for column, row in product(range(-3, 4), repeat=2):
        on_track = max(abs(column), abs(row)) == 3
        blues = ("#3360c0", "#21438e") if on_track else ("#1c3676", "#13265a")
        parts.append(tile.at(column, 0, row).painted(blues[(column + row) % 2]))
    starts = rules.route.starts[: rules.players]
    for cell in range(rules.route.ring):
        (x, y, z), (next_x, _, next_z) = cell_top(cell), cell_top((cell + 1) % rules.route.ring)
        arrow = chevron(0.24).turned("y", degrees(atan2(z - next_z, next_x - x)))
        if cell in starts:
            colour = LUDO_DASH.sides[starts.index(cell)].colour
            ink = blend(colour, "#060b1c", 0.7)
            mark = merge(
                [puck(0.29, 0.02, 0.01).painted(colour), arrow.at(0, 0.03, 0).painted(ink)]
            )
        else:
            mark = star(0.33).painted("#f4f8ff") if cell in rules.safe else arrow.painted("#7ea4ea")
        parts.append(mark.at(x, y + 0.006, z))
    return merge(parts)


def home_plates() -> Shape:
    plate = slab(1.86, 1.86, PLATE_TOP - TILE_TOP, 0.3, 0.03, 4)
    # Darker than the token that stands on it.
    return merge(
        plate.at(x, TILE_TOP, z).painted(blend(side.colour, "#000000", 0.2))
        for side, (x, z) in zip(LUDO_DASH.sides, HOMES, strict=True)
    )


def _outline(half: float, corner: float) -> Shape:
    """A thin line round a square with rounded corners."""
    band = ring(corner - 0.045, corner, 32).turned("y", 180 / 32)
    return replace(band, points=band.points + np.sign(band.points) * (half - corner))


def lights(rules: Rules) -> Shape:
    """All that glows and never moves."""
    parts = [aura(0.76, 0.5, "#b87a10").at(0, PLATE_TOP + 0.02, 0)]
    parts.append(aura(0.2, 0.19, "#6a4408").at(0, GOAL_TOP + 0.005, 0))
    for player, side in enumerate(LUDO_DASH.sides[: rules.players]):
        x, y, z = cell_top(rules.route.starts[player])
        dim = blend(side.colour, "#000000", 0.42)
        rim = merge([aura(0.39, 0.17, dim), ring(0.37, 0.41).painted(dim)])
        parts.append(rim.at(x, y + 0.012, z))
        x, z = HOMES[player]
        parts.append(_outline(0.93, 0.3).painted(dim).at(x, PLATE_TOP + 0.005, z))
        if rules.tokens == 1:
            parts.append(aura(0.62, 0.09, dim).at(x, PLATE_TOP + 0.01, z))
    return merge(parts)


def platform_light() -> Shape:
    return aura(_PLATFORM - 0.12, 0.4, "#1c449c").at(0, _FLOOR + 0.02, 0)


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
