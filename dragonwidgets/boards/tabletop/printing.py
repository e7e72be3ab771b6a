"""All that is printed on a board, as one picture, and its numbers as another."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import atan2, pi
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from dragonwidgets.boards.common.numbers import write_numbers
from dragonwidgets.boards.tabletop import inlay
from dragonwidgets.boards.tabletop.brush import Brush, polar
from dragonwidgets.boards.tabletop.layout import JUMP_SCALE, MARGIN, Layout
from dragonwidgets.engine.yards import Box, Point, Spot
from dragonwidgets.scene.shape import blend

FIELDS = {"plain": "#14525c", "painted": "#2b2b33", "inlaid": "#3a1b17"}

_CREAM, _WHITE, _GOLD, _INK = "#fff3d6", "#fffdf6", "#ffc21f", "#3a2c1c"
_CANDY = ("#6fd6f5", "#ffd65c", "#ff93bf", "#b99afa", "#8fe59a")
_MOST_PIXELS = 2048


class Tile(NamedTuple):
    fill: str
    headings: tuple[float, ...] = ()  # in which tokens leave it
    start: bool = False
    safe: bool = False
    again: bool = False
    goal: bool = False
    pattern: int = 0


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
    painted, middle = spec.look == "painted", layout.box.centre[1]

    def fill(point: Point) -> str:
        own = starters[point] if len(starters[point]) == 1 else owners[point]
        if point in goals:
            return _GOLD
        if spec.numbered:
            return _CANDY[(point[0] + 2 * point[1]) % len(_CANDY)]
        if len(own) > 1:
            return _WHITE if painted else _CREAM
        return blend(min(own), "#ffffff", 0 if painted or starters[point] else 0.5)

    return {
        point: Tile(
            fill(point),
            () if spec.numbered else tuple(sorted(headings[point])),
            bool(starters[point]),
            point in safe,
            point in spec.again,
            point in goals and not headings[point],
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


def _tile(pixels: int, tile: Tile, look: str) -> Image.Image:
    brush = Brush(pixels)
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
        (inlay.rosette if tile.again or tile.safe else inlay.PATTERNS[tile.pattern])(brush)
        for heading in tile.headings:
            inlay.pointer(brush, heading)
    return brush.done()


def _yard(pixels: int, layout: Layout, side: int) -> Image.Image:
    spec, box = layout.rules.spec, layout.yards[side]
    colour, brush = spec.sides[side].colour, Brush(pixels, box.width, box.height)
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


def _hub(pixels: int, layout: Layout, hub: Point) -> Image.Image:
    brush, spec = Brush(pixels, 3, 3), layout.rules.spec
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
        self._pixels = max(6, min(150, int(_MOST_PIXELS / max(self.size))))

    def surface(self) -> Image.Image:
        layout, look, pixels = self._layout, self._layout.rules.spec.look, self._pixels
        sheet = Image.new("RGB", self._whole(), FIELDS[look])
        if look == "plain":
            self._ribbons(sheet)
        for box, picture in self._pictures(look, pixels):
            sheet.paste(picture, self._corner((box.x - 0.5, box.y - 0.5)), picture)
        if hub := layout.hub:
            picture = _hub(pixels, layout, hub)
            sheet.paste(picture, self._corner((hub[0] - 1.5, hub[1] - 1.5)), picture)
        return _power_of_two(sheet)

    def numbers(self) -> Image.Image:
        layout = self._layout
        squares = np.array([layout.at(point)[::2] for point in layout.rules.spec.paths[0]])
        figures = [layout.spine(*jump)[:, ::2] * JUMP_SCALE for jump in layout.jumps]
        printed, path = tiles(layout), layout.rules.spec.paths[0]
        marked = [n for n, at in enumerate(path) if printed[at].again or printed[at].safe]
        sheet = write_numbers(
            squares, figures, self.size, self._pixels, [*marked, len(squares) - 1]
        )
        # Sixteen shades look the same, and make a picture of half the size.
        return _power_of_two(sheet).point(lambda shade: round(shade / 17) * 17)

    def _pictures(self, look: str, pixels: int) -> Iterator[tuple[Box, Image.Image]]:
        layout, painted = self._layout, dict[Tile, Image.Image]()
        for side in layout.sides:
            yield layout.yards[side], _yard(pixels, layout, side)
        for point, tile in tiles(layout).items():
            if not (tile.goal and layout.hub):
                painted[tile] = painted.get(tile) or _tile(pixels, tile, look)
                yield Box(*point, 1, 1), painted[tile]

    def _ribbons(self, sheet: Image.Image) -> None:
        """They string the cells together, which shows the way across a diagonal or a gap."""
        pen = ImageDraw.Draw(sheet)
        for path in {self._layout.rules.spec.paths[side] for side in self._layout.sides}:
            pen.line([*map(self._corner, path)], "#d9b25c", max(1, round(self._pixels * 0.22)))

    def _whole(self) -> tuple[int, int]:
        return round(self.size[0] * self._pixels), round(self.size[1] * self._pixels)

    def _corner(self, spot: Spot) -> tuple[int, int]:
        box = self._layout.box
        x, y = spot[0] - box.x + 0.5 + MARGIN, spot[1] - box.y + 0.5 + MARGIN
        return round(x * self._pixels), round(y * self._pixels)


def _power_of_two(sheet: Image.Image) -> Image.Image:
    """three.js wants that of a texture's sides."""
    width, height = (
        min(_MOST_PIXELS, 1 << (round(side * 0.8) - 1).bit_length()) for side in sheet.size
    )
    return sheet.resize((width, height), Image.Resampling.BILINEAR)
