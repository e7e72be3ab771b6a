"""Puts a match on the right board. Each board is imported only when it is asked for."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, Unpack

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.catalogue import BOARDS, OWN, board_for
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, ShowOptions
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.engine.errors import OptionError, check_names, quote
from dragonwidgets.engine.state import Rules, State, checked
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.scene.scope import Scenery


def _kind(name: str) -> type[Board]:
    entry = BOARDS[name]
    kind: type[Board] = getattr(
        import_module(f"dragonwidgets.boards.{entry.folder}.board"), entry.widget
    )
    return kind


def board_kind(rules: Rules) -> type[Board]:
    return kind if (kind := _kind(board_for(rules.game))).can_show(rules) else _kind(OWN)


def scenery_for(viewer: Viewer) -> Sequence[Scenery]:
    """What `build_board` will lay."""
    return board_kind(viewer.match.rules)._scenery(viewer)  # noqa: SLF001 - no part of the API


def build_board(
    viewer: Viewer, options: Mapping[str, Any], more: Iterable[StripMaker] = ()
) -> Board:
    kind = board_kind(viewer.match.rules)
    # Past the board's own constructor, which would make a match from options.
    board: Board = kind.__new__(kind)
    Board.__init__(board, viewer, options, more)
    return board


def for_people(state: State, names: Iterable[str | None] | None = None) -> Match:
    """With no bot, so that the position stands until somebody plays."""
    return Match.from_state(state, seats=[HUMAN] * checked(state).rules.players, names=names)


def show(match: Match | State, **options: Unpack[ShowOptions]) -> Board:
    """The right board for a match, live: each follows the other.

    Given a State, it shows that position, from which people can play every seat.
    `help(dw.ShowOptions)` lists the options. Raises OptionError for a bad one.
    """
    if not isinstance(match, Match | State):
        raise OptionError(f"show() takes a Match or a State, not {quote(match)}.")
    check_names(options, SHOW_OPTIONS)
    viewer = Viewer.of(match if isinstance(match, Match) else for_people(match))
    viewer.on_show = None if viewer.match is match else viewer.match.state
    return build_board(viewer, options)
