"""What a square says: its label, the sign of its jump, and its marks, on boards and on paper."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from math import dist
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from dragonwidgets.engine.drawing.brush import Brush
from dragonwidgets.engine.drawing.lettering import (
    LEADING,
    Lines,
    characters,
    fit,
    is_emoji,
    width_of,
)
from dragonwidgets.engine.given_names import labels_of
from dragonwidgets.engine.rules import BaseRules, drawn_jumps, signposts
from dragonwidgets.engine.yards import Box, Point, Spot
from dragonwidgets.markup import Markup, tag
from dragonwidgets.words import _, local

INK = "#241d33"

_GREEN, _RED, _GOLD = "#0b7d6e", "#c2272f", "#ffc21f"
_WIDTH = 0.86  # of the words
_TOP, _BOTTOM, _ABOVE_A_SIGN = -0.19, 0.44, 0.19  # of their room; the number is above it
_REACH = 0.8  # a figure whose straight line comes this near a square's middle may touch its words
_PAPER = "#fffdf6"


class Square(NamedTuple):
    label: str = ""
    jump: int | None = None  # the square that its sign leads to
    forward: bool = False  # whether that is ahead
    again: bool = False
    safe: bool = False
    miss: int = 0
    crossed: bool = False  # a snake or a ladder runs under its words

    @property
    def emoji(self) -> str:
        """The one that its label begins with."""
        first, second, *_rest = *characters(self.label), " ", " "
        return first if is_emoji(first) and not is_emoji(second) else ""


def sign(end: int) -> str:
    """What the sign of a jump to this square says."""
    # Translators: a sign on a square, with room for one short word. From right to left, use ←.
    return _("→ {square}", square=end) if end else _("→ start")


@cache
def sights() -> dict[str, Markup]:
    """Our own drawings, each a cell wide. Those named by an emoji take its place in a label."""
    drawings = ElementTree.parse(Path(__file__).with_name("sights.xml")).getroot()
    texts = {each.attrib.pop("id"): ElementTree.tostring(each, "unicode") for each in drawings}
    return {name: Markup(" ".join(text.split())) for name, text in texts.items()}


def _distance(point: Point, start: Point, end: Point) -> float:
    """Measures from a point to the nearest part of the line between two others."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    along = ((point[0] - x) * across + (point[1] - y) * down) / (across**2 + down**2)
    share = min(max(along, 0), 1)
    return dist(point, (x + share * across, y + share * down))


def inscribed(rules: BaseRules) -> dict[Point, Square]:
    """The squares with a label, a sign or turns to miss."""
    spec, path = rules.spec, rules.spec.paths[0]
    labels, miss = labels_of(spec), dict(spec.miss)
    signs = {path[start - 1]: end for start, end in signposts(rules).items()}
    safe = {spec.cells[cell] for cell in rules.safe}
    played = {at for side in rules.sides for at in spec.paths[side]}
    drawn = drawn_jumps(rules) if spec.labelled_jumps == "drawn" else ()
    figures = [(path[start - 1], path[end - 1]) for start, end in drawn]
    return {
        at: Square(
            labels.get(at, ""),
            signs.get(at),
            at in signs and signs[at] > path.index(at),
            at in spec.again and at not in miss,
            at in safe,
            miss.get(at, 0),
            at in labels and any(_distance(at, *ends) < _REACH for ends in figures),
        )
        for at in (*labels, *miss, *signs)
        if at in played
    }


def foothold(said: Mapping[Point, Square], at: Point, above: float = 0.26) -> Spot:
    """Finds where a figure ends: in its square's middle, or `above` it to clear its words."""
    if not (square := said.get(at)) or not square.crossed:
        return at
    return at[0] + (0 if square.again or square.safe or square.miss else 0.2), at[1] - above


def _words(square: Square) -> tuple[Lines | None, float]:
    """With the height of their middle. They make room for a picture, unless there is a sign."""
    label = local(square.label)
    words, signed = label.removeprefix(square.emoji).strip(), square.jump is not None
    if not words or (signed and square.emoji in sights()):
        return None, 0
    top = 0.22 if square.emoji and not signed else _TOP
    bottom = _ABOVE_A_SIGN if signed else _BOTTOM
    return fit(label if signed else words, _WIDTH, bottom - top), (top + bottom) / 2


def is_cut_short(square: Square) -> bool:
    lines = _words(square)[0]
    return lines is not None and not lines.whole


