"""The Snakes & Ladders surface: a hundred numbered tiles, and the dock where pawns wait."""

import numpy as np

from dragonwidgets.boards.common.jumps import (
    LADDER_HEIGHT,
    SNAKE_HEIGHT,
    ladder,
    snake,
    spine,
)
from dragonwidgets.boards.common.numbers import write_numbers
from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.boards.dragon_wheel.figures import pad_colour
from dragonwidgets.boards.dragon_wheel.furniture import TABLE_TOP, TILE_TOP, WIDTH
from dragonwidgets.engine.drawing.brush import Brush
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import drawn_jumps, sides_of
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.script import Vector
from dragonwidgets.scene.shape import Floats, Shape, merge, unit
from dragonwidgets.scene.solids import card, disc, puck, slab

DOCK_EDGE = WIDTH / 2 + 1.45

PITCH = 1.43
_PALETTE = ("#35c4ec", "#ffc83a", "#ff66a6", "#9f70f5")
_DOCK_TOP = -0.05
_FOOTING = 0.7  # how near a figure may pass before a pawn would sink into it
_SHEET_PIXELS = 1024  # three.js wants a power of two
_IN_THE_DIES_SHADOW = (44, 45, 46, 54, 55)  # as progress
_REACH = 6.85  # a snake's spine stays this near the centre, clear of the rails


def cell_top(cell: int) -> Vector:
    column, row = GAMES["snakes-and-ladders"].paths[0][cell]
    return ((column - 4.5) * PITCH, TILE_TOP, (row - 4.5) * PITCH)


def _berth(player: int) -> Vector:
    return (-6.75 + player * 1.2, _DOCK_TOP, WIDTH / 2 + 0.85)


def _spine(start: int, end: int) -> Floats:
    return spine(cell_top(start), cell_top(end), winding=end < start, reach=_REACH)


def _jump_path(start: int, end: int) -> list[Vector]:
    return [
        (round(x, 2), y + SNAKE_HEIGHT, round(z, 2))
        for x, y, z in _spine(start, end)[2:-2:3].tolist()
    ]


def _drawn(rules: Rules) -> list[tuple[int, int]]:
    """The jumps as progress."""
    return [(start - 1, end - 1) for start, end in drawn_jumps(rules)]


def pieces(rules: Rules) -> Pieces:
    """A pawn stands on top of any snake or ladder that crosses its square."""
    tops = np.array([cell_top(cell) for cell in range(rules.last + 1)])
    for start, end in _drawn(rules):
        gaps = np.linalg.norm(tops[:, None, ::2] - _spine(start, end)[:, ::2], axis=2)
        crossed = gaps.min(axis=1) < _FOOTING
        height = TILE_TOP + (LADDER_HEIGHT if end > start else SNAKE_HEIGHT)
        tops[crossed, 1] = np.maximum(tops[crossed, 1], height)
    stands = [(x, y, z) for x, y, z in tops.tolist()]

    def place(player: int, token: int, progress: int) -> Vector:
        return _berth(player) if progress == YARD else stands[progress]

    return Pieces(place, PITCH * 0.85, hop=0.6, hop_seconds=0.17, size=1.25, jump_path=_jump_path)


def _dock(rules: Rules) -> list[Shape]:
    width = rules.players * 1.2 + 0.3
    height = _DOCK_TOP - TABLE_TOP
    deck = [
        slab(width + 0.14, 1.74, height - 0.1, 0.36, 0.06, 3).painted("#d9982f"),
        slab(width, 1.6, height - 0.04, 0.3, 0.04, 3).painted("#4a1a6e"),
    ]
    parts = [merge(deck).at(-7.5 + width / 2, TABLE_TOP, DOCK_EDGE - 0.72)]
    for player, side in enumerate(sides_of(rules)):
        rim = puck(0.56, 0.05, 0.03, 24).at(0, -0.06, 0).painted(side.colour)
        inlay = disc(0.44, 24).painted(pad_colour(side.colour))
        parts.append(merge([rim, inlay]).at(*_berth(player)))
    return parts


def surface(rules: Rules) -> Shape:
    tile = slab(PITCH - 0.06, PITCH - 0.06, TILE_TOP, 0.13, 0.05)
    parts = _dock(rules)
    for progress, (column, row) in enumerate(GAMES["snakes-and-ladders"].paths[0]):
        x, _, z = cell_top(progress)
        parts.append(tile.at(x, 0, z).painted(_PALETTE[(column + 2 * row) % 4]))
    for index, (start, end) in enumerate(_drawn(rules)):
        # Each lies a hair above the last, so that crossings do not flicker.
        figure = (ladder if end > start else snake)(_spine(start, end))
        parts.append(figure.at(0, index % 7 * 0.008, 0))
    return merge(parts)


def number_sheet() -> Shape:
    return card(10 * PITCH, 10 * PITCH).at(0, TILE_TOP + 0.01, 0)


def numbers(rules: Rules) -> str:
    """Each square's number, in the corner that the snakes, ladders and die leave clearest."""
    spines = [_spine(start, end)[:, ::2] / PITCH for start, end in _drawn(rules)]
    tips = [line[:1] + unit(line[:1] - line[2:3]) * 0.25 for line in spines]
    under_die = [(x, z) for x in (-0.4, 0, 0.4) for z in (-0.2, 0.2)]
    squares = np.array(GAMES["snakes-and-ladders"].paths[0]) - 4.5
    brush = Brush()
    write_numbers(brush, squares, [*spines, *tips, np.array(under_die)], _IN_THE_DIES_SHADOW)
    return brush.sheet(10, 10, (_SHEET_PIXELS, _SHEET_PIXELS))
