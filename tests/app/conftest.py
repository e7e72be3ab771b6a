from urllib.parse import parse_qs

import pytest

from dragonwidgets.app.live.page import open_board
from dragonwidgets.app.live.room import first_seating
from dragonwidgets.app.live.ticket import Ticket
from dragonwidgets.app.store.database import Store
from dragonwidgets.app.store.stored_match import opening_entry
from dragonwidgets.app.web.links import read_link
from dragonwidgets.play.dice import Dice


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def table(store, kernel, tmp_path):
    """Stores the table of an address, and returns a function that opens it as some visitor."""

    def create(query, dice=()):
        match, settings, room = read_link(parse_qs(query))
        match._dice = Dice(987654321, dice)
        entries = [opening_entry(match), *(first_seating(match, "host") if room else [])]
        host, view = "host" if room else None, settings.chosen()
        match_id = store.create("board", view, host, entries)
        return lambda visitor="host": open_board(
            Ticket(str(tmp_path), visitor, match_id, host, view)
        )

    return create
