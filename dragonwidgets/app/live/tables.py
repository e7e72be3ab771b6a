"""The matches that are open: one table each, however many pages show it."""

import logging
from functools import partial

from dragonwidgets.app.live.attendance import now
from dragonwidgets.app.live.limits import IDLE_SECONDS
from dragonwidgets.app.live.resources import ServerResources
from dragonwidgets.app.live.room import Room, first_seating
from dragonwidgets.app.live.table import StoredTable, begin
from dragonwidgets.app.store.dates import KEEP_DAYS
from dragonwidgets.app.store.kept import Kept, Saved, StoreError
from dragonwidgets.app.store.ledger import Entry, Ledger, opening_entry, report_damage
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.match.match import Match
from dragonwidgets.work.jobs import Job


class Tables:
    def __init__(self, resources: ServerResources) -> None:
        self._resources, self._store = resources, resources.store
        self._open: dict[str, StoredTable] = {}

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, match: str) -> bool:
        return match in self._open

    async def create(
        self, match: Match, settings: Settings, owner: str, host: str | None = None
    ) -> StoredTable:
        """With a host it is a room, which does not open unless it can be saved."""
        entries = [opening_entry(match), *(first_seating(match, host) if host else [])]
        kept, log, ledger = begin(match, entries, settings, host)
        try:
            if host:
                await self._store.save(Saved(kept, log, []))
        except StoreError as error:
            raise StoreError(f"No room can be opened: the server cannot save ({error}).") from error
        return self._add(kept, log, ledger, owner)

    def resume(self, match: Match, entry: Entry, visitor: str) -> StoredTable:
        """A table for an uploaded record, with the toolbar that can download it again."""
        table = self._add(*begin(match, [entry], Settings(toolbar=True), None), visitor)
        table.attendance.seen[visitor] = now()
        table.touch()
        return table

    async def find(self, match: str) -> Kept:
        """Raises a DragonError that says why there is none."""
        if match in self._open:
            return self._open[match].kept
        try:
            kept = await self._store.find(match)
        except StoreError as error:
            raise StoreError(f"The saved matches cannot be read: {error}.") from error
        if kept is None:
            why = f"One that nobody opens for {KEEP_DAYS} days expires."
            if self._store.copies.why_missing(match):
                why = "It may have been lost when the server's file was damaged."
            raise OptionError(f"There is no such match here. {why}")
        return kept

    async def open(self, match: str, owner: str) -> StoredTable:
        if match not in self._open:
            kept = await self.find(match)
            try:
                log = await self._store.log(match)
                reopen = Job(partial(Ledger.reopen, log))
                log, ledger = await self._resources.workers.run(reopen, owner)
            except DragonError as error:
                logging.getLogger(__name__).error("A match cannot be read: %s", error)
                raise StoreError(f"This match cannot be read: {error}") from error
            if match not in self._open:  # another page may have been quicker
                report_damage(match, ledger)
                self._add(kept, log, ledger, owner)
        return self._open[match]

    def sweep(self) -> None:
        """Let go of the tables that are deserted and safe on disk."""
        for match, table in list(self._open.items()):
            table.sweep()
            in_use = table.busy or table.watchers or table.attendance.present
            if not in_use and (not table.unsaved or now() - table.used > IDLE_SECONDS):
                del self._open[match]

    def _add(self, kept: Kept, log: list[str], ledger: Ledger, owner: str) -> StoredTable:
        kind = Room if kept.host else StoredTable
        table = self._open[kept.id] = kind(self._resources, kept, log, ledger, owner)
        return table
