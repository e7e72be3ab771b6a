"""The Ludo Wheel surface: a ring and a cross of cream tiles, the goal and six pads."""

from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.boards.dragon_wheel.figures import GOLD, pad_colour, pawn
from dragonwidgets.boards.dragon_wheel.furniture import TILE_TOP
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.script import Vector
from dragonwidgets.scene.shape import Shape, merge
from dragonwidgets.scene.solids import chevron, disc, lathe, ring, slab, star

GOAL_TOP = 0.3

PITCH = 1.09
_PAD_TOP = 0.36
_PAWN_SIZE = 1.08
_PADS = [(0, -3.9), (3.82, -3.82), (-3.82, 3.82), (3.82, 3.82), (-3.82, -3.82), (0, 3.9)]
_PAD_SPOTS = [(-0.54, -0.42), (0.54, -0.42), (-0.54, 0.84), (0.54, 0.84)]
_PURPLE = "#5a1fa0"


def cell_top(cell: int) -> Vector:
    column, row = GAMES["ludo-wheel"].paths[0][cell]
    return ((column - 6) * PITCH, TILE_TOP, (row - 6) * PITCH)


def _place(side: int, token: int, progress: int) -> Vector:
    if progress != YARD:
        return cell_top(progress)
    (x, z), (right, down) = _PADS[side], _PAD_SPOTS[token]
    return (x + right, _PAD_TOP, z + down)


def pieces(rules: Rules) -> Pieces:
    def place(player: int, token: int, progress: int) -> Vector:
        return _place(rules.sides[player], token, progress)

    return Pieces(place, PITCH, hop=0.55, hop_seconds=0.17, size=_PAWN_SIZE)


def _tiles() -> list[Shape]:
    tile = slab(PITCH - 0.07, PITCH - 0.07, TILE_TOP, 0.13, 0.05)
    marked = {GAMES["ludo-wheel"].paths[0][0]: GOLD, GAMES["ludo-wheel"].paths[0][-1]: _PURPLE}
    tiles = []
    for x in range(-6, 7):
        for z in range(-6, 7):
            on_route = max(abs(x), abs(z)) == 6
            if on_route or min(abs(x), abs(z)) <= 1:
                creams = ("#fff3d2", "#eccb86") if on_route else ("#ecd6a8", "#d8b87e")
                colour = marked.get((x + 6, z + 6), creams[(x + z) % 2])
                tiles.append(tile.at(x * PITCH, 0, z * PITCH).painted(colour))
    return tiles


def _markings(rules: Rules) -> list[Shape]:
    """The entry cell, the way round, the last cell and any safe stars."""
    marks = []
    for progress in range(rules.last + 1):
        x, y, z = cell_top(progress)
        if progress == rules.last:
            mark = merge([ring(0.27, 0.36), disc(0.14)]).painted(GOLD)
        elif progress == 0:
            arrows = [chevron(0.46).at(shift, 0, 0) for shift in (-0.16, 0.18)]
            mark = merge(arrows).painted("#5c1c08")
        elif progress in rules.safe:
            mark = star(0.4).painted("#d98a1c")
        elif progress % 2 == 0:
            mark = chevron(0.3).aimed((x, y, z), cell_top(progress + 1)).painted("#b98440")
        else:
            continue
        marks.append(mark.at(x, y + 0.012, z))
    return marks


def _hexagon(radius: float, top: float, colour: str) -> Shape:
    # Doubling a row of the profile keeps the edge between its faces sharp.
    profile = [(radius, 0), (radius, top - 0.07), (radius - 0.08, top), (radius - 0.08, top)]
    return lathe([*profile, (0, top)], 6).painted(colour)


def _pads(rules: Rules) -> list[Shape]:
    parts = []
    for index, (side, (x, z)) in enumerate(zip(GAMES["ludo-wheel"].sides, _PADS, strict=True)):
        pad = [
            _hexagon(1.76, _PAD_TOP - 0.08, "#e0a338"),
            _hexagon(1.67, _PAD_TOP - 0.01, side.colour),
            _hexagon(1.48, _PAD_TOP, pad_colour(side.colour)),
        ]
        parts.append(merge(pad).at(x, 0, z))
        # The pawns that no rule ever moves are part of the scenery.
        if index in rules.sides:
            spare = pawn(side.colour).scaled(_PAWN_SIZE)
            parts += [spare.at(*_place(index, token, YARD)) for token in range(rules.tokens, 4)]
    return parts


def surface(rules: Rules) -> Shape:
    side = 3 * PITCH - 0.07
    goal = [
        slab(side, side, GOAL_TOP - 0.04, 0.26, 0.06, 3).painted("#e0a338"),
        slab(side - 0.22, side - 0.22, GOAL_TOP, 0.18, 0.04, 3).painted(_PURPLE),
    ]
    return merge([*_tiles(), *_markings(rules), *_pads(rules), *goal])
