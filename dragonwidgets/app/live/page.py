"""What a visitor's kernel runs."""

from functools import partial
from pathlib import Path

from dragonwidgets.app.live.room import Room
from dragonwidgets.app.live.store_sync import StoreSync
from dragonwidgets.app.live.ticket import Ticket
from dragonwidgets.app.live.viewers import RoomViewer, StoredViewer
from dragonwidgets.app.store.database import Store
from dragonwidgets.app.store.stored_match import StoredMatch
from dragonwidgets.boards.board import Board, StripMaker
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.show import build_board
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.play.match import Match


def _viewer(ticket: Ticket) -> Viewer:
    store = Store(Path(ticket.folder))
    try:
        if ticket.match and ticket.host:
            return RoomViewer(Room(store, ticket.match, ticket.visitor, ticket.host))
        if ticket.match:
            return StoredViewer(StoredMatch(store, ticket.match))
    except DragonError as error:
        ticket.trouble = f"the saved one cannot be read, so this is a new one: {error}"
    return Viewer(Match.from_json(ticket.unsaved))


def open_board(ticket: Ticket | None = None) -> Board:
    ticket = ticket or Ticket.from_environment()
    viewer = _viewer(ticket)
    strips: list[StripMaker] = [partial(StoreSync, trouble=ticket.trouble)]
    if isinstance(room := viewer.match, Room):
        from dragonwidgets.app.live.lobby import Lobby  # its QR library takes time to import

        strips.append(lambda shown: Lobby(shown, room, ticket.invitation, ticket.reaches_others))
    return build_board(viewer, Settings(**ticket.settings), strips)
