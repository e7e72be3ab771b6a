"""The DragonWheel widget."""

from typing import Unpack

from dragonwidgets.boards.board import Board, read_options
from dragonwidgets.boards.catalogue import wheel_game
from dragonwidgets.boards.common.settings import BoardOptions
from dragonwidgets.boards.dragon_wheel.view import WheelView


class DragonWheel(Board):
    """Ludo Wheel (`mode="ludo"`) and Snakes & Ladders (`mode="snakes"`), for six dragons.

    Takes the options of `Match` and of `show`.
    """

    _view_type = WheelView

    def __init__(self, mode: str = "ludo", **options: Unpack[BoardOptions]) -> None:
        super().__init__(*read_options(wheel_game(mode), options))
