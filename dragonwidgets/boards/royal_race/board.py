"""The RoyalRace widget."""

from typing import Any

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.royal_race.face import RoyalFace


class RoyalRace(Board):
    """Royal Race: you and three computer players, with four tokens each.

    Takes the options of `Match` and of `show`.
    """

    _face_for = RoyalFace

    def __init__(self, **options: Any) -> None:
        super().__init__("royal-race", **options)
