"""All that is printed on a board, as one picture, and its numbers and words as another."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from math import atan2, pi
from typing import NamedTuple

import numpy as np

from dragonwidgets.boards.common.numbers import write_numbers
from dragonwidgets.boards.tabletop import inlay
from dragonwidgets.boards.tabletop.layout import JUMP_SCALE, MARGIN, Layout
from dragonwidgets.engine.drawing import squares
from dragonwidgets.engine.drawing.brush import Brush, polar
from dragonwidgets.engine.yards import Point
from dragonwidgets.markup import Markup
from dragonwidgets.scene.shape import blend

FIELDS = {"plain": "#14525c", "painted": "#2b2b33", "inlaid": "#2a1412", "storybook": "#3f9a4c"}

_CREAM, _WHITE, _GOLD, _INK = "#fff3d6", "#fffdf6", "#ffc21f", "#3a2c1c"
_CANDY = ("#6fd6f5", "#ffd65c", "#ff93bf", "#b99afa", "#8fe59a")
_PAGES = ("#fff6dc", "#ffe9b0")
_FLYING, _RESTING, _FALLING, _CROSSING = "#a5defa", "#ffc9b8", "#d9c4f5", "#c4eeb0"
_BOARD = "#f7dc8c"  # of a painted board whose cells leave room
_PIXELS_A_CELL = 105
_MOST_PIXELS = 2048


class Tile(NamedTuple):
    fill: str
    headings: tuple[float, ...] = ()  # in which tokens leave it
    start: bool = False
    safe: bool = False
    again: bool = False
    goal: bool = False
    berth: bool = False  # a goal cell, which holds one token
    pattern: int = 0


def _page_of(square: squares.Square) -> str:
    if square.jump is None:
        return _RESTING if square.miss else _WHITE
    return _FLYING if square.emoji == "🪿" else _CROSSING if square.again else _FALLING


def tiles(layout: Layout) -> dict[Point, Tile]:
    rules, spec = layout.rules, layout.rules.spec
    owners, starters, headings = defaultdict(set), defaultdict(set), defaultdict(set)
    for side in layout.sides:
        path, colour = spec.paths[side], spec.sides[side].colour
        starters[path[0]].add(colour)
        owners[path[-1]].add(colour)
        for here, (x, y) in pairwise(path):
            owners[here].add(colour)
            headings[here].add(round(atan2(y - here[1], x - here[0]), 2))
    goals = {spec.paths[side][-1] for side in layout.sides}
    safe = {spec.cells[cell] for cell in rules.safe}
    berths = {at for side in layout.sides for at in spec.paths[side][rules.goal :]}
    said = squares.inscribed(rules)
    painted, middle = spec.look == "painted", layout.box.centre[1]

    def fill(point: Point) -> str:
        own = starters[point] if len(starters[point]) == 1 else owners[point]
        if point in berths and (len(own) > 1 or not rules.goal_cells):
            return _GOLD
        if spec.look == "storybook" and point in said:
            return _page_of(said[point])
        if spec.numbered and spec.look == "storybook":
            return _PAGES[sum(point) % 2]
        if spec.numbered:
            candy = _CANDY[(point[0] + 2 * point[1]) % len(_CANDY)]
            return blend(candy, "#ffffff", 0.6 * (point in said))
        if len(own) > 1:
            return _WHITE if painted else _CREAM
        return blend(min(own), "#ffffff", 0 if painted or starters[point] else 0.5)

    return {
        point: Tile(fill(point))
        if point in said
        else Tile(
            fill(point),
            () if spec.numbered else tuple(sorted(headings[point])),
            bool(starters[point]),
            point in safe,
            point in spec.again,
            point in goals and not headings[point] and not rules.goal_cells,
            point in berths and bool(rules.goal_cells),
            round(point[0] + 3 * abs(point[1] - middle)) % 4 if spec.look == "inlaid" else 0,
        )
        for point in owners
    }


def _mark(brush: Brush, tile: Tile, painted: bool) -> None:
    dark = blend(tile.fill, _INK, 0.9)
    coloured = tile.fill not in (_WHITE, _CREAM) and (painted or tile.start) and tile.headings
    ink = "#ffffff" if coloured else dark
    if tile.goal:
        brush.disc(0.37, "#fff0a8")
        brush.line([(-0.13, 0.24), (-0.13, -0.24)], 0.05, "#7a4a10")
        brush.shape([(-0.11, -0.26), (0.26, -0.11), (-0.11, 0.05)], "#e0303c")
    elif tile.berth:
        brush.disc(0.37, _WHITE)
        brush.disc(0.3, blend(tile.fill, "#ffffff", 0.55))
    elif tile.again:
        brush.disc(0.39, "#0e8f7e")
        brush.round_arrow(0.24, "#ffffff")
        if tile.safe:
            brush.star(0.15, _GOLD, (0, 0.01))
    elif tile.safe:
        brush.star(0.4, ink if coloured else "#2c2a36" if painted else "#c98400")
        brush.star(0.29, tile.fill if painted else _GOLD)
        if tile.start and len(tile.headings) == 1:
            brush.chevron(tile.headings[0], 0.1, ink)
    elif tile.start and len(tile.headings) == 1:
        brush.arrow(tile.headings[0], ink)
    elif len(tile.headings) == 1:
        brush.chevron(tile.headings[0], 0.15, blend(tile.fill, ink, 0.6 if painted else 0.8))
    else:  # a fork: a small arrow at each way out
        for heading in tile.headings:
            tips = [polar(0.37, heading), polar(0.24, heading - 0.55), polar(0.24, heading + 0.55)]
            brush.shape(tips, blend(tile.fill, ink, 0.8))


@lru_cache(maxsize=256)
def _tile(tile: Tile, look: str) -> Markup:
    brush = Brush()
    if look != "inlaid":
        painted = look == "painted"
        brush.box(0.96, 0.96, 0.04 if painted else 0.12, tile.fill)
        _mark(brush, tile, painted)
    elif tile.goal:
        for radius, colour in ((0.44, "#b98a2e"), (0.4, "#24100e")):
            brush.disc(radius, colour)
        brush.line([(-0.1, 0.2), (-0.1, -0.2)], 0.04, "#d9ae52")
        brush.shape([(-0.1, -0.22), (0.22, -0.09), (-0.1, 0.04)], "#d9ae52")
    else:
        inlay.blank(brush)
        if tile.start and len(tile.headings) == 1:
            inlay.entrance(brush, tile.headings[0], tile.fill)
            return brush.done()
        if tile.headings:
            (inlay.rosette if tile.again or tile.safe else inlay.PATTERNS[tile.pattern])(brush)
        for heading in tile.headings:
            inlay.pointer(brush, heading)
    return brush.done()


def _yard(layout: Layout, side: int) -> Markup:
    spec, box = layout.rules.spec, layout.yards[side]
    colour, brush = spec.sides[side].colour, Brush()
    spots, pitch = box.spots(layout.rules.tokens)
    socket, inner = min(pitch, max(1.5, layout.span / 15)) * 0.42, blend(colour, "#000000", 0.45)
    if spec.look == "painted":
        brush.box(box.width - 0.04, box.height - 0.04, 0.04, colour)
        if min(box.width, box.height) > 3:
            brush.box(box.width - 1.8, box.height - 1.8, 0.4, _WHITE)
        inner = colour
    elif spec.look == "inlaid":
        brush.box(box.width - 0.06, box.height - 0.14, 0.42, blend(colour, "#24100e", 0.45))
        brush.box(box.width - 0.11, box.height - 0.19, 0.4, "#24100e")
        inner = "#170a09"
    else:
        brush.box(box.width - 0.08, box.height - 0.08, min(0.3, box.height / 4), colour)
    for x, y in spots:
        at = (x - box.centre[0], y - box.centre[1])
        brush.disc(socket * (0.85 if spec.look == "inlaid" else 0.92), inner, at)
        if spec.look == "painted":
            brush.disc(socket * 0.72, blend(colour, "#ffffff", 0.6), at)
    return brush.done()


def _hub(layout: Layout, hub: Point) -> Markup:
    brush, spec = Brush(), layout.rules.spec
    for path, side in zip(spec.paths, spec.sides, strict=True):
        way = atan2(path[-1][1] - hub[1], path[-1][0] - hub[0])
        nudged = polar(0.025, way)
        corners = [polar(2.06, way + turn, nudged) for turn in (-pi / 4, pi / 4)]
        brush.shape([nudged, *corners], side.colour)
    brush.disc(0.36, _WHITE)
    brush.star(0.29, _GOLD)
    return brush.done()


class Print:
    def __init__(self, layout: Layout) -> None:
        self._layout, box = layout, layout.box
        self.size = (box.width + 2 * MARGIN, box.height + 2 * MARGIN)

    def surface(self) -> str:
        self.paint_surface(brush := Brush())
        return self._sheet(brush)

    def lettering(self) -> str | None:
        """None if the board has neither numbers nor inscriptions."""
        self.paint_lettering(brush := Brush())
        return self._sheet(brush) if brush.done() else None

    def paint_surface(self, brush: Brush) -> None:
        layout, rules = self._layout, self._layout.rules
        look = rules.spec.look
        bare = look == "painted" and not rules.goal_cells
        brush.box(*self.size, 0, FIELDS[look] if bare or look != "painted" else _BOARD)
        # Ribbons string the cells together, which shows the way across a diagonal or a gap.
        for path in sorted({rules.spec.paths[side] for side in layout.sides}):
            if look == "plain":
                brush.line(map(layout.on_sheet, path), 0.22, "#d9b25c")
            elif look == "painted" and not bare:
                brush.line(map(layout.on_sheet, path), 1.1, FIELDS[look])
        for side in layout.sides:
            brush.paste(_yard(layout, side), layout.on_sheet(layout.yards[side].centre))
        for point, tile in tiles(layout).items():
            if not (tile.goal and layout.hub):
                brush.stamp(_tile(tile, look), layout.on_sheet(point))
        if hub := layout.hub:
            brush.paste(_hub(layout, hub), layout.on_sheet(hub))
        if look == "storybook" and (middle := squares.middle(rules)):
            brush.paste(squares.pond(middle), layout.on_sheet(middle.centre))

    def paint_lettering(self, brush: Brush) -> None:
        layout = self._layout
        said, path = squares.inscribed(layout.rules), layout.rules.spec.paths[0]
        for point, square in said.items():
            squares.inscribe(brush, square, layout.on_sheet(point))
        if layout.rules.spec.numbered:
            figures = [layout.spine(*jump)[:, ::2] * JUMP_SCALE for jump in layout.jumps]
            printed = tiles(layout)
            marks = (printed[at] for at in path)
            marked = {n for n, tile in enumerate(marks) if tile.again or tile.safe or tile.goal}
            inscribed = {n for n, at in enumerate(path) if at in said}
            write_numbers(
                brush, np.array([*map(layout.on_sheet, path)]), figures, marked, inscribed
            )

    def _sheet(self, brush: Brush) -> str:
        width, height = (
            min(_MOST_PIXELS, 1 << (round(side * _PIXELS_A_CELL) - 1).bit_length())
            for side in self.size
        )
        return brush.sheet(*self.size, (width, height))
