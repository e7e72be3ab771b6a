"""The DragonWheel widget."""

from typing import Any

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.dragon_wheel.face import WheelFace
from dragonwidgets.engine.errors import unknown

_MODES = {"ludo": "ludo-wheel", "snakes": "snakes-and-ladders"}


class DragonWheel(Board):
    """Ludo Wheel (`mode="ludo"`) and Snakes & Ladders (`mode="snakes"`), for six dragons.

    Takes the options of `Match` and of `show`.
    """

    _games = tuple(_MODES.values())
    _face_for = WheelFace

    def __init__(self, mode: str = "ludo", **options: Any) -> None:
        if not isinstance(mode, str) or mode not in _MODES:
            raise unknown("mode", mode, _MODES)
        super().__init__(_MODES[mode], **options)
