"""The DragonWheel widget."""

from typing import Any

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.catalogue import wheel_game
from dragonwidgets.boards.dragon_wheel.face import WheelFace


class DragonWheel(Board):
    """Ludo Wheel (`mode="ludo"`) and Snakes & Ladders (`mode="snakes"`), for six dragons.

    Takes the options of `Match` and of `show`.
    """

    _face_for = WheelFace

    def __init__(self, mode: str = "ludo", **options: Any) -> None:
        super().__init__(wheel_game(mode), **options)
