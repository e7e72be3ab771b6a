"""Opens a table that has a keeper, and gives its address."""

from time import time

from dragonwidgets.boards.catalogue import board_for
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeper import Keeper, as_log, new_id
from dragonwidgets.table.keeping.kept import Kept, Storage


def new_keeper(
    storage: Storage, opening: Change, settings: Settings, founder: str | None = None
) -> Keeper:
    """Makes the keeper of a match that is not stored yet. One with a founder is a room's."""
    board = board_for(opening.result.rules.game)
    kept = Kept(new_id(), board, settings.chosen(), founder, time())
    return Keeper(storage, kept, as_log(opening.entries))


def address_of(kept: Kept) -> str:
    return f"?game={kept.board}&match={kept.id}"
