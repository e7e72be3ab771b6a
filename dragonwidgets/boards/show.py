"""Puts a match on the right board. Each board is imported only when it is asked for."""

from collections.abc import Iterable
from importlib import import_module
from typing import Unpack

from dragonwidgets.boards.board import Board, StripMaker
from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, Settings, ShowOptions
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.match import Match


def build_board(viewer: Viewer, settings: Settings, more: Iterable[StripMaker] = ()) -> Board:
    name = board_for(viewer.match.rules.game)
    module = import_module(f"dragonwidgets.boards.{name.replace('-', '_')}.board")
    kind: type[Board] = getattr(module, BOARDS[name].widget)
    # Past the board's own constructor, which would make a match from options.
    board: Board = kind.__new__(kind)
    Board.__init__(board, viewer, settings, more)
    return board


def show(match: Match, **options: Unpack[ShowOptions]) -> Board:
    """The right board for a match, live: each follows the other.

    `speed` divides every delay, `toolbar=True` adds undo, replay, download and more, and
    `odds=True` shows live win chances. Raises OptionError for a bad option.
    """
    if not isinstance(match, Match):
        raise OptionError(f"show() takes a Match, not {quote(match)}.")
    check_names(options, SHOW_OPTIONS)
    return build_board(Viewer(match), Settings(**options))
