"""Records that visitors upload, from a board's toolbar or from the gallery."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.match.match import Match
from dragonwidgets.match.record import extras_in
from dragonwidgets.pages.home import MAX_FILE_BYTES
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeping.kept import Storage, StoreError
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Job
from dragonwidgets.work.workers import Workers

MAX_UPLOADED_ROLLS = 10_000
MAX_STORED_BYTES = 5_000_000  # of one browser's matches, past which it can upload no more


class Upload(NamedTuple):
    opening: Change
    settings: Settings  # the extras that were on, and the toolbar that can download it again


def _check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        words = _("That record is too long: the limit here is {most} bytes. A notebook opens it.")
        raise RecordError(words.filled(most=MAX_FILE_BYTES))


def read_record(data: bytes) -> Upload:
    """Raises a DragonError that says what is wrong."""
    _check_size(data)
    match = Match.from_json(data)
    if any(seat.bot for seat in match.seats):
        raise RecordError(_("That record has somebody's own bot. Open it in a notebook."))
    (entry,) = (opening := Change.opening(match)).entries
    rolls = max(len(entry["record"]["turns"]), len(entry["record"]["dice"]["script"]))
    if rolls > MAX_UPLOADED_ROLLS:
        words = _("That record is too long: the limit here is {most} rolls. A notebook opens it.")
        raise RecordError(words.filled(most=MAX_UPLOADED_ROLLS))
    extras = extras_in(data)
    return Upload(opening, Settings(toolbar=True, coach="coach" in extras, odds="odds" in extras))


async def read_upload(data: bytes, storage: Storage, workers: Workers, visitor: str) -> Upload:
    """Has a worker read a record, if the visitor's storage has room for it."""
    _check_size(data)
    with suppress(StoreError):  # then nothing can be added to it either
        if await storage.size_for(visitor) + len(data) > MAX_STORED_BYTES:
            raise RecordError(
                _(
                    "This server keeps {most} MB of matches for a browser, "
                    "and yours is full until older ones expire. A notebook opens that record.",
                    most=MAX_STORED_BYTES // 10**6,
                )
            )
    return await workers.run(Job(partial(read_record, data)), visitor)
