"""How Dragon Wheel shows a moment."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from dragonwidgets.boards.catalogue import BOARDS, WHEEL_MODES
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.pieces import Pieces
from dragonwidgets.boards.common.view import BoardView, Controls, Shot
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.dragon_wheel import ludo, scene, snakes
from dragonwidgets.boards.dragon_wheel.furniture import RAIL_TOP, TABLE_TOP, WIDTH
from dragonwidgets.boards.dragon_wheel.hud import Hud
from dragonwidgets.engine.state import Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.scene.dice import showing
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.scene.script import Pose, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import plate
from dragonwidgets.scene.stage import Stage

_ROLL_SECONDS = 0.9
_HALF = WIDTH / 2 + 0.15
_BOUNDS: list[Vector] = [
    (x, y, z) for x in (-_HALF, _HALF) for y in (TABLE_TOP, RAIL_TOP) for z in (-_HALF, _HALF)
]


def _carried_over(rules: Rules, game: str) -> Rules:
    """The same house rules for either game, less those that only the other one can have."""
    if game == rules.game:
        return rules
    usual, here = dict(GAMES[game].usual), dict(rules.spec.usual)
    # On the wheel, entering on every roll would let captures go on for ever.
    own_entry = rules.enter_on != here["enter_on"] and rules.enter_on != rules.rolls
    return replace(
        rules,
        spec=GAMES[game],
        enter_on=rules.enter_on if own_entry else usual["enter_on"],
        walk_in=usual["walk_in"] if rules.walk_in == here["walk_in"] else rules.walk_in,
        jumps=(),
        blank=False,
        safe_cells=False,
    )


def _rules_for(game: str, viewer: Viewer) -> Rules:
    """A game that this table has switched away from comes back with all its rules."""
    now, earlier = viewer.match.rules, viewer.earlier_rules.get(game)
    return (
        earlier if earlier and _carried_over(earlier, now.game) == now else _carried_over(now, game)
    )


def _modes(viewer: Viewer) -> dict[str, Rules]:
    return {game: _rules_for(game, viewer) for game in WHEEL_MODES.values()}


class WheelView(BoardView):
    theme, folder = "dw-wheel", Path(__file__).parent
    games = tuple(WHEEL_MODES.values())
    waits = ranks = False
    audible = True
    mark_at, mark_size = (0.36, 0.1, 0.3), 0.3

    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        self.rules = _modes(viewer)
        scope = viewer.page.new_scope()
        self._scene = scene.WheelScene(scope, self.rules, viewer.match.rules)
        self._runners = ludo.pieces(self.rules["ludo-wheel"])
        self._climbers = snakes.pieces(self.rules["snakes-and-ladders"])
        stage = Stage(scope, self._scene.graph, scene.SETUP, label=BOARDS["dragon-wheel"].title)
        self._hud = Hud(scope, controls, stage.bridge)
        self._assemble(scope, stage, controls, self._hud.parts)

    @classmethod
    def scenery(cls, viewer: Viewer) -> list[Scenery]:
        modes = _modes(viewer)
        return [scene.common(modes), scene.surface(modes, viewer.match.rules.game)]

    def write(self, moment: Moment) -> None:
        self._hud.write(moment)

    def is_ready(self, rules: Rules) -> bool:
        return super().is_ready(rules) and self._scene.has(rules.game)

    def missing(self, rules: Rules) -> list[Scenery]:
        return [] if self._scene.has(rules.game) else [scene.surface(self.rules, rules.game)]

    def prepare(self, rules: Rules) -> None:
        if not self._scene.has(rules.game):
            self._scene.lay(rules)

    @staticmethod
    def route_cells(rules: Rules) -> tuple[int, int]:
        return rules.last + 1, 0

    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        surface = ludo if game == "ludo-wheel" else snakes
        cover = plate(surface.PITCH - 0.08, surface.PITCH - 0.08, 0.12).at(0, 0.008, 0)
        tops = map(surface.cell_top, range(self.rules[game].last + 1))
        return self.stage.part(game), [cover.at(*top) for top in tops]

    @staticmethod
    def pieces_for(rules: Rules) -> Pieces:
        return ludo.pieces(rules) if rules.game == "ludo-wheel" else snakes.pieces(rules)

    def _pieces(self, rules: Rules) -> Pieces:
        return self._runners if rules.game == "ludo-wheel" else self._climbers

    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        on_wheel = moment.state.rules.game == "ludo-wheel"
        pieces = self._pieces(moment.state.rules)
        poses = pieces.poses(moment.state, self.offered(moment))
        shot = Shot(poses, _BOUNDS if on_wheel else [*_BOUNDS, (0, TABLE_TOP, snakes.DOCK_EDGE)])
        poses["ludo-wheel"] = Pose(visible=on_wheel)
        poses["snakes-and-ladders"] = Pose(visible=not on_wheel)
        poses["goal-ring"] = Pose(
            visible=on_wheel, at=(0, ludo.GOAL_TOP + 0.25, 0), bob=0.14, sway=0.05
        )
        # Among the squares the die is small, and floats over the point where four of them meet.
        at, size = ((0, 1.45, 0.25), 1.0) if on_wheel else ((0, 0.75, 0.2), 0.44)
        poses["dragon"] = Pose(at=at, size=size, spin=0.45, bob=0.12, sway=0.12)
        poses["die"] = Pose(facing=showing(moment.last.die if moment.last else 1))
        if step and step.is_roll:
            shot.seconds = poses["dragon"]["whirl"] = poses["die"]["toss"] = _ROLL_SECONDS / speed
            shot.sounds = [("shake", 0), ("throw", 0.38 / speed)]
        elif step:
            shot.seconds = pieces.send_off(poses, step, speed)
        return shot
