"""Has one table's match stored, and goes on trying while the storage is slow, locked or full."""

import asyncio
import json
import secrets
from collections.abc import Callable, Sequence
from time import time

from dragonwidgets.table.attendance import now
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeping.kept import Kept, Saved, Storage, StoreError
from dragonwidgets.table.keeping.ledger import LogEntry
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.words import _, reason

PROMPT_SECONDS = 0.2  # how long a move on one device waits for the disk

_RETRY_SECONDS = 3


def new_id() -> str:
    return secrets.token_hex(16)


def as_log(entries: Sequence[LogEntry]) -> list[str]:
    return list(map(json.dumps, entries))


class Keeper:
    def __init__(self, storage: Storage, kept: Kept, log: list[str]) -> None:
        self.storage, self.kept, self._log = storage, kept, log
        self.trouble: str | None = None  # why the latest moves are not stored
        self.on_trouble: Callable[[], None] = lambda: None  # is told when that changes
        self._losses, self._retried = storage.losses, now()
        self._saving: set[asyncio.Task[None]] = set()
        self._abandoned: list[Saved] = []  # that are not stored yet

    @property
    def busy(self) -> bool:
        return bool(self._saving)

    @property
    def unsaved(self) -> bool:
        return self.trouble is not None or self._losses != self.storage.losses

    def is_due(self) -> bool:
        """Tells whether to try now to save what is unsaved."""
        if due := self.unsaved and now() - self._retried > _RETRY_SECONDS:
            self._retried = now()
        return due

    def draft(self, change: Change, seating: OneDevice) -> list[Saved]:
        """Says what a change leaves to be stored. The table's own match comes last.

        A match that another replaces stays, as one more of the visitor's, if it was played.
        """
        kept, ledger, entries = self.kept._replace(touched=time()), seating.ledger, change.entries
        kept = kept if change.view is None else kept._replace(view=change.view)
        saved = [seating.saved(kept, [*self._log, *as_log(entries)], change.result)]
        replaces = entries and entries[0]["do"] == "open" and ledger.match.history
        if replaces and seating.keeps_abandoned:
            log = [*self._log[ledger.opened_at :], *as_log(ledger.seating())]
            saved.insert(0, seating.saved(kept._replace(id=new_id()), log, ledger.match))
        return saved

    async def save(self, saved: list[Saved], *, or_refuse: bool) -> None:
        """Stores a draft. Unless it is to raise StoreError, play goes on without waiting long."""
        if or_refuse:
            try:
                self._losses = await self.storage.save(*saved)
            except StoreError as error:
                words = _("That was not played, because the server cannot save it: {cause}.")
                raise StoreError(words.filled(cause=reason(error))) from error
        else:
            behind = self._saving or self.trouble
            self._abandoned += saved[:-1]
            self._saving.add(saving := asyncio.create_task(self._save_or_say(saved[-1])))
            saving.add_done_callback(self._saving.discard)
            if not behind:
                await asyncio.wait([saving], timeout=PROMPT_SECONDS)
        self.kept, self._log = saved[-1].kept, list(saved[-1].log)

    async def _save_or_say(self, saved: Saved) -> None:
        abandoned, trouble = list(self._abandoned), None
        try:
            self._losses = await self.storage.save(*abandoned, saved)
            self._abandoned = [later for later in self._abandoned if later not in abandoned]
        except StoreError as error:
            trouble = reason(error)
        if trouble != self.trouble:
            self.trouble = trouble
            self.on_trouble()
