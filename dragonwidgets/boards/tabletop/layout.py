"""Where a game's points lie on the table. A cell is one unit wide."""

from functools import cached_property

import numpy as np

from dragonwidgets.boards.common.jumps import LADDER_HEIGHT, SNAKE_HEIGHT, spine
from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.engine.drawing.squares import foothold, inscribed
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.rules import drawn_jumps
from dragonwidgets.engine.state import Rules
from dragonwidgets.engine.yards import Box, Point, Spot
from dragonwidgets.scene.script import Vector
from dragonwidgets.scene.shape import Floats

MARGIN = 0.16  # of the field, round the cells
RAIL = 0.36
TABLE_TOP = -0.45
JUMP_SCALE = 0.56  # snakes and ladders are made for wider cells

_LONG = 1.3


class Layout:
    def __init__(self, rules: Rules) -> None:
        self.rules, spec = rules, rules.spec
        self.yards = spec.yards(rules.tokens)
        # A finished board shows all its sides. On a plain one, an empty seat's yard is left out.
        self.sides = (
            rules.sides if spec.numbered or spec.look == "plain" else tuple(range(len(spec.sides)))
        )
        points = [point for side in self.sides for point in spec.paths[side]]
        self.box = Box.around(points, (self.yards[side] for side in self.sides))
        self.span = max(self.box.width, self.box.height)
        self.tile_top = 0.26 if spec.look == "inlaid" else 0.07
        self.rail = RAIL * max(1, self.span / 12)
        self.half = tuple(
            side / 2 + MARGIN + self.rail for side in (self.box.width, self.box.height)
        )
        self.jumps = [(start - 1, end - 1) for start, end in drawn_jumps(rules)]
        self._said = inscribed(rules)
        self.is_long = self.box.width > _LONG * self.box.height

    def at(self, spot: Spot, height: float = 0) -> Vector:
        x, y = self.box.centre
        return (round(spot[0] - x, 3), height, round(spot[1] - y, 3))

    def on_sheet(self, spot: Spot) -> Spot:
        """Gives a spot's place in the board's print, whose origin is its middle."""
        x, _, z = self.at(spot)
        return x, z

    def cell_top(self, side: int, progress: int) -> Vector:
        point = self.rules.spec.paths[side][progress]
        flat = progress == self.rules.last and (self.hub or self.rules.spec.look == "inlaid")
        flat = flat and not self.rules.goal_cells
        return self.at(point, 0.01 if flat else self.tile_top)

    @cached_property
    def hub(self) -> Point | None:
        """The cell that four goals lie round, as Ludo's do, with nothing else beside it."""
        paths = () if self.rules.goal_cells else self.rules.spec.paths
        if len(paths) != 4:
            return None
        goals = {path[-1] for path in paths}
        around = Box.around(goals)
        x, y = round(around.x + 1), round(around.y + 1)
        if goals != {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}:
            return None
        return None if any(around.points() & set(path[:-1]) for path in paths) else (x, y)

    def spine(self, start: int, end: int) -> Floats:
        """Of a snake or a ladder, in its own larger units."""
        path, ends = self.rules.spec.paths[0], []
        # A raised figure seems further up than it is, and a snake's thin tail seems to end sooner.
        for at, above in ((start, 0.19), (end, 0.19 if end > start else 0.02)):
            spot = foothold(self._said, path[at], above)
            ends.append(np.divide(self.at(spot, self.cell_top(0, at)[1]), JUMP_SCALE))
        reach = np.array([self.box.width / 2 - 0.2, 9, self.box.height / 2 - 0.2]) / JUMP_SCALE
        return spine(*ends, winding=end < start, reach=reach)

    def pieces(self) -> Pieces:
        rules = self.rules
        stands = [[self.cell_top(s, at) for at in range(rules.last + 1)] for s in rules.sides]
        if self.jumps:
            stands = [self._over_jumps(stands[0])] * rules.players
        waiting = [self.yards[side].spots(rules.tokens)[0] for side in rules.sides]

        def place(player: int, token: int, progress: int) -> Vector:
            if progress == YARD:
                return self.at(waiting[player][token], 0.01)
            return stands[player][progress]

        def jump_path(start: int, end: int) -> list[Vector]:
            if (start, end) not in self.jumps:  # a sign, from which the token flies
                return []
            line = self.spine(start, end)[2:-2] + np.array([0, SNAKE_HEIGHT, 0])
            points = (line * JUMP_SCALE)[:: max(3, len(line) // 12)].round(2)
            return [(x, y, z) for x, y, z in points.tolist()]

        return Pieces(
            place,
            0.9,
            hop=0.4,
            hop_seconds=min(0.16, 2 / max(rules.top, -rules.rolls[0])),
            size=min(max(0.84, self.span / 15), 4),  # on a vast board, a token must still be found
            jump_path=jump_path,
        )

    def _over_jumps(self, stands: list[Vector]) -> list[Vector]:
        """A token stands on top of any snake or ladder that crosses its square."""
        tops, path = np.array(stands), self.rules.spec.paths[0]
        progress_at = {point: progress for progress, point in enumerate(path)}
        for start, end in self.jumps:
            line = self.spine(start, end)[::2, ::2] * JUMP_SCALE + self.box.centre
            nearest = line.round()
            points = nearest[np.linalg.norm(line - nearest, axis=1) < 0.4].astype(int).tolist()
            crossed = [progress_at[x, y] for x, y in points if (x, y) in progress_at]
            height = self.tile_top + (LADDER_HEIGHT if end > start else SNAKE_HEIGHT) * JUMP_SCALE
            tops[crossed, 1] = np.maximum(tops[crossed, 1], height)
        return [(x, y, z) for x, y, z in tops.round(3).tolist()]
