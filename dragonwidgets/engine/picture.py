"""A position as a small SVG, for notebooks that are read without a kernel."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from dragonwidgets.engine.games import GAMES, LADDERS, SNAKES, Game
from dragonwidgets.engine.rules import HOME
from dragonwidgets.engine.state import State
from dragonwidgets.markup import Markup, tag

_WIDTH = 336
_MARGIN = 8
_CAPTION = 26
_INK = "#2c2a44"

Spot = tuple[float, float]  # in cells, from the middle of the upper left one

_HOMES: dict[str, list[Spot]] = {
    "ludo-wheel": [(6, 3), (9.3, 3), (2.7, 9), (9.3, 9), (2.7, 3), (6, 9)],
    "snakes-and-ladders": [(seat, 10.1) for seat in range(6)],
    "ludo-dash": [(1.5, 1.5), (4.5, 1.5), (4.5, 4.5), (1.5, 4.5)],
    "royal-race": [(2.5, 2.5), (10.5, 2.5), (10.5, 10.5), (2.5, 10.5)],
}
_HOME_WIDTHS = {"ludo-wheel": 2.6, "snakes-and-ladders": 0.9, "ludo-dash": 1.7, "royal-race": 5.6}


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


def _board(pen: _Pen, game: Game, state: State) -> Iterator[Markup]:
    rules = state.rules
    yield tag("g", *(pen.square(cell, 0.92) for cell in game.cells), fill="#fffdf8")
    for player, side in enumerate(game.sides[: rules.players]):
        home = pen.square(_HOMES[rules.game][player], _HOME_WIDTHS[rules.game], side.colour)
        start = game.cells[rules.route.starts[player]]
        own_start = len(set(rules.route.starts)) > 1
        yield tag(
            "g", home, pen.square(start, 0.92, side.colour) if own_start else None, opacity=0.35
        )
    if rules.game == "ludo-dash":
        yield pen.square((3, 3), 0.92, "#f0c75a")
    yield from (pen.text(game.cells[cell], "☆", 0.7) for cell in sorted(rules.safe))
    if rules.route.walks_in:
        lines = (
            pen.line(game.cells[a - 1], game.cells[b - 1], "#a8682c" if b > a else "#0aa896")
            for a, b in rules.jumps or (LADDERS | SNAKES).items()
        )
        yield tag("g", *lines, stroke_width=4, stroke_linecap="round", opacity=0.6)
        numbers = (pen.text(cell, square) for square, cell in enumerate(game.cells, 1))
        yield tag("g", *numbers, font_size=10)


def _spot(game: Game, state: State, player: int, token: int) -> Spot:
    progress, cell = state.positions[player][token], state.cell(player, token)
    x, y = _HOMES[state.rules.game][player]
    if cell is not None:
        return game.cells[cell]
    if state.rules.game == "royal-race":
        spread = 1.7 if progress == HOME else 0.5
        return (x + (token % 2 * 2 - 1) * spread, y + (token // 2 * 2 - 1) * spread)
    if progress == HOME:
        return (x, y)
    return (3, 3) if state.rules.game == "ludo-dash" else game.cells[progress]


def _tokens(pen: _Pen, game: Game, state: State) -> Iterator[Markup]:
    sharing = defaultdict(list)
    for player in range(state.rules.players):
        for token in range(state.rules.tokens):
            sharing[_spot(game, state, player, token)].append((player, token))
    for (x, y), tokens in sharing.items():
        across = ceil(sqrt(len(tokens)))
        for index, (player, token) in enumerate(tokens):
            down, right = ((at + 0.5) / across - 0.5 for at in divmod(index, across))
            spot, width = (x + right, y + down), 0.84 / across**0.75
            yield pen.counter(spot, width, game.sides[player].colour)
            if state.rules.tokens > 1:
                yield pen.text(spot, token + 1, width * 0.72)


def draw(state: State, names: Sequence[str] | None = None) -> str:
    game = GAMES[state.rules.game]
    pen = _Pen(game.grid)
    player = state.turn
    name = names[player] if names else game.sides[player].name
    # The two invisible marks keep a right-to-left name from reordering its sentence.
    name = f"\u2068{name if len(name) <= 16 else name[:15] + '…'}\u2069"
    deed = "wins" if state.over else f"rolled {state.die}" if state.die else "to roll"
    height = _WIDTH + _CAPTION + (round(pen.unit) if state.rules.route.walks_in else 0)
    caption = f"{game.title}: {name} {deed}"
    picture = tag(
        "svg",
        tag("title", caption),
        tag("rect", width=_WIDTH, height=height, rx=12, fill="#e9dfc6"),
        *_board(pen, game, state),
        *_tokens(pen, game, state),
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
