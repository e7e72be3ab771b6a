"""The LudoDash widget."""

from typing import Any

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.ludo_dash.face import DashFace


class LudoDash(Board):
    """Ludo Dash 3D: four players with one token each, taking turns at one screen.

    Takes the options of `Match` and of `show`.
    """

    _face_for = DashFace

    def __init__(self, **options: Any) -> None:
        super().__init__("ludo-dash", **options)
