"""The LudoDash widget."""

from typing import Unpack

from dragonwidgets.boards.board import Board, read_options
from dragonwidgets.boards.common.settings import BoardOptions
from dragonwidgets.boards.ludo_dash.view import DashView


class LudoDash(Board):
    """Ludo Dash 3D: four players with one token each, taking turns at one screen.

    Takes the options of `Match` and of `show`.
    """

    _view_type = DashView

    def __init__(self, **options: Unpack[BoardOptions]) -> None:
        super().__init__(*read_options("ludo-dash", options))
