"""The RoyalRace widget."""

from typing import Unpack

from dragonwidgets.boards.board import Board, read_options
from dragonwidgets.boards.common.settings import BoardOptions
from dragonwidgets.boards.royal_race.view import RoyalView


class RoyalRace(Board):
    """Royal Race: you and three computer players, with four tokens each.

    Takes the options of `Match` and of `show`.
    """

    _view_type = RoyalView

    def __init__(self, **options: Unpack[BoardOptions]) -> None:
        super().__init__(*read_options("royal-race", options))
