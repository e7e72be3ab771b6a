"""Where things lie on the Royal Race board. A cell is one unit wide."""

from dragonwidgets.boards.pieces import Pieces
from dragonwidgets.engine.games import ROYAL_RACE
from dragonwidgets.engine.rules import HOME
from dragonwidgets.scene.script import Vector

HOMES = [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)]
YARD_RADIUS = 2.3
CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]  # of tokens 1 to 4

_TOKEN_HEIGHT = 0.5


def yard(player: int) -> tuple[float, float]:
    """The middle of the circle in a home, which leaves room for the name above it."""
    x, z = HOMES[player]
    return x, z + 0.35


def cell_top(cell: int) -> Vector:
    column, row = ROYAL_RACE.cells[cell]
    return (column - 6.5, 0.1, row - 6.5)


def place(player: int, token: int, progress: int) -> Vector:
    cell = ROYAL_RACE.rules.cell(player, progress)
    if cell is not None:
        x, _, z = cell_top(cell)
        return (x, _TOKEN_HEIGHT, z)
    (x, z), (right, down) = yard(player), CORNERS[token]
    spread = 1.17 if progress == HOME else 0.4
    return (x + right * spread, _TOKEN_HEIGHT, z + down * spread)


# Seen from straight above, a hop only lifts the moving token over the others.
PIECES = Pieces(place, cell_width=0.95, hop=0.3, hop_seconds=0.11)
