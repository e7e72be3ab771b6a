"""A position as a small SVG, for notebooks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from dragonwidgets.engine.drawing.heat import Heat, colour_at
from dragonwidgets.engine.drawing.lettering import width_of
from dragonwidgets.engine.drawing.plan import INK, cells, document, text, units, yard
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import BaseRules, sides_of
from dragonwidgets.engine.yards import Box, Spot
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.words import (
    Text,
    isolated,
    local,
    reader,
)

_WIDTH = 336  # pixels
_TOKEN = 0.84  # of the room that it has
_RAMP_STEPS = 16
_LONGEST_TITLE = 24


class Picture(str):
    """The text of an SVG. A notebook shows it as a picture."""

    __slots__ = ()

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        return {"image/svg+xml": str(self), "text/plain": f"<An SVG of {len(self):,} characters>"}


class Stand(NamedTuple):
    """Where a token is drawn, and how wide, in cells."""

    spot: Spot
    width: float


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
    disc = tag("circle", cx=cx, cy=cy, r=radius, fill=sides_of(rules)[player].colour, stroke=INK)
    words = mark + str(index + 1) * (rules.tokens > 1)
    size = stand.width * (0.72 if len(words) == 1 else 0.52)
    return join(disc, text(stand.spot, words, size) if words else None)


def glow(stand: Stand) -> Markup:
    """Draws what lies under a token that may be chosen: light within dark, to show on any cell."""
    cx, cy, radius = units(*stand.spot, stand.width / 2 + 0.12)
    return tag("circle", cx=cx, cy=cy, r=radius, fill="#fff36b", stroke=INK, stroke_width=2)


def landing(stand: Stand) -> Markup:
    """Draws a dashed ring where a token would land."""
    cx, cy, radius = units(*stand.spot, stand.width / 2 + 0.04)
    pen = {"stroke": "#067a6e", "stroke_width": 4, "stroke_dasharray": "7 4"}
    return tag("circle", cx=cx, cy=cy, r=radius, fill="none", **pen)


class _Page:
    """The room for a board, and for rows of text below it."""

    def __init__(self, rules: BaseRules) -> None:
        self.box = rules.spec.bounds(rules.tokens)
        self.width = max(self.box.width, self.box.height * 0.6) + 0.5
        self.letter = self.width / 26

    def row(self, number: int) -> Spot:
        box = self.box
        return box.centre[0], box.y + box.height - 0.3 + self.letter * 1.3 * (number + 0.7)

    def line(self, number: int, words: str) -> Markup:
        size = min(self.letter, self.width / max(1, width_of(words)))
        return text(self.row(number), words, size, direction=reader().direction)

    def legend(self, number: int, heat: Heat) -> Iterator[Markup]:
        (x, y), step, size = self.row(number), self.width / 4 / _RAMP_STEPS, self.letter * 0.85
        left, (low, high) = x + self.width * 0.08 * bool(heat.label) - self.width / 16, heat.ends
        for index in range(_RAMP_STEPS):
            at, top, width, height = units(left + index * step, y - size / 2, step * 1.2, size)
            colour = colour_at(index / (_RAMP_STEPS - 1))
            yield tag("rect", x=at, y=top, width=width, height=height, fill=colour)
        before = f"{shortened(heat.label, 22)}\u2003{low:.3g}"
        yield text((left - size / 2, y), before, size, text_anchor="end")
        yield text((left + self.width / 4 + size / 2, y), f"{high:.3g}", size, text_anchor="start")

    def paper(self, rows: int) -> Box:
        """Measures the whole picture, from its top left corner."""
        box = self.box
        tall = box.height + 0.6 + self.letter * 1.3 * rows
        return Box(box.centre[0] - self.width / 2, box.y - 0.75, self.width, tall)


def shortened(words: str, longest: int) -> Text:
    words = local(words)
    return isolated(words if len(words) <= longest else words[: longest - 1] + "…")


def sentence(rules: BaseRules, words: str) -> str:
    """Words a caption for the reader, after the game's title."""
    title = local(title_of(rules.spec))
    title = title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE].rstrip() + "…"
    return f"{title}: {local(words)}"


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
    page, spec = _Page(rules), rules.spec
    yards = (
        yard(spec.yards(rules.tokens)[side], spec.sides[side].colour, beside_a_track=spec.numbered)
        for side in rules.sides
    )
    parts = [*yards, *cells(rules, heat), *parts, *(page.legend(1, heat) if heat else ())]
    view = Box(*units(*frame_box(rules, heat)))
    return Picture(document(title, view, "#e9dfc6", *parts, width=_WIDTH))


def draw(
    rules: BaseRules, positions: Sequence[Sequence[int]], caption: str, heat: Heat | None
) -> Picture:
    tokens = (token(rules, *piece, stand) for piece, stand in stands(rules, positions).items())
    return framed(rules, caption, [*tokens, line(rules, caption)], heat)
