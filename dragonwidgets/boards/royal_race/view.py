"""How Royal Race shows a moment."""

from collections.abc import Iterator
from math import copysign
from pathlib import Path
from typing import Any

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.pieces import Pieces, actor
from dragonwidgets.boards.common.view import BoardView, Controls, Shot
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.royal_race import layout, scene
from dragonwidgets.boards.royal_race.hud import Hud
from dragonwidgets.engine.given_names import TITLES
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.scene.script import Label, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import disc
from dragonwidgets.scene.stage import Stage
from dragonwidgets.words import _, local

_BOUNDS: list[Vector] = [(-7.2, 0, -7.2), (7.2, 0, 7.2)]


def _labels(moment: Moment) -> Iterator[Label]:
    """The name over each yard, and how far each token in a finishing area has to go."""
    rules = moment.state.rules
    for player, tokens in enumerate(moment.state.positions):
        x, z = layout.yard(rules.sides[player])
        above = (x, 0, z - layout.YARD_RADIUS - 0.5)
        yield Label(
            text=local(moment.names[player]), kind="dw-home", actor=None, at=above, size=0.54
        )
        for token, progress in enumerate(tokens):
            still = progress == moment.standing.positions[player][token]
            if still and rules.ring <= progress < rules.last:
                right, down = layout.CORNERS[token]
                beside = (x + right * 1.62, 0, z + down * 0.33)
                # Translators: tiny, beside a token: how many steps it still has to make.
                text = local(_("{steps} to go", steps=rules.last - progress))
                yield Label(text=text, kind="dw-to-go", actor=None, at=beside, size=0.34)


class RoyalView(BoardView):
    theme, folder = "dw-royal", Path(__file__).parent
    games = ("royal-race",)
    passes_alone, tosses_die = True, False
    mark_at, mark_size = (0.4, 0, -0.42), 0.3
    pointer_at = (0, 0, 0)

    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        scope, rules = viewer.page.new_scope(), viewer.match.rules
        self.rules = {rules.game: rules}
        stage = Stage(
            scope, scene.build(scope, rules), scene.SETUP, label=TITLES["royal-race"], flat=True
        )
        self._pieces = layout.pieces(rules)
        self._hud = Hud(scope, controls, stage.bridge)
        self._assemble(scope, stage, controls, self._hud.parts)

    @classmethod
    def scenery(cls, viewer: Viewer) -> list[Scenery]:
        return [scene.scenery(viewer.match.rules)]

    def write(self, moment: Moment) -> None:
        self._hud.write(moment)

    def bare_labels(self, moment: Moment) -> list[Label]:
        """The scene has no die, so the latest roll stands in a corner of its player's yard."""
        if (last := moment.playing or moment.last) is None:
            return []
        x, z = layout.YARDS[last.before.rules.sides[last.before.turn]]
        corner = (x + copysign(2.3, x), 0, z + 2.3)
        return [Label(text=str(last.die), kind="dw-rolled", actor=None, at=corner, size=0.7)]

    def choices(self, moment: Moment) -> tuple[Move, ...]:
        return moment.moves

    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        cover = disc(0.375, 24).at(0, 0.01, 0)  # below the arrows and stars
        cells = range(self.rules[game].ring)
        return self.stage.part(), [cover.at(*layout.cell_top(cell)) for cell in cells]

    @staticmethod
    def pieces_for(rules: Rules) -> Pieces:
        return layout.pieces(rules)

    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        state = moment.standing
        shot = Shot(
            self._pieces.poses(state, self.offered(moment) * bool(moment.pointers)),
            _BOUNDS,
            labels=list(_labels(moment)),
        )
        for player, tokens in enumerate(state.positions):
            for token, progress in enumerate(tokens):
                if state.cell(player, token) is None:
                    shot.poses[actor(player, token)]["size"] = 1.16 if progress == YARD else 0.86
        if step:
            shot.seconds = self._pieces.send_off(shot.poses, step, speed)
        return shot
