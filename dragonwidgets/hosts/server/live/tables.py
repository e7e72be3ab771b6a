"""The matches that are open: one table each, however many pages show it."""

import logging
from functools import partial

from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.limits import IDLE_SECONDS
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.hosts.server.store.dates import KEEP_DAYS
from dragonwidgets.hosts.virtual.opening import new_keeper
from dragonwidgets.hosts.virtual.uploads import Upload
from dragonwidgets.match.match import Match
from dragonwidgets.table.attendance import now
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeper import Keeper, as_log
from dragonwidgets.table.keeping.kept import Kept, Saved, StoreError
from dragonwidgets.table.keeping.ledger import Ledger, opening_entry, report_damage
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.seatings.room import Room, first_seating
from dragonwidgets.table.seatings.room_ledger import RoomLedger
from dragonwidgets.table.seatings.school import DELETED, TABLE_SUFFIX, OutsideTheClassError
from dragonwidgets.table.table import Table
from dragonwidgets.words import _, _n, in_a_row, reason
from dragonwidgets.work.jobs import Job


def _ledger_for(kept: Kept) -> type[Ledger]:
    return RoomLedger if kept.host else Ledger


class Tables:
    def __init__(self, host: ServerHost, store: Store) -> None:
        self._host, self._store = host, store
        self._open: dict[str, Table[OneDevice]] = {}

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, match: str) -> bool:
        return match in self._open

    async def create(
        self, match: Match, settings: Settings, owner: str, founder: str | None = None
    ) -> Table[OneDevice]:
        """Opens a new table. With a founder it is a room, which opens only if it can be saved."""
        entries = [opening_entry(match), *(first_seating(match, founder) if founder else [])]
        keeper = new_keeper(self._store, Change(entries, match), settings, founder)
        try:
            if founder:
                await self._store.save(Saved(keeper.kept, as_log(entries), [], match))
        except StoreError as error:
            words = _("No room can be opened: the server cannot save ({why}).", why=reason(error))
            raise StoreError(words) from error
        return self._add(keeper, _ledger_for(keeper.kept).opened(entries, match), owner)

    def resume(self, upload: Upload, visitor: str) -> Table[OneDevice]:
        """Opens a table for an uploaded record."""
        opening = upload.opening
        keeper = new_keeper(self._store, opening, upload.settings)
        table = self._add(keeper, Ledger.opened(opening.entries, opening.result), visitor)
        table.seating.attendance.seen[visitor] = now()
        table.touch()
        return table

    async def find(self, match: str) -> Kept:
        """Looks a match up. Raises a DragonError that says why there is none."""
        if match in self._open:
            return self._open[match].kept
        try:
            kept = await self._store.find(match)
        except StoreError as error:
            words = _("The saved matches cannot be read: {why}.", why=reason(error))
            raise StoreError(words) from error
        if kept is None:
            why = _n(
                "One that nobody opens for {count} day expires.",
                "One that nobody opens for {count} days expires.",
                KEEP_DAYS,
            )
            if self._store.copies.why_missing(match):
                why = _("It may have been lost when the server's file was damaged.")
            elif match.endswith(TABLE_SUFFIX):  # which never expires
                raise OutsideTheClassError(DELETED)
            raise OptionError(in_a_row(_("There is no such match here."), why))
        return kept

    async def open(self, match: str, owner: str) -> Table[OneDevice]:
        if match not in self._open:
            kept = await self.find(match)
            try:
                log = await self._store.log(match)
                reopen = Job(partial(_ledger_for(kept).reopen, log))
                log, ledger = await self._host.workers.run(reopen, owner)
            except DragonError as error:
                logging.getLogger(__name__).error("A match cannot be read: %s", error)
                words = _("This match cannot be read: {why}", why=reason(error))
                raise StoreError(words) from error
            if match not in self._open:  # another page may have been quicker
                report_damage(match, ledger)
                self._add(Keeper(self._store, kept, log), ledger, owner)
        return self._open[match]

    def sweep(self) -> None:
        """Lets go of the tables that are deserted and safe on disk."""
        for match, table in list(self._open.items()):
            table.sweep()
            in_use = table.busy or table.watchers or table.seating.attendance.present
            if not in_use and (not table.unsaved or now() - table.used > IDLE_SECONDS):
                del self._open[match]

    def _add(self, keeper: Keeper, ledger: Ledger, owner: str) -> Table[OneDevice]:
        seating = OneDevice(ledger)
        if keeper.kept.host and isinstance(ledger, RoomLedger):
            seating = Room(ledger, keeper.kept.host)
        table = self._open[keeper.kept.id] = Table(self._host, seating, keeper, owner)
        return table
