"""How Ludo Dash shows a moment."""

from pathlib import Path
from typing import Any

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.pieces import Pieces, actor
from dragonwidgets.boards.common.view import BoardView, Controls, Shot
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.ludo_dash import layout, scene
from dragonwidgets.boards.ludo_dash.hud import Hud
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.engine.state import Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.scene.dice import showing
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.scene.script import Pose, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import plate
from dragonwidgets.scene.stage import Stage

_ROLL_SECONDS = 0.75
_DIE_AT = (3.15, 0.8, -4.0)
_TOWARDS_VIEWER = (0.254, -0.185, -0.049, 0.948)  # three faces show, the rolled one most
_EDGES = (-layout.HALF_BASE - 0.05, layout.HALF_BASE + 0.05)
_BOUNDS: list[Vector] = [
    *((x, y, z) for x in _EDGES for y in (-layout.BASE_DEPTH, 0) for z in _EDGES),
    (-3, 1.3, -3),
    (3.8, 1.55, -4.55),
]


class DashView(BoardView):
    theme, folder = "dw-dash", Path(__file__).parent
    carrier = scene.SETUP["drag"]["carrier"]
    games = ("ludo-dash",)
    moves_alone = passes_alone = True
    mark_at, mark_size = (0, 1.15, 0), 0.24

    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        scope, rules = viewer.page.new_scope(), viewer.match.rules
        self.rules = {rules.game: rules}
        stage = Stage(scope, scene.build(scope, rules), scene.SETUP, label=TITLES["ludo-dash"])
        self._pieces = layout.pieces(rules)
        self._hud = Hud(scope, rules, controls, stage.bridge)
        self._assemble(scope, stage, controls, self._hud.parts)

    @classmethod
    def scenery(cls, viewer: Viewer) -> list[Scenery]:
        return [scene.scenery(viewer.match.rules)]

    def write(self, moment: Moment) -> None:
        self._hud.write(moment)

    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        cover = plate(0.9, 0.9, 0.15).at(0, 0.032, 0)
        cells = range(self.rules[game].ring)
        return self.stage.part("turntable", "board"), [cover.at(*layout.cell_top(c)) for c in cells]

    @staticmethod
    def pieces_for(rules: Rules) -> Pieces:
        return layout.pieces(rules)

    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        state = moment.standing
        poses = self._pieces.poses(state, self.offered(moment))
        for player in range(state.rules.players):
            active = player == moment.featured
            for token in range(state.rules.tokens):
                pose = poses[actor(player, token)]
                pose["bob"], pose["spin"] = (0.12, 1.6) if active else (0.025, 0.3)
                pose["size"] *= 1.18 if active else 1
        # The gem rises to crown whoever stands on the goal.
        crowning = any(state.rules.last in tokens for tokens in state.positions)
        poses["gem"] = Pose(at=(0, 2.0 if crowning else 0.9, 0), spin=1.1, bob=0.12)
        poses["goal-ring"] = Pose(at=(0, layout.GOAL_TOP + 0.02, 0), bob=0.06, sway=0.05)
        poses["board"] = Pose(sway=0.016)
        poses["die-stand"] = Pose(at=_DIE_AT, facing=_TOWARDS_VIEWER, bob=0.14, sway=0.07)
        latest = step or moment.last
        poses["die"] = Pose(facing=showing(latest.die if latest else 1))
        shot = Shot(poses, _BOUNDS)
        if step and step.is_roll:
            shot.seconds = poses["die"]["toss"] = _ROLL_SECONDS / speed
        elif step:
            shot.seconds = self._pieces.send_off(poses, step, speed)
            poses["gem"]["wait"] = max(0, shot.seconds - 0.4 / speed)
        return shot
