"""The Tabletop widget."""

from typing import Unpack

from dragonwidgets.boards.board import Board, read_options
from dragonwidgets.boards.common.settings import BoardOptions
from dragonwidgets.boards.tabletop.view import TabletopView
from dragonwidgets.rulebook.game import Game


class Tabletop(Board):
    """A board for any game: a `Game`, or a name in `dw.games` such as "ludo" or "ur".

    Takes the options of `Match` and of `show`.
    """

    _view_type = TabletopView

    def __init__(self, game: str | Game, **options: Unpack[BoardOptions]) -> None:
        super().__init__(*read_options(game, options))
