"""Records that visitors upload, from a board's toolbar or from the gallery."""

from contextlib import suppress
from functools import partial

from dragonwidgets.app.live import limits
from dragonwidgets.app.live.resources import Resources
from dragonwidgets.app.store.kept import StoreError
from dragonwidgets.app.store.ledger import Entry, opening_entry
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.match.match import Match
from dragonwidgets.work.jobs import Job


def _too_long(limit: str) -> RecordError:
    return RecordError(f"That record is too long: the limit here is {limit}. A notebook opens it.")


def _read(data: bytes) -> tuple[Match, Entry]:
    match = Match.from_json(data)
    if any(seat.bot for seat in match.seats):
        raise RecordError("That record has somebody's own bot. Open it in a notebook.")
    entry = opening_entry(match)
    rolls = max(len(entry["record"]["turns"]), len(entry["record"]["dice"]["script"]))
    if rolls > limits.MAX_UPLOADED_ROLLS:
        raise _too_long(f"{limits.MAX_UPLOADED_ROLLS:,} rolls")
    return match, entry


async def read_upload(data: bytes, resources: Resources, visitor: str) -> tuple[Match, Entry]:
    """The match, and the entry that opens it. Raises a DragonError that says what is wrong."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise _too_long(f"{limits.MAX_FILE_BYTES:,} bytes")
    with suppress(StoreError):  # then nothing can be added to it either
        if await resources.store.size_for(visitor) + len(data) > limits.MAX_STORED_BYTES:
            raise RecordError(
                f"This server keeps {limits.MAX_STORED_BYTES / 1e6:g} MB of matches for a browser, "
                "and yours is full until older ones expire. A notebook opens that record."
            )
    return await resources.workers.run(Job(partial(_read, data)), visitor)
