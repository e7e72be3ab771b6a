"""A game on paper: its title, its board with named yards, and its rules in two columns."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from dragonwidgets.engine.drawing.brush import FONT, Brush
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.drawing.lettering import LEADING, fit, width_of, wrapped
from dragonwidgets.engine.drawing.plan import CELL, INK, brushed, cells, document, rect, units, yard
from dragonwidgets.engine.given_names import side_name, title_of
from dragonwidgets.engine.rules import BaseRules, sides_of
from dragonwidgets.engine.yards import Box
from dragonwidgets.markup import Markup, tag
from dragonwidgets.words import (
    _,
    _c,
    isolated,
    local,
    reader,
)

_GAP = 0.42  # cells, between a track and its yards

# The page has the shape of A4, and grows longer only for very many words.
_WIDTH, _HEIGHT, _MARGIN = 1000, 1414, 24
_HEAD, _LEAST_BOARD = 140, 760  # heights
_TITLE, _LETTER, _LINE = 60, 19, 25
_GUTTER, _INDENT = 32, 18
_COLUMN = (_WIDTH - 2 * _MARGIN - _GUTTER) // 2
_SERIF = "Palatino, 'Palatino Linotype', Georgia, 'Noto Serif', serif"
_MUTED = "#6b6580"


def _is_below_a_track(rules: BaseRules) -> bool:
    return rules.spec.numbered and not rules.spec.own_yards


def _yards(rules: BaseRules) -> list[Box]:
    """Places each seat's yard. Below a track they stand apart from it, and are wide if few."""
    boxes = [rules.spec.yards(rules.tokens)[side] for side in rules.sides]
    if not _is_below_a_track(rules):
        return boxes
    _x, y, least, height = boxes[0]
    width = min(max(Box.around(rules.spec.paths[0]).width, 4) / rules.players, 2 * least)
    return [Box(seat * width, y + _GAP, width, height) for seat in range(rules.players)]


def _name_yards(brush: Brush, rules: BaseRules, yards: Sequence[Box]) -> None:
    # Lettered as a square of this size would be.
    scale = min(min(max(box.width / 3, min(0.7, box.width * 0.8)), box.height, 2) for box in yards)
    for box, side in zip(yards, rules.sides, strict=True):
        room = box.width * 0.72 / scale, box.height * 0.6 / scale
        # Translators: printed in the place where a player's tokens wait. Keep it short.
        whose = _("{name}’s yard", name=side_name(rules.spec, side))  # noqa: RUF001
        texts, size, _whole = fit(local(whose), *room)
        (x, y), size = box.centre, size * scale
        for row, words in enumerate(texts):
            at = x, y + (row - (len(texts) - 1) / 2) * size * LEADING
            width = min(width_of(words) * size, box.width * 0.76)
            brush.text(words, size, INK, at, width)


def _mark_starts(brush: Brush, rules: BaseRules) -> None:
    """Shows where tokens come in: by an arrow below a track, or else by a word on the cell."""
    # Translators: printed on a cell, with room for one short word.
    word = local(_c("on a square", "START"))
    for x, y in sorted({rules.spec.paths[side][0] for side in rules.sides}):
        if _is_below_a_track(rules):
            brush.shape([(x - 0.2, y + 0.88), (x, y + 0.6), (x + 0.2, y + 0.88)], INK)
            width = min(1.6, 0.26 * width_of(word))
            brush.text(word, 0.26, INK, (x + 0.31 + width / 2, y + 0.76), width)
        elif not rules.spec.numbered:
            brush.box(0.8, 0.22, 0.08, INK, (x, y + 0.38))
            brush.text(word, 0.18, "#fff", (x, y + 0.38), min(0.72, 0.19 * width_of(word)))


def _board(rules: BaseRules, heat: Heat | None) -> tuple[list[Markup], Box]:
    """Draws the board with no tokens, and gives the room that it takes, in units."""
    spec, brush, yards = rules.spec, Brush(), _yards(rules)
    parts = [
        yard(box, side.colour, beside_a_track=spec.numbered)
        for box, side in zip(yards, sides_of(rules), strict=True)
    ]
    _name_yards(brush, rules, yards)
    _mark_starts(brush, rules)
    x, y, width, height = Box.around((at for n in rules.sides for at in spec.paths[n]), yards)
    room = Box(*units(x - 0.65, y - 0.65, width + 0.3, height + 0.3))
    return [*parts, *cells(rules, heat), brushed(brush)], room


