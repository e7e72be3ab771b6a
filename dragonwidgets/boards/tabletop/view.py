"""How the Tabletop shows a moment."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.pieces import Pieces, actor
from dragonwidgets.boards.common.view import BoardView, Controls, Shot
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.tabletop import scene
from dragonwidgets.boards.tabletop.dice import Dice
from dragonwidgets.boards.tabletop.hud import Hud
from dragonwidgets.boards.tabletop.layout import TABLE_TOP, Layout
from dragonwidgets.engine.drawing.squares import inscribed
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.engine.step import Step
from dragonwidgets.rulebook.wording import square_words
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.scene.script import Aside, Pick, Pose, Setup, SquareText, Vector
from dragonwidgets.scene.shape import Shape
from dragonwidgets.scene.solids import plate
from dragonwidgets.scene.stage import Stage
from dragonwidgets.words import local

_ROLL_SECONDS = 0.75


class TabletopView(BoardView):
    theme, folder = "dw-tabletop", Path(__file__).parent
    moves_alone = passes_alone = audible = keyed = offers_auto_move = True
    mark_at, mark_size = (0.3, 0.1, 0.28), 0.26

    def __init__(self, viewer: Viewer, controls: Controls) -> None:
        scope, rules = viewer.page.new_scope(), viewer.match.rules
        self.rules = {rules.game: rules}
        self._layout = layout = Layout(rules)
        self._pieces = layout.pieces()
        self._dice = Dice(rules.faces)
        self._place_dice()
        setup = Setup(distance=2.6 * layout.span + 8, tilt=(24, 20))
        said = inscribed(rules)
        setup["notes"] = [
            SquareText(text=local(square_words(square)), at=layout.at(point, layout.tile_top))
            for point, square in said.items()
        ]
        # Whatever is printed would lie on its side.
        wordless = not (said or rules.spec.numbered or self._dice.has_numbers)
        setup["upright"] = wordless and layout.is_long
        stage = Stage(
            scope,
            scene.build(scope, layout, viewer.page.language),
            setup,
            label=title_of(rules.spec),
        )
        self._hud = Hud(scope, rules, controls, stage.bridge)
        self._assemble(scope, stage, controls, self._hud.parts)

    @classmethod
    def stylesheets(cls) -> list[Path]:
        return [*super().stylesheets(), cls.folder / "cards.css"]

    @classmethod
    def can_show(cls, rules: Rules) -> bool:
        return True

    @classmethod
    def scenery(cls, viewer: Viewer) -> list[Scenery]:
        return [scene.scenery(viewer.match.rules, viewer.page.language)]

    def write(self, moment: Moment) -> None:
        self._hud.write(moment)

    @staticmethod
    def route_cells(rules: Rules) -> tuple[int, int]:
        return rules.last + 1, 0

    def cell_covers(self, game: str) -> tuple[Any, list[Shape]]:
        rules, cover = self.rules[game], plate(0.86, 0.86, 0.1).at(0, 0.008, 0)
        tops = (self._layout.cell_top(rules.sides[0], at) for at in range(rules.last + 1))
        return self.stage.part(), [cover.at(*top) for top in tops]

    @staticmethod
    @lru_cache(maxsize=8)
    def pieces_for(rules: Rules) -> Pieces:
        return Layout(rules).pieces()

    def direct(self, moment: Moment, step: Step | None, speed: float) -> Shot:
        state, latest = moment.standing, step or moment.last
        shot = Shot(
            self._pieces.poses(state, self.offered(moment)), self._bounds, aside=self._aside
        )
        for player, tokens in enumerate(state.positions):
            _, pitch = self._layout.yards[state.rules.sides[player]].spots(len(tokens))
            for token in (token for token, at in enumerate(tokens) if at == YARD):
                shot.poses[actor(player, token)]["size"] = 0.86 * min(
                    pitch, 1.6 * self._pieces.size
                )
        if step and not step.is_roll:
            shot.seconds = self._pieces.send_off(shot.poses, step, speed)
        elif step:
            shot.seconds, shot.sounds = _ROLL_SECONDS / speed, [("throw", 0.5 / speed)]
        variety = latest.before.round + latest.before.turn if latest else 0
        tossing = shot.seconds if step and step.is_roll else 0
        shot.poses |= self._dice.poses(latest.die if latest else None, variety, tossing)
        shot.poses["dice"] = self._tray
        self._show_landings(moment, shot)
        return shot

    def _show_landings(self, moment: Moment, shot: Shot) -> None:
        """A ring where each movable token would land. A tap there plays it."""
        state, moves = moment.state, self.choices(moment)
        for token in range(state.rules.tokens):
            shot.poses[scene.landing(token)] = Pose(visible=False)
        firsts = {move.start: move for move in reversed(moves)}
        for token, _, end, _ in firsts.values():
            name = scene.landing(token)
            at = self._pieces.place(state.turn, token, end)
            shot.poses[name] = Pose(at=at, size=self._pieces.size)
            if end not in firsts:  # else the tap means the token that stands there
                shot.picks.append(Pick(token=token, actor=name))

    def _place_dice(self) -> None:
        """Below the board, or beside it where the window has the width to spare."""
        (x, z), dice = self._layout.half, self._dice
        size = min(max(0.75, self._layout.span * 0.085), 2 * x / dice.width)
        depth, width = dice.depth * size + 0.25, dice.width * size + 0.25
        board: list[Vector] = [
            (a, y, b) for a in (-x, x) for y in (TABLE_TOP, 0.2) for b in (-z, z)
        ]
        board.append((0, 0.9 * self._pieces.size, 0.5 - self._layout.box.height / 2))
        self._tray = Pose(at=(0, TABLE_TOP, z + depth / 2 + 0.1), size=size)
        # The row's ends and top stand out furthest when the board is turned upright.
        row = [(a * width / 2, TABLE_TOP + y, z + depth) for a in (-1, 1) for y in (0, size)]
        self._bounds = [*board, *row]
        self._aside = Aside(
            actor="dice",
            at=(x + width / 2 + 0.1, TABLE_TOP, z * 0.6),
            bounds=[*board, (x + width + 0.1, TABLE_TOP, z)],
            aspect=(2 * x + width) / (2 * z + depth) / 0.92,
        )
