"""The matches that are open: one table each, however many pages show it."""

import asyncio
import json
import secrets
from time import monotonic

from dragonwidgets.app.live.limits import IDLE_SECONDS
from dragonwidgets.app.live.room import Room, first_seating
from dragonwidgets.app.live.table import Table
from dragonwidgets.app.store.database import KEEP_DAYS, Kept, Store, StoreError
from dragonwidgets.app.store.ledger import Ledger, opening_entry
from dragonwidgets.boards.catalogue import board_for
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.play.match import Match

_RETRY_SECONDS = 10


class Tables:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: dict[str, Table] = {}
        self._retried = monotonic()

    def __len__(self) -> int:
        return len(self._open)

    def __contains__(self, match: str) -> bool:
        return match in self._open

    async def create(self, match: Match, settings: Settings, host: str | None) -> Table:
        """With a host it is a room, which does not open unless it can be saved."""
        entries = [opening_entry(match), *(first_seating(match, host) if host else [])]
        ledger, log = Ledger(), list(map(json.dumps, entries))
        ledger.apply(entries, match)
        kept = Kept(secrets.token_hex(16), board_for(match.rules.game), settings.chosen(), host)
        try:
            if host:
                await self._store.save(kept, log, 0, [])
        except StoreError as error:
            raise StoreError(f"No room can be opened: the server cannot save ({error}).") from error
        return self._add(kept, log, ledger)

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
            if self._store.set_aside:
                why = "The file of saved matches was damaged, and has been set aside."
            raise OptionError(f"There is no such match here. {why}")
        return kept

    async def open(self, match: str) -> Table:
        if match not in self._open:
            kept = await self.find(match)
            try:
                log = await self._store.log(match)
                ledger = await asyncio.to_thread(Ledger.replay, log)
            except DragonError as error:
                raise StoreError(f"This match cannot be read: {error}") from error
            if match not in self._open:  # another page may have been quicker
                self._add(kept, log, ledger)
        return self._open[match]

    def sweep(self) -> None:
        """Note who has left, and let go of the tables that are deserted and safe on disk."""
        now = monotonic()
        if retrying := now - self._retried > _RETRY_SECONDS:
            self._retried = now
        for match, table in list(self._open.items()):
            table.take_attendance()
            if table.busy:
                continue
            if not table.present and (not table.trouble or now - table.used > IDLE_SECONDS):
                del self._open[match]
            elif table.trouble and retrying:
                table.touch()

    def _add(self, kept: Kept, log: list[str], ledger: Ledger) -> Table:
        table = self._open[kept.id] = (Room if kept.host else Table)(self._store, kept, log, ledger)
        return table
