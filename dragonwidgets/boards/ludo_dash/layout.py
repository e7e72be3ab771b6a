"""Where things stand on the Ludo Dash board. A tile is one unit wide."""

from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.script import Vector

TILE_TOP = 0.16
PLATE_TOP = TILE_TOP + 0.07
GOAL_TOP = 0.42
HALF_BASE = 3.85
BASE_DEPTH = 0.55
YARDS = [(-1.5, -1.5), (1.5, -1.5), (1.5, 1.5), (-1.5, 1.5)]

_CORNERS = [(-1, -1), (1, 1), (1, -1), (-1, 1)]


def cell_top(cell: int) -> Vector:
    column, row = GAMES["ludo-dash"].cells[cell]
    return (column - 3, TILE_TOP, row - 3)


def pieces(rules: Rules) -> Pieces:
    spread = 0.42 if rules.tokens > 1 else 0

    def place(player: int, token: int, progress: int) -> Vector:
        if progress == YARD:
            (x, z), (right, down) = YARDS[rules.sides[player]], _CORNERS[token]
            return (x + right * spread, PLATE_TOP, z + down * spread)
        cell = rules.cell(player, progress)
        return (0, GOAL_TOP, 0) if cell is None else cell_top(cell)

    return Pieces(place, cell_width=1, hop=0.42, hop_seconds=0.2)
