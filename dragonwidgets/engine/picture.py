"""A board as SVG: small with a position on it, for notebooks, or as a sheet to print."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import atan2, ceil, cos, degrees, hypot, pi, sin, sqrt
from typing import NamedTuple

from dragonwidgets.engine.route import YARD
from dragonwidgets.engine.rules import RuleSet, drawn_jumps, sides_of
from dragonwidgets.engine.yards import Box, Spot
from dragonwidgets.markup import Markup, tag

_CELL = 40  # units of the drawing
_WIDTH = 336  # pixels, of a position
_INK = "#2c2a44"
_GOLD = "#f0c75a"
_PAPER = "#fffdf8"


class Position(NamedTuple):
    rules: RuleSet
    positions: tuple[tuple[int, ...], ...]


def _units(*cells: float) -> list[int]:
    return [round(length * _CELL) for length in cells]


def _rect(box: Box, **more: object) -> Markup:
    x, y, width, height = _units(box.x - 0.46, box.y - 0.46, box.width - 0.08, box.height - 0.08)
    return tag("rect", x=x, y=y, width=width, height=height, rx=5, **more)


def _text(spot: Spot, words: object, size: float | None = None, **more: object) -> Markup:
    x, y = _units(*spot)
    return tag("text", words, x=x, y=y, dy=".35em", font_size=size and round(size * _CELL), **more)


def _line(*spots: Spot) -> str:
    return "M" + "L".join("{} {}".format(*_units(*spot)) for spot in spots)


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
        figure = [tag("path", d=body, stroke="#0aa896", stroke_width=7), head]
    angle = degrees(atan2(end[1] - y, end[0] - x))
    return tag(
        "g", *figure, transform="translate({} {}) rotate({:.1f})".format(*_units(x, y), angle)
    )


def _arrows(rules: RuleSet, marked: set[tuple[int, int]]) -> Iterator[str]:
    """On each cell where all who pass go the same way."""
    ways = defaultdict(set)
    for side in rules.sides:
        for (x, y), (to_x, to_y) in pairwise(rules.design.paths[side]):
            ways[x, y].add(atan2(to_y - y, to_x - x))
    for (x, y), (way, *others) in ways.items():
        if not others and (x, y) not in marked:
            tips = ((0.17, way - 2), (0.1, way), (0.17, way + 2))
            yield _line(*((x + far * cos(to), y + far * sin(to)) for far, to in tips))


def _board(rules: RuleSet) -> Iterator[Markup]:
    design = rules.design
    paths = [design.paths[side] for side in rules.sides]
    points = dict.fromkeys(point for path in paths for point in path)
    tints: dict[tuple[int, int], set[str]] = defaultdict(set)
    for side, path in zip(rules.sides, paths, strict=True):
        colour = design.sides[side].colour
        yield _rect(
            design.yards(rules.tokens)[side], fill=colour, fill_opacity=0.35, stroke="#b9ae94"
        )
        for progress, point in enumerate(path[:-1]):
            if progress == 0 or point not in design.numbers:
                tints[point].add(colour)
    cells = (_rect(Box(*point, 1, 1)) for point in points)
    yield tag("g", *cells, fill=_PAPER, stroke="#b9ae94")
    tinted = (_rect(Box(*at, 1, 1), fill=min(own)) for at, own in tints.items() if len(own) == 1)
    yield tag("g", *tinted, opacity=0.35)
    for goal in sorted({path[-1] for path in paths}):
        yield _rect(Box(*goal, 1, 1), fill=_GOLD)
        yield _text((goal[0], goal[1] + 0.15 * design.numbered), "GOAL", 0.26)
    safe, again = {design.cells[cell] for cell in rules.safe}, points.keys() & design.again
    for point in sorted(safe | again):
        both = point in safe and point in again
        yield _text(point, "☆" * (point in safe) + "↻" * (point in again), 0.45 if both else 0.7)
    lines = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    if design.numbered:
        squares = paths[0]
        jumps = (_jump(squares[a - 1], squares[b - 1], up=b > a) for a, b in drawn_jumps(rules))
        yield tag("g", *jumps, opacity=0.85, **lines)
        numbers = (_text((x - 0.12, y - 0.24), n) for n, (x, y) in enumerate(squares, 1))
        yield tag("g", *numbers, font_size=13, stroke=_PAPER, stroke_width=3, paint_order="stroke")
    else:
        arrows = "".join(_arrows(rules, safe | again))
        yield tag("path", d=arrows, stroke="#8d8470", stroke_width=2, **lines)


def _tokens(position: Position) -> Iterator[Markup]:
    rules, sharing = position.rules, defaultdict(list)
    for side, row in zip(rules.sides, position.positions, strict=True):
        waiting, pitch = rules.design.yards(rules.tokens)[side].spots(rules.tokens)
        for token, at in enumerate(row):
            place = (
                (waiting[token], min(pitch, 1)) if at == YARD else (rules.design.paths[side][at], 1)
            )
            sharing[place].append((rules.design.sides[side].colour, token))
    for ((x, y), room), tokens in sharing.items():
        across = ceil(sqrt(len(tokens)))
        for index, (colour, token) in enumerate(tokens):
            down, right = ((at + 0.5) / across - 0.5 for at in divmod(index, across))
            spot, width = (x + right, y + down), room * 0.84 / across**0.75
            cx, cy, radius = _units(*spot, width / 2)
            yield tag("circle", cx=cx, cy=cy, r=radius, fill=colour, stroke=_INK)
            if rules.tokens > 1:
                yield _text(spot, token, width * 0.72)


def _svg(
    rules: RuleSet, title: str, words: list[str], parts: list[Markup], ground: str, **size: object
) -> str:
    """The board, with lines of text below it. Several are set smaller than one."""
    box = rules.design.bounds(rules.tokens)
    across = max(box.width, box.height * 0.6) + 0.5
    left, top, line = (
        box.centre[0] - across / 2,
        box.y - 0.75,
        across / (26 if len(words) == 1 else 44),
    )
    lines = [
        _text((box.centre[0], box.y + box.height - 0.3 + line * 1.3 * (row + 0.7)), text, line)
        for row, text in enumerate(words)
    ]
    x, y, width, height = _units(left, top, across, box.height + 0.6 + line * 1.3 * len(words))
    picture = tag(
        "svg",
        tag("title", title),
        tag("rect", x=x, y=y, width=width, height=height, rx=12, fill=ground),
        *_board(rules),
        *parts,
        *lines,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{x} {y} {width} {height}",
        role="img",
        fill=_INK,
        font_family="sans-serif",
        text_anchor="middle",
        **size,
    )
    return str(picture)


def draw(position: Position, player: int, name: str | None, deed: str) -> str:
    """The caption says that `player` does `deed`. Tokens count from 0, as they do in code."""
    rules = position.rules
    name = name or sides_of(rules)[player].name
    # The two invisible marks keep a right-to-left name from reordering its sentence.
    name = f"\u2068{name if len(name) <= 16 else name[:15] + '…'}\u2069"
    caption = f"{rules.design.title[:24]}: {name} {deed}"
    return _svg(rules, caption, [caption], list(_tokens(position)), "#e9dfc6", width=_WIDTH)


def draw_sheet(rules: RuleSet, lines: list[str], *, tappable: bool = False) -> str:
    """On white. If `tappable`, an unseen square with its number lies over each."""
    squares = enumerate(rules.design.paths[0] if tappable else (), 1)
    covers = [_rect(Box(*at, 1, 1), fill="#0000", data_square=square) for square, at in squares]
    return _svg(rules, rules.design.title, lines, covers, "#fff")
