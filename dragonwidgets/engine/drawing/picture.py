"""A board as SVG: small with a position on it, for notebooks, or as a sheet to print."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import atan2, ceil, cos, degrees, hypot, pi, sin, sqrt
from typing import NamedTuple

from dragonwidgets.engine.drawing import squares
from dragonwidgets.engine.drawing.brush import UNITS, Brush, polar
from dragonwidgets.engine.drawing.heat import Heat, colour_at
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules, drawn_jumps, sides_of
from dragonwidgets.engine.yards import Box, Point, Spot
from dragonwidgets.markup import Markup, join, tag

_CELL = 40  # units of the drawing
_WIDTH = 336  # pixels, of a position
_INK = "#2c2a44"
_GOLD = "#f0c75a"
_PAPER = "#fffdf8"
_TOKEN = 0.84  # of the room that it has
_RAMP_STEPS = 16


class Picture(str):
    """The text of an SVG. A notebook shows it as a picture."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"image/svg+xml": str(self), "text/plain": f"<An SVG of {len(self):,} characters>"}


class Stand(NamedTuple):
    """Where a token is drawn, and how wide, in cells."""

    spot: Spot
    width: float


def units(*cells: float) -> list[int]:
    return [round(length * _CELL) for length in cells]


def _rect(box: Box, **more: object) -> Markup:
    x, y, width, height = units(box.x - 0.46, box.y - 0.46, box.width - 0.08, box.height - 0.08)
    return tag("rect", x=x, y=y, width=width, height=height, rx=5, **more)


def _text(spot: Spot, words: object, size: float | None = None, **more: object) -> Markup:
    x, y = units(*spot)
    return tag("text", words, x=x, y=y, dy=".35em", font_size=size and round(size * _CELL), **more)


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
        figure = [tag("path", d=body, stroke="#0aa896", stroke_width=7), head]
    angle = degrees(atan2(end[1] - y, end[0] - x))
    return tag(
        "g", *figure, transform="translate({} {}) rotate({:.1f})".format(*units(x, y), angle)
    )


def _arrows(rules: BaseRules, marked: set[tuple[int, int]]) -> Iterator[str]:
    """Draws an arrow on each cell where all who pass go the same way."""
    ways = defaultdict(set)
    for side in rules.sides:
        for (x, y), (to_x, to_y) in pairwise(rules.spec.paths[side]):
            ways[x, y].add(atan2(to_y - y, to_x - x))
    for (x, y), (way, *others) in ways.items():
        if not others and (x, y) not in marked:
            tips = ((0.17, way - 2), (0.1, way), (0.17, way + 2))
            yield _line(*((x + far * cos(to), y + far * sin(to)) for far, to in tips))


def _inscriptions(rules: BaseRules, said: dict[Point, squares.Square]) -> Markup:
    """Draws what is written on the squares, with the walls and the middle of a spiral."""
    brush = Brush()
    if rules.spec.look == "storybook" and (box := squares.middle(rules)):
        brush.paste(squares.pond(box), box.centre)
    for wall in squares.walls(rules):
        brush.line(wall, 0.09, "#8a5a2c")
    for at, square in said.items():
        squares.inscribe(brush, square, at)
    return brush.done() and tag("g", brush.done(), transform=f"scale({_CELL / UNITS})")


