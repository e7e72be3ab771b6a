"""Where things lie on the Royal Race board. A cell is one unit wide."""

from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.script import Vector

YARDS = [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)]
YARD_RADIUS = 2.3
CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]  # of tokens 1 to 4

_TOKEN_HEIGHT = 0.5


def yard(side: int) -> tuple[float, float]:
    """The middle of the circle in a yard, which leaves room for the name above it."""
    x, z = YARDS[side]
    return x, z + 0.35


def cell_top(cell: int) -> Vector:
    column, row = GAMES["royal-race"].cells[cell]
    return (column - 6.5, 0.1, row - 6.5)


def yard_spot(side: int, token: int, progress: int) -> Vector:
    """Where a token waits to enter, or stands in the finishing area."""
    (x, z), (right, down) = yard(side), CORNERS[token]
    spread = 1.17 if progress == YARD else 0.4
    return (x + right * spread, _TOKEN_HEIGHT, z + down * spread)


def pieces(rules: Rules) -> Pieces:
    def place(player: int, token: int, progress: int) -> Vector:
        cell = rules.cell(player, progress)
        if cell is None:
            return yard_spot(rules.sides[player], token, progress)
        x, _, z = cell_top(cell)
        return (x, _TOKEN_HEIGHT, z)

    # Seen from straight above, a hop only lifts the moving token over the others.
    return Pieces(place, cell_width=0.95, hop=0.3, hop_seconds=0.11)