def _marks(square: Square) -> Iterator[Markup]:
    """Each fills a cell."""
    if square.miss:
        brush = Brush()
        brush.disc(0.46, _RED, stroke="#fff", stroke_width=5)
        if square.miss == 1:
            brush.paste(sights()["hourglass"], scale=0.9)
        else:
            brush.paste(sights()["hourglass"], (-0.17, 0), 0.66)
            brush.text(square.miss, 0.62, "#fff", (0.19, 0), 0.32)
        yield brush.done()
    if square.again:
        brush = Brush()
        brush.disc(0.46, _GREEN, stroke="#fff", stroke_width=5)
        brush.round_arrow(0.26, "#fff")
        yield brush.done()
    if square.safe:
        brush = Brush()
        brush.star(0.5, "#c98400")
        brush.star(0.36, _GOLD)
        yield brush.done()


def _write(brush: Brush, lines: Lines, middle: float, *, backed: bool) -> None:
    """Writes a square's words; if `backed`, on a veil through which a figure shows faintly."""
    texts, size, _whole = lines
    rows = [
        (text, middle + (row - (len(texts) - 1) / 2) * size * LEADING, width_of(text) * size)
        for row, text in enumerate(texts)
    ]
    if backed:
        veil = Brush()
        for _text, y, width in rows:
            veil.box(min(width, _WIDTH) + 0.08, size * 1.12, size * 0.4, _PAPER, (0, y))
        brush.paste(tag("g", veil.done(), opacity=0.72))
    for text, y, width in rows:
        fitted = min(width, _WIDTH) if width > 0.8 * _WIDTH else None
        brush.text(f"\u2068{text}\u2069", size, INK, (0, y), fitted, _PAPER)


def inscribe(sheet: Brush, square: Square, centre: Spot, *, numbered: bool = True) -> None:
    """Draws all that a square says. If it is `numbered`, the upper left corner is left free."""
    brush, (lines, middle), signed = Brush(sheet), _words(square), square.jump is not None
    if (emoji := square.emoji) and not (lines and signed):
        at, size = ((0.03, -0.06), 0.68) if lines or signed else ((0.02, 0.07), 0.8)
        if emoji in sights():
            brush.stamp(sights()[emoji], at, size)
        else:
            brush.text(emoji, size * 0.64, INK, at)
    if lines:
        _write(brush, lines, middle, backed=square.crossed)
    if square.jump is not None:
        words, y = local(sign(square.jump)), 0.33 if square.label else 0.14
        width = min(0.8, width_of(words) * 0.24)
        brush.box(width + 0.12, 0.27, 0.09, _GREEN if square.forward else _RED, (0, y))
        brush.text(words, 0.24, "#fff", (0, y), width)
    for index, mark in enumerate(_marks(square)):
        if square.label or signed or index:
            brush.stamp(mark, (0.3 - 0.3 * index * bool(square.label or signed), -0.3), 0.36)
        else:
            brush.stamp(mark, (0.07, 0.1) if numbered else (0, 0), 0.68)
    sheet.paste(brush.done(), centre, 0.95)


def walls(rules: BaseRules) -> list[tuple[Spot, Spot]]:
    """The edges between the turns of a spiral, and between it and its middle."""
    path = rules.spec.paths[0]
    if rules.spec.layout != "spiral":
        return []
    order, room, edges = {at: n for n, at in enumerate(path)}, Box.around(path).points(), []
    for (x, y), (across, down) in product(sorted(room), ((1, 0), (0, 1))):
        here, there = order.get((x, y)), order.get(beside := (x + across, y + down))
        both = here is not None and there is not None and abs(here - there) > 1
        one = (here is None) != (there is None) and len(path) - 1 not in (here, there)
        if beside in room and (both or one):
            edges.append(((x + across - 0.5, y + down - 0.5), (x + 0.5, y + 0.5)))
    return edges


def middle(rules: BaseRules) -> Box | None:
    """The largest room that a spiral leaves inside it."""
    path = rules.spec.paths[0]
    free = Box.around(path).points() - set(path) if rules.spec.layout == "spiral" else set()
    # What is free is a rectangle, and a part of one more row or column.
    corners = [(x, y) for x, y in free if len(free & {(x - 1, y), (x + 1, y)}) < 2]
    boxes = {Box.around(pair) for pair in product(corners, repeat=2)}
    whole = (box for box in boxes if box.points() <= free)
    return max(whole, key=lambda box: (box.width * box.height, box), default=None)


def pond(box: Box) -> Markup:
    """Draws the middle of a storybook board, about the origin."""
    brush, size = Brush(), min(box.width, box.height)
    brush.box(box.width - 0.24, box.height - 0.24, size * 0.42, "#f3dfa4")
    brush.box(box.width - 0.42, box.height - 0.42, size * 0.36, "#58bfee")
    brush.paste(sights()["pond"], scale=min(size, box.width / 2))
    return brush.done()
