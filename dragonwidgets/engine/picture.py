"""A position as a small SVG, for notebooks that are read without a kernel."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from typing import NamedTuple

from dragonwidgets.engine.games import GAMES, Game, drawn_jumps, sides_of
from dragonwidgets.engine.route import YARD
from dragonwidgets.engine.rules import RuleSet
from dragonwidgets.markup import Markup, tag

_WIDTH = 336
_MARGIN = 8
_CAPTION = 26
_INK = "#2c2a44"
_GOLD = "#f0c75a"

Spot = tuple[float, float]  # in cells, from the middle of the upper left one

_YARDS: dict[str, list[Spot]] = {
    "ludo-wheel": [(6, 3), (9.3, 3), (2.7, 9), (9.3, 9), (2.7, 3), (6, 9)],
    "snakes-and-ladders": [(seat, 10.1) for seat in range(6)],
    "ludo-dash": [(1.5, 1.5), (4.5, 1.5), (4.5, 4.5), (1.5, 4.5)],
    "royal-race": [(2.5, 2.5), (10.5, 2.5), (10.5, 10.5), (2.5, 10.5)],
}
_YARD_WIDTHS = {"ludo-wheel": 2.6, "snakes-and-ladders": 0.9, "ludo-dash": 1.7, "royal-race": 5.6}


class Position(NamedTuple):
    rules: RuleSet
    positions: tuple[tuple[int, ...], ...]


class _Pen:
    """Draws in cells."""

    def __init__(self, grid: int) -> None:
        self.unit = (_WIDTH - 2 * _MARGIN) / grid

    def pixels(self, cells: float) -> int:
        return round(_MARGIN + (cells + 0.5) * self.unit)

    def square(self, spot: Spot, width: float, fill: str | None = None) -> Markup:
        x, y = (self.pixels(at - width / 2) for at in spot)
        side = round(width * self.unit)
        return tag("rect", x=x, y=y, width=side, height=side, rx=5, fill=fill)

    def text(self, spot: Spot, words: object, size: float | None = None) -> Markup:
        x, y = map(self.pixels, spot)
        return tag("text", words, x=x, y=y, dy=".35em", font_size=size and round(size * self.unit))

    def line(self, start: Spot, end: Spot, colour: str) -> Markup:
        x1, y1, x2, y2 = map(self.pixels, (*start, *end))
        return tag("path", d=f"M{x1} {y1}L{x2} {y2}", stroke=colour)

    def counter(self, spot: Spot, width: float, colour: str) -> Markup:
        (x, y), radius = map(self.pixels, spot), round(width * self.unit / 2, 1)
        return tag("circle", cx=x, cy=y, r=radius, fill=colour, stroke=_INK)


def _board(pen: _Pen, game: Game, rules: RuleSet) -> Iterator[Markup]:
    yield tag("g", *(pen.square(cell, 0.92) for cell in game.cells), fill="#fffdf8")
    own_starts = len(set(rules.route.starts)) > 1
    for player, side in enumerate(rules.sides):
        colour = game.sides[side].colour
        yard = pen.square(_YARDS[rules.game][side], _YARD_WIDTHS[rules.game], colour)
        start = pen.square(game.cells[rules.route.starts[player]], 0.92, colour)
        yield tag("g", yard, start if own_starts else None, opacity=0.35)
    if rules.game == "ludo-dash":
        yield pen.square((3, 3), 0.92, _GOLD)
    yield from (pen.text(game.cells[cell], "☆", 0.7) for cell in sorted(rules.safe))
    if rules.route.walks_in:
        lines = (
            pen.line(game.cells[a - 1], game.cells[b - 1], "#a8682c" if b > a else "#0aa896")
            for a, b in drawn_jumps(rules)
        )
        yield tag("g", *lines, stroke_width=4, stroke_linecap="round", opacity=0.6)
        numbers = (pen.text(cell, square) for square, cell in enumerate(game.cells, 1))
        yield tag("g", *numbers, font_size=10)


def _stretch(rules: RuleSet, player: int, progress: int) -> Spot:
    """Royal Race's last five steps, as a row across the middle of the yard."""
    x, y = _YARDS[rules.game][rules.sides[player]]
    return (x + progress - rules.last + 2, y)


def _stretches(pen: _Pen, rules: RuleSet) -> Iterator[Markup]:
    for player in range(rules.players):
        for progress in range(rules.route.ring, rules.last + 1):
            x, y = _stretch(rules, player, progress)
            yield pen.square((x, y), 0.92, _GOLD if progress == rules.last else "#fffdf8")
            yield pen.text((x, y + 0.8), progress, 0.44)


def _spot(game: Game, position: Position, player: int, token: int) -> Spot:
    rules, progress = position.rules, position.positions[player][token]
    cell = rules.cell(player, progress)
    x, y = _YARDS[rules.game][rules.sides[player]]
    if cell is not None:
        return game.cells[cell]
    if rules.game == "royal-race":
        corner = (x + (token % 2 * 2 - 1) * 1.8, y + (token // 2 * 2 - 1) * 1.8)
        return corner if progress == YARD else _stretch(rules, player, progress)
    if progress == YARD:
        return (x, y)
    return (3, 3) if rules.game == "ludo-dash" else game.cells[progress]


def _tokens(pen: _Pen, game: Game, position: Position) -> Iterator[Markup]:
    rules, sharing = position.rules, defaultdict(list)
    for player, side in enumerate(sides_of(rules)):
        for token in range(rules.tokens):
            sharing[_spot(game, position, player, token)].append((side.colour, token))
    for (x, y), tokens in sharing.items():
        across = ceil(sqrt(len(tokens)))
        for index, (colour, token) in enumerate(tokens):
            down, right = ((at + 0.5) / across - 0.5 for at in divmod(index, across))
            spot, width = (x + right, y + down), 0.84 / across**0.75
            yield pen.counter(spot, width, colour)
            if rules.tokens > 1:
                yield pen.text(spot, token, width * 0.72)


def draw(position: Position, player: int, name: str | None, deed: str) -> str:
    """The caption says that `player` does `deed`. Tokens count from 0, as they do in code."""
    rules = position.rules
    game = GAMES[rules.game]
    pen = _Pen(game.grid)
    name = name or sides_of(rules)[player].name
    # The two invisible marks keep a right-to-left name from reordering its sentence.
    name = f"\u2068{name if len(name) <= 16 else name[:15] + '…'}\u2069"
    height = _WIDTH + _CAPTION + (round(pen.unit) if rules.route.walks_in else 0)
    caption = f"{game.title}: {name} {deed}"
    picture = tag(
        "svg",
        tag("title", caption),
        tag("rect", width=_WIDTH, height=height, rx=12, fill="#e9dfc6"),
        *_board(pen, game, rules),
        *(_stretches(pen, rules) if rules.game == "royal-race" else ()),
        *_tokens(pen, game, position),
        tag("text", caption, x=_WIDTH // 2, y=height - 11, font_size=13),
        xmlns="http://www.w3.org/2000/svg",
        width=_WIDTH,
        height=height,
        viewBox=f"0 0 {_WIDTH} {height}",
        role="img",
        fill=_INK,
        font_family="sans-serif",
        text_anchor="middle",
    )
    return str(picture)