def draw_to_tap(rules: BaseRules, heat: Heat | None) -> str:
    """Draws the sheet's board alone. Over each numbered square lies an unseen one, to be tapped."""
    track = enumerate(rules.spec.paths[0] if rules.spec.numbered else (), 1)
    covers = [rect(Box(*at, 1, 1), fill="#0000", data_square=square) for square, at in track]
    parts, room = _board(rules, heat)
    return str(document(title_of(rules.spec), room, "#fff", *parts, *covers))


def _heading(title: str, subtitle: str) -> Iterator[Markup]:
    # A bold serif can be a fifth wider than the estimate.
    size = min(_TITLE, int((_WIDTH - 2 * _MARGIN) / (1.2 * max(1, width_of(title)))))
    style = {"font_family": _SERIF, "font_weight": 700, "font_size": size}
    yield tag("text", isolated(title), x=_WIDTH // 2, y=_MARGIN + 54, **style)
    size = min(22, int((_WIDTH - 2 * _MARGIN) / width_of(subtitle)))
    style = {"font_size": size, "fill": _MUTED, "direction": reader().direction}
    yield tag("text", subtitle, x=_WIDTH // 2, y=_MARGIN + 94, **style)


def _columns(sections: Mapping[str, Sequence[str]]) -> tuple[list[Markup], int]:
    """Sets lists under their headings in two even columns from y = 0, and gives their height."""
    entries = [
        ("" if index else heading, wrapped(local(words), (_COLUMN - _INDENT) / _LETTER))
        for heading, listed in sections.items()
        for index, words in enumerate(listed)
    ]
    heights = ((len(lines) + 2 * bool(heading)) * _LINE + 6 for heading, lines in entries)
    tops = [0, *map(round, accumulate(heights))]
    turn = min(range(1, len(tops)), key=lambda at: max(tops[at], tops[-1] - tops[at]))
    edge, onward = (_WIDTH - _MARGIN, -1) if reader().direction == "rtl" else (_MARGIN, 1)
    parts = []
    for index, (heading, lines) in enumerate(entries):
        x = edge + onward * (_COLUMN + _GUTTER) * (index >= turn)
        y = tops[index] - tops[turn] * (index >= turn) + _LINE
        if heading:
            style = {"font_family": _SERIF, "font_weight": 700, "font_size": 25}
            parts.append(tag("text", heading, x=x, y=y + 18, **style))
            y += 2 * _LINE
        parts.append(tag("circle", cx=x + onward * 4, cy=y - 6, r=3, fill=_MUTED))
        x += onward * _INDENT
        parts += [tag("text", t, x=x, y=y + n * _LINE) for n, t in enumerate(lines)]
    return parts, max(tops[turn], tops[-1] - tops[turn])


def draw_sheet(rules: BaseRules, subtitle: str, sections: Mapping[str, Sequence[str]]) -> str:
    """Draws the sheet to print. `sections` has the sentences to list under each heading."""
    (board, room), (words, depth) = _board(rules, None), _columns(sections)
    tallest = max(_LEAST_BOARD, _HEIGHT - _HEAD - depth - _MARGIN)
    scale = min((_WIDTH - _MARGIN) / room.width, tallest / room.height, _WIDTH / 4 / CELL)
    x, y = _WIDTH / 2 - (room.x + room.width / 2) * scale, _HEAD - room.y * scale
    below = _HEAD + round(room.height * scale)
    style = {"font_family": FONT, "font_size": _LETTER, "text_anchor": "start"}
    parts = [
        *_heading(local(title_of(rules.spec)), local(subtitle)),
        tag("g", *board, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.4f})"),
        tag("g", *words, transform=f"translate(0 {below})", direction=reader().direction, **style),
    ]
    page = Box(0, 0, _WIDTH, below + depth + _MARGIN)
    return str(document(title_of(rules.spec), page, "#fff", *parts))
