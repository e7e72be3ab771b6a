"""A board's cells, marks, snakes and ladders, drawn flat: what every picture of it begins with."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from math import atan2, degrees, hypot, pi, sin

from dragonwidgets.engine.drawing import squares
from dragonwidgets.engine.drawing.brush import UNITS, Brush, language_tag, polar
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.drawing.lettering import width_of
from dragonwidgets.engine.rules import BaseRules, drawn_jumps
from dragonwidgets.engine.yards import Box, Point, Spot
from dragonwidgets.markup import Markup, tag
from dragonwidgets.words import (
    _c,
    local,
)

CELL = 40  # units of the drawing
INK, EDGE = "#2c2a44", "#b9ae94"

_GOLD, _PAPER, _ARROW = "#f0c75a", "#fffdf8", "#8d8470"
_LINES = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}


def units(*cells: float) -> list[int]:
    return [round(length * CELL) for length in cells]


def rect(box: Box, **more: object) -> Markup:
    x, y, width, height = units(box.x - 0.46, box.y - 0.46, box.width - 0.08, box.height - 0.08)
    return tag("rect", x=x, y=y, width=width, height=height, **{"rx": 5} | more)


def text(spot: Spot, words: object, size: float | None = None, **more: object) -> Markup:
    x, y = units(*spot)
    return tag("text", words, x=x, y=y, dy=".35em", font_size=size and round(size * CELL), **more)


def _line(*spots: Spot) -> str:
    return "M" + "L".join("{} {}".format(*units(*spot)) for spot in spots)


def _jump(start: Spot, end: Spot, *, up: bool) -> Markup:
    (x, y), length = start, hypot(end[0] - start[0], end[1] - start[1])
    if up:
        rungs = (0.2 + step * 0.3 for step in range(round(length / 0.3)))
        parts = [_line((0, side), (length, side)) for side in (-0.14, 0.14)]
        parts += [_line((along, -0.14), (along, 0.14)) for along in rungs if along < length]
        figure = [tag("path", d="".join(parts), stroke="#a8682c", stroke_width=3)]
    else:
        waves = max(2, round(length / 1.2))
        shares = (step / (6 * waves) for step in range(6 * waves + 1))
        body = _line(*((share * length, 0.18 * sin(share * pi * waves)) for share in shares))
        head = tag("ellipse", rx=9, ry=7, fill="#067a6e")
        eyes = [
            tag("path", d="M-1-3h0M-1 3h0", stroke=ink, stroke_width=width)
            for ink, width in (("#fff", 4.5), (INK, 2))
        ]
        figure = [tag("path", d=body, stroke="#0aa896", stroke_width=7), head, *eyes]
    angle = degrees(atan2(end[1] - y, end[0] - x))
    return tag(
        "g", *figure, transform="translate({} {}) rotate({:.1f})".format(*units(x, y), angle)
    )


def brushed(brush: Brush) -> Markup:
    """Brings a brush's work to this drawing's units."""
    return brush.done() and tag("g", brush.done(), transform=f"scale({CELL / UNITS})")


def _arrows(rules: BaseRules, marked: Collection[Point]) -> Iterator[Markup]:
    """Draws the way on from each cell. At a fork, a way that one side takes has its colour."""
    ways: dict[Point, dict[float, list[str]]] = defaultdict(lambda: defaultdict(list))
    for side in rules.sides:
        for (x, y), (to_x, to_y) in pairwise(rules.spec.paths[side]):
            ways[x, y][atan2(to_y - y, to_x - x)].append(rules.spec.sides[side].colour)
    arrows, tips = [], defaultdict(list)
    for at, exits in ways.items():
        for way, (colour, *others) in exits.items():
            if len(exits) > 1:
                corners = ((0.23, way - 0.6), (0.42, way), (0.23, way + 0.6))
                tip = _line(*(polar(far, to, at) for far, to in corners))
                tips[_ARROW if others else colour].append(f"{tip}Z")
            elif at not in marked:
                corners = ((0.17, way - 2), (0.1, way), (0.17, way + 2))
                arrows.append(_line(*(polar(far, to, at) for far, to in corners)))
    yield tag("path", d="".join(arrows), stroke=_ARROW, stroke_width=2, **_LINES)
    yield from (tag("path", d="".join(d), fill=fill, stroke=_ARROW) for fill, d in tips.items())


def _inscriptions(rules: BaseRules, said: Mapping[Point, squares.Square]) -> Markup:
    """Draws what is written on the squares, with the walls and the middle of a spiral."""
    brush = Brush()
    if rules.spec.look == "storybook" and (box := squares.middle(rules)):
        brush.paste(squares.pond(box), box.centre)
    for wall in squares.walls(rules):
        brush.line(wall, 0.09, "#8a5a2c")
    for at, square in said.items():
        squares.inscribe(brush, square, at, numbered=rules.spec.numbered)
    return brushed(brush)


def yard(box: Box, colour: str, *, beside_a_track: bool) -> Markup:
    """Draws a yard. Beside a track it is round, since square ones would seem a further row."""
    (corner,) = units(min(box.width, box.height) * 0.46 if beside_a_track else 0.3)
    return rect(box, fill=colour, fill_opacity=0.35, stroke=EDGE, rx=corner)


def cells(rules: BaseRules, heat: Heat | None) -> Iterator[Markup]:
    """Draws all of the board but its yards."""
    spec = rules.spec
    paths = [spec.paths[side] for side in rules.sides]
    points = dict.fromkeys(point for path in paths for point in path)
    tints: dict[Point, set[str]] = defaultdict(set)
    for side, path in zip(rules.sides, paths, strict=True):
        for progress, point in enumerate(path[: rules.last + bool(rules.goal_cells)]):
            if progress == 0 or progress >= rules.goal or point not in spec.numbers:
                tints[point].add(spec.sides[side].colour)
    yield tag("g", *(rect(Box(*point, 1, 1)) for point in points), fill=_PAPER, stroke=EDGE)
    tinted = (rect(Box(*at, 1, 1), fill=min(own)) for at, own in tints.items() if len(own) == 1)
    yield tag("g", *tinted, opacity=0.35)
    goals = sorted({at for path in paths for at in path[rules.goal :]})
    gilded = {"fill": "none", "stroke": "#d9a520", "stroke_width": 4} if rules.goal_cells else {}
    yield from (rect(Box(*goal, 1, 1), **{"fill": _GOLD} | gilded) for goal in goals)
    if heat:
        warm = zip(paths[0], heat.colours, strict=False)
        yield tag("g.heat", *(rect(Box(*at, 1, 1), fill=colour) for at, colour in warm))
    said = squares.inscribed(rules)
    bare = (goal for goal in goals if goal not in said)
    # Translators: printed on a cell, with room for one short word.
    word = local(_c("on a square", "GOAL"))
    size = min(0.26, 0.84 / width_of(word))
    yield from (text((x, y + 0.15 * spec.numbered), word, size) for x, y in bare)
    safe, again = {spec.cells[cell] for cell in rules.safe}, points.keys() & spec.again
    for at in sorted((safe | again) - said.keys()):
        said[at] = squares.Square(again=at in again, safe=at in safe)
    if not spec.numbered:
        yield from _arrows(rules, {*said, *goals})
        yield _inscriptions(rules, said)
        return
    holds = [squares.foothold(said, at) for at in paths[0]]
    jumps = (_jump(holds[a - 1], holds[b - 1], up=b > a) for a, b in drawn_jumps(rules))
    yield tag("g", *jumps, opacity=0.85, **_LINES)
    yield _inscriptions(rules, said)
    numbers = (
        text((x - 0.27, y - 0.31), n, 0.25) if (x, y) in said else text((x - 0.12, y - 0.24), n)
        for n, (x, y) in enumerate(paths[0], 1)
    )
    yield tag("g", *numbers, font_size=13, stroke=_PAPER, stroke_width=3, paint_order="stroke")


def document(title: str, view: Box, ground: str, *parts: Markup, **more: object) -> Markup:
    """Makes a whole SVG of these parts. `view` is in their units."""
    x, y, width, height = view
    return tag(
        "svg",
        tag("title", title),
        tag("rect", x=x, y=y, width=width, height=height, rx=12, fill=ground),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{x} {y} {width} {height}",
        role="img",
        lang=language_tag(),
        direction="ltr",  # else a page that runs the other way would shift its text
        fill=INK,
        font_family="sans-serif",
        text_anchor="middle",
        **more,
    )
