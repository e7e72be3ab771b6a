"""How Royal Race shows a moment."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.pieces import actor
from dragonwidgets.boards.common.view import BoardView, Controls, Shot
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.royal_race import layout, scene
from dragonwidgets.boards.royal_race.hud import Hud
from dragonwidgets.engine.route import YARD
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.scene.script import Label, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import disc
from dragonwidgets.scene.stage import Stage

_BOUNDS: list[Vector] = [(-7.2, 0, -7.2), (7.2, 0, 7.2)]


def _labels(moment: Moment) -> Iterator[Label]:
    """The name over each yard, and how far each token in a finishing area has to go."""
    rules = moment.state.rules
    for player, tokens in enumerate(moment.state.positions):
        x, z = layout.yard(rules.sides[player])
        above = (x, 0, z - layout.YARD_RADIUS - 0.5)
        yield Label(text=moment.names[player], kind="dw-home", actor=None, at=above, size=0.54)
        for token, progress in enumerate(tokens):
            still = progress == moment.standing.positions[player][token]
            if still and rules.route.ring <= progress < rules.last:
                right, down = layout.CORNERS[token]
                beside = (x + right * 1.62, 0, z + down * 0.33)
                text = f"{rules.last - progress} to go"
                yield Label(text=text, kind="dw-to-go", actor=None, at=beside, size=0.34)


class RoyalView(BoardView):
    games = ("royal-race",)
    passes_alone, tosses_die = True, False
    mark_at, mark_size = (0.4, 0, -0.42), 0.3
    pointer_at = (0, 0, -0.36)

    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        scope, rules = viewer.new_scope(), viewer.match.rules
        self.rules = {rules.game: rules}
        stage = Stage(scope, scene.build(scope, rules), scene.SETUP, label="Royal Race", flat=True)
        self._pieces = layout.pieces(rules)
        self._hud = Hud(scope, controls, stage.bridge)
        super().__init__(scope, stage, controls, self._hud.parts, Path(__file__).parent, "dw-royal")

    @classmethod
    def scenery(cls, viewer: Viewer) -> list[Scenery]:
        return [scene.scenery(viewer.match.rules)]

    def write(self, moment: Moment) -> None:
        self._hud.write(moment)

    def choices(self, moment: Moment) -> tuple[Move, ...]:
        return moment.moves

    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        cover = disc(0.375, 24).at(0, 0.01, 0)  # below the arrows and stars
        cells = range(self.rules[game].route.ring)
        return self.stage.part(), [cover.at(*layout.cell_top(cell)) for cell in cells]

    def cell_at(self, rules: Rules, player: int, move: Move) -> tuple[str | None, Vector]:
        return None, self._pieces.place(player, move.token, move.end)

    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        state = moment.standing
        shot = Shot(self._pieces.poses(state), _BOUNDS, labels=list(_labels(moment)))
        for player, tokens in enumerate(state.positions):
            for token, progress in enumerate(tokens):
                if state.cell(player, token) is None:
                    shot.poses[actor(player, token)]["size"] = 1.16 if progress == YARD else 0.86
        if step:
            shot.seconds = self._pieces.send_off(shot.poses, step, speed)
        return shot
