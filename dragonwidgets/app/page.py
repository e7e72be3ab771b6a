"""What a visitor's kernel runs."""

from pathlib import Path
from typing import Any

from dragonwidgets.app.keeper import Keeper
from dragonwidgets.app.links import read_link
from dragonwidgets.app.room import Room
from dragonwidgets.app.store import Store
from dragonwidgets.app.stored_match import StoredMatch
from dragonwidgets.app.ticket import Ticket
from dragonwidgets.boards.board import Board
from dragonwidgets.boards.catalogue import show
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.play.match import Match


def _table(ticket: Ticket) -> tuple[Match, dict[str, Any]]:
    store = Store(Path(ticket.folder))
    try:
        if ticket.match and (kept := store.find(ticket.match)):
            if kept.host is None:
                return StoredMatch(store, kept.id), kept.view
            return Room(store, kept.id, ticket.visitor, kept.host), kept.view
    except DragonError as error:
        ticket.trouble = f"the saved one cannot be read, so this is a new one: {error}"
    return read_link(ticket.query)[:2]


def open_board(ticket: Ticket | None = None) -> Board:
    ticket = ticket or Ticket.from_environment()
    match, view = _table(ticket)
    board = show(match, **view)
    host = board._running
    board._add(Keeper(host, ticket.trouble))
    if isinstance(match, Room):
        from dragonwidgets.app.lobby import Lobby  # its QR library takes time to import

        board._add(Lobby(host, match, ticket.invitation, ticket.reaches_others))
    if host.face.moves_alone and match.state.die is not None:
        host.controls.roll()  # the last kernel stopped between a roll and its move
    return board
