"""Puts a match on the right board. Each board is imported only when it is asked for."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Unpack

from dragonwidgets.boards.board import Board, StripMaker
from dragonwidgets.boards.catalogue import BOARDS, OWN, board_for
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, Settings, ShowOptions
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.match import Match
from dragonwidgets.scene.scope import Scenery


def _kind(name: str) -> type[Board]:
    entry = BOARDS[name]
    kind: type[Board] = getattr(
        import_module(f"dragonwidgets.boards.{entry.folder}.board"), entry.widget
    )
    return kind


def _kind_for(viewer: Viewer) -> type[Board]:
    rules = viewer.match.rules
    return kind if (kind := _kind(board_for(rules.game))).can_show(rules) else _kind(OWN)


def scenery_for(viewer: Viewer) -> Sequence[Scenery]:
    """What `build_board` will lay."""
    return _kind_for(viewer)._scenery(viewer)  # noqa: SLF001 - it is no part of a board's API


def build_board(viewer: Viewer, settings: Settings, more: Iterable[StripMaker] = ()) -> Board:
    kind = _kind_for(viewer)
    # Past the board's own constructor, which would make a match from options.
    board: Board = kind.__new__(kind)
    Board.__init__(board, viewer, settings, more)
    return board


def show(match: Match, **options: Unpack[ShowOptions]) -> Board:
    """The right board for a match, live: each follows the other.

    `speed` divides every delay, `toolbar=True` adds undo, replay, download and more, `odds=True`
    shows live win chances, and `coach=True` offers hints and a review.
    Raises OptionError for a bad option.
    """
    if not isinstance(match, Match):
        raise OptionError(f"show() takes a Match, not {quote(match)}.")
    check_names(options, SHOW_OPTIONS)
    return build_board(Viewer.of(match), Settings(**options))