def _board(rules: BaseRules, heat: Heat | None) -> Iterator[Markup]:
    spec = rules.spec
    paths = [spec.paths[side] for side in rules.sides]
    points = dict.fromkeys(point for path in paths for point in path)
    tints: dict[tuple[int, int], set[str]] = defaultdict(set)
    for side, path in zip(rules.sides, paths, strict=True):
        colour = spec.sides[side].colour
        yield _rect(
            spec.yards(rules.tokens)[side], fill=colour, fill_opacity=0.35, stroke="#b9ae94"
        )
        for progress, point in enumerate(path[: rules.last + bool(rules.goal_cells)]):
            if progress == 0 or progress >= rules.goal or point not in spec.numbers:
                tints[point].add(colour)
    cells = (_rect(Box(*point, 1, 1)) for point in points)
    yield tag("g", *cells, fill=_PAPER, stroke="#b9ae94")
    tinted = (_rect(Box(*at, 1, 1), fill=min(own)) for at, own in tints.items() if len(own) == 1)
    yield tag("g", *tinted, opacity=0.35)
    goals = sorted({at for path in paths for at in path[rules.goal :]})
    gilded = {"fill": "none", "stroke": "#d9a520", "stroke_width": 4} if rules.goal_cells else {}
    yield from (_rect(Box(*goal, 1, 1), **{"fill": _GOLD} | gilded) for goal in goals)
    if heat:
        warm = zip(paths[0], heat.colours, strict=False)
        yield tag("g.heat", *(_rect(Box(*at, 1, 1), fill=colour) for at, colour in warm))
    said = squares.inscribed(rules)
    bare = (goal for goal in goals if goal not in said)
    yield from (_text((x, y + 0.15 * spec.numbered), "GOAL", 0.26) for x, y in bare)
    safe, again = {spec.cells[cell] for cell in rules.safe}, points.keys() & spec.again
    for point in sorted((safe | again) - said.keys()):
        both = point in safe and point in again
        yield _text(point, "☆" * (point in safe) + "↻" * (point in again), 0.45 if both else 0.7)
    lines = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    if spec.numbered:
        track = paths[0]
        jumps = (_jump(track[a - 1], track[b - 1], up=b > a) for a, b in drawn_jumps(rules))
        yield tag("g", *jumps, opacity=0.85, **lines)
        yield _inscriptions(rules, said)
        numbers = (
            _text((x - 0.27, y - 0.31), n, 0.25)
            if (x, y) in said
            else _text((x - 0.12, y - 0.24), n)
            for n, (x, y) in enumerate(track, 1)
        )
        yield tag("g", *numbers, font_size=13, stroke=_PAPER, stroke_width=3, paint_order="stroke")
    else:
        arrows = "".join(_arrows(rules, {*safe, *again, *said, *goals}))
        yield tag("path", d=arrows, stroke="#8d8470", stroke_width=2, **lines)
        yield _inscriptions(rules, said)


def stand_alone(rules: BaseRules, player: int, token: int, progress: int) -> Stand:
    side = rules.sides[player]
    if progress != YARD:
        return Stand(rules.spec.paths[side][progress], _TOKEN)
    waiting, pitch = rules.spec.yards(rules.tokens)[side].spots(rules.tokens)
    return Stand(waiting[token], _TOKEN * min(pitch, 1))


def stands(rules: BaseRules, positions: Sequence[Sequence[int]]) -> dict[tuple[int, int], Stand]:
    """Places each player's tokens. Those that share a cell make room for each other."""
    sharing, found = defaultdict(list), {}
    for player, row in enumerate(positions):
        for token, progress in enumerate(row):
            sharing[stand_alone(rules, player, token, progress)].append((player, token))
    for ((x, y), width), pieces in sharing.items():
        across = ceil(sqrt(len(pieces)))
        for index, piece in enumerate(pieces):
            down, right = ((at + 0.5) / across - 0.5 for at in divmod(index, across))
            found[piece] = Stand((x + right, y + down), width / across**0.75)
    return found


def token(rules: BaseRules, player: int, index: int, stand: Stand, mark: str = "") -> Markup:
    """Draws a token. A `mark` before its number tells its side without colour."""
    cx, cy, radius = units(*stand.spot, stand.width / 2)
    disc = tag("circle", cx=cx, cy=cy, r=radius, fill=sides_of(rules)[player].colour, stroke=_INK)
    words = mark + str(index + 1) * (rules.tokens > 1)
    size = stand.width * (0.72 if len(words) == 1 else 0.52)
    return join(disc, _text(stand.spot, words, size) if words else None)


def glow(stand: Stand) -> Markup:
    """Draws what lies under a token that may be chosen: light within dark, to show on any cell."""
    cx, cy, radius = units(*stand.spot, stand.width / 2 + 0.12)
    return tag("circle", cx=cx, cy=cy, r=radius, fill="#fff36b", stroke=_INK, stroke_width=2)


def landing(stand: Stand) -> Markup:
    """Draws a dashed ring where a token would land."""
    cx, cy, radius = units(*stand.spot, stand.width / 2 + 0.04)
    pen = {"stroke": "#067a6e", "stroke_width": 4, "stroke_dasharray": "7 4"}
    return tag("circle", cx=cx, cy=cy, r=radius, fill="none", **pen)


