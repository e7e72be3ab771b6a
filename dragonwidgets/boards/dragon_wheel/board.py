"""The DragonWheel widget."""

from dataclasses import replace
from typing import Any

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.dragon_wheel.face import WheelFace
from dragonwidgets.engine.errors import unknown
from dragonwidgets.engine.games import GAMES
from dragonwidgets.engine.rules import Rules

_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}


def _carried_over(rules: Rules, game: str) -> Rules:
    """The same house rules for either game, less those that only the other one can have."""
    if game == rules.game:
        return rules
    preset = GAMES[game].rules
    usual_entry = rules.enter_on == GAMES[rules.game].rules.enter_on
    enter_on = preset.enter_on if usual_entry else rules.enter_on
    return replace(
        rules, game=game, route=preset.route, enter_on=enter_on, jumps=(), safe_cells=False
    )


class DragonWheel(Board):
    """Ludo Wheel (`mode="ludo"`) and Snakes & Ladders (`mode="snakes"`), for six dragons.

    Takes the options of `Match`, and `speed`.
    """

    def __init__(self, mode: str = "ludo", **options: Any) -> None:
        if not isinstance(mode, str) or mode not in _MODES:
            raise unknown("mode", mode, _MODES)
        super().__init__(_MODES[mode], **options)

    def _make_face(self) -> WheelFace:
        self._rules = {game: _carried_over(self.match.rules, game) for game in _MODES.values()}
        return WheelFace(self._rules, self._controls)

    def _switch(self, game: str) -> None:
        if game == self.match.rules.game:
            self._reset()
        else:
            self._attach(self.match._rematch(self._rules[game]))