class _Page:
    """The room for a board, and for rows of text below it."""

    def __init__(self, rules: BaseRules, small_print: bool = False) -> None:
        self.box = rules.spec.bounds(rules.tokens)
        self.width = max(self.box.width, self.box.height * 0.6) + 0.5
        self.letter = self.width / (44 if small_print else 26)

    def row(self, number: int) -> Spot:
        box = self.box
        return box.centre[0], box.y + box.height - 0.3 + self.letter * 1.3 * (number + 0.7)

    def line(self, number: int, words: str) -> Markup:
        return _text(self.row(number), words, self.letter)

    def legend(self, number: int, heat: Heat) -> Iterator[Markup]:
        (x, y), step, size = self.row(number), self.width / 4 / _RAMP_STEPS, self.letter * 0.85
        left, (low, high) = x + self.width * 0.08 * bool(heat.label) - self.width / 16, heat.ends
        for index in range(_RAMP_STEPS):
            at, top, width, height = units(left + index * step, y - size / 2, step * 1.2, size)
            colour = colour_at(index / (_RAMP_STEPS - 1))
            yield tag("rect", x=at, y=top, width=width, height=height, fill=colour)
        before = f"{_isolated(heat.label, 22)}\u2003{low:.3g}"
        yield _text((left - size / 2, y), before, size, text_anchor="end")
        yield _text((left + self.width / 4 + size / 2, y), f"{high:.3g}", size, text_anchor="start")

    def paper(self, rows: int) -> Box:
        """Measures the whole picture, from its top left corner."""
        box = self.box
        tall = box.height + 0.6 + self.letter * 1.3 * rows
        return Box(box.centre[0] - self.width / 2, box.y - 0.75, self.width, tall)

    def svg(
        self, title: str, parts: Iterable[Markup], rows: int, ground: str, **size: object
    ) -> Picture:
        x, y, width, height = units(*self.paper(rows))
        return Picture(
            tag(
                "svg",
                tag("title", title),
                tag("rect", x=x, y=y, width=width, height=height, rx=12, fill=ground),
                *parts,
                xmlns="http://www.w3.org/2000/svg",
                viewBox=f"{x} {y} {width} {height}",
                role="img",
                fill=_INK,
                font_family="sans-serif",
                text_anchor="middle",
                **size,
            )
        )


def _isolated(text: str, longest: int) -> str:
    """The two invisible marks keep a right-to-left text from reordering its sentence."""
    return f"\u2068{text if len(text) <= longest else text[: longest - 1] + '…'}\u2069"


def sentence(rules: BaseRules, name: str, deed: str) -> str:
    return f"{rules.spec.title[:24]}: {_isolated(name, 16)} {deed}"


def line(rules: BaseRules, words: str) -> Markup:
    """A caption, for `framed`."""
    return _Page(rules).line(0, words)


def frame_box(rules: BaseRules, heat: Heat | None) -> Box:
    """Measures what `framed` draws, in cells from its top left corner."""
    return _Page(rules).paper(1 + bool(heat))


def framed(
    rules: BaseRules, title: str, parts: Iterable[Markup], heat: Heat | None = None
) -> Picture:
    """The small board, with these parts over it and room for a caption."""
    page = _Page(rules)
    parts = [*_board(rules, heat), *parts, *(page.legend(1, heat) if heat else ())]
    return page.svg(title, parts, 1 + bool(heat), "#e9dfc6", width=_WIDTH)


def draw(
    rules: BaseRules, positions: Sequence[Sequence[int]], caption: str, heat: Heat | None
) -> Picture:
    tokens = (token(rules, *piece, stand) for piece, stand in stands(rules, positions).items())
    return framed(rules, caption, [*tokens, line(rules, caption)], heat)


def draw_route(rules: BaseRules, seat: int) -> str:
    """The board, with a line along the way that this seat's tokens take."""
    path, page, brush = rules.spec.paths[rules.sides[seat]], _Page(rules), Brush()
    (x, y), (to_x, to_y) = path[-2:]
    way = atan2(to_y - y, to_x - x)
    for grow, colour in ((0.04, _PAPER), (0, "#d6283c")):
        brush.line(path, 0.14 + 2 * grow, colour)
        brush.disc(0.26 + grow, colour, path[0])
        tips = (polar(0.34 + 2 * grow, way + turn * 2 * pi / 3, path[-1]) for turn in range(3))
        brush.shape(tips, colour)
    route = tag("g", brush.done(), transform=f"scale({_CELL / UNITS})")
    return str(
        page.svg(
            "The route, from its dot to its arrow", [*_board(rules, None), route], 0, "#e9dfc6"
        )
    )


def draw_sheet(
    rules: BaseRules, lines: list[str], heat: Heat | None = None, *, tappable: bool = False
) -> str:
    """Draws the board to print. If `tappable`, an unseen square with its number lies over each."""
    track = enumerate(rules.spec.paths[0] if tappable else (), 1)
    covers = [_rect(Box(*at, 1, 1), fill="#0000", data_square=square) for square, at in track]
    page = _Page(rules, small_print=True)
    parts = [*_board(rules, heat), *covers, *(page.line(*each) for each in enumerate(lines))]
    return str(page.svg(rules.spec.title, parts, len(lines), "#fff"))
