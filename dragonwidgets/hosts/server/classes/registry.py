"""The classes that are open: each is loaded once, with all its tables."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from time import time
from weakref import WeakValueDictionary

from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.hosts.server.classes.names import without_names
from dragonwidgets.hosts.server.classes.plan import new_code
from dragonwidgets.hosts.server.classes.pupil import ClassTable
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS
from dragonwidgets.table.attendance import now
from dragonwidgets.table.keeping.kept import KeptClass
from dragonwidgets.table.seatings.plan import Plan
from dragonwidgets.table.seatings.school import OutsideTheClassError
from dragonwidgets.words import _, in_a_row, reason
from dragonwidgets.work.jobs import Job

_UNLOAD_SECONDS = 300

NO_SUCH_CLASS = _("There is no such class. Its teacher may have deleted it.")
MAYBE_LOST = _("There is no such class. It may have been lost when the server's file was damaged.")
TABLE_LOST = _("This table was lost when the server's file was damaged. Join again with the code.")
STRANGER = _("This is a class's table. Join with your teacher's code.")


class Classes:
    def __init__(
        self, host: ServerHost, store: Store, read_link: Callable[[str], tuple[Rules, Settings]]
    ) -> None:
        self._host, self._store, self._read_link = host, store, read_link
        self._open: dict[str, SchoolClass] = {}
        # One for each class, so that a long one's loading holds up no other.
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, teacher: str, plan: Plan) -> SchoolClass:
        table = await self._read_table(plan, teacher)
        async with self._lock("codes"):
            while await self.by_code(code := new_code()):
                pass
            key, today = secrets.token_hex(16), self._store.dates.now()
            kept = KeptClass(key, code, teacher, "", plan.to_json(), today)
            group = SchoolClass(self._host, self._store, kept, *table)
            await group.save()
            self._open[group.id] = group
        return group

    async def by_id(self, key: str) -> SchoolClass:
        """Raises a DragonError that says why there is none."""
        if key not in self._open:
            async with self._lock(key):
                if key not in self._open and (kept := await self._store.find_class("id", key)):
                    self._open[key] = await self._load(kept)
        if (group := self._open.get(key)) is None and self._store.copies.why_missing(key):
            raise OptionError(MAYBE_LOST)
        if group is None or group.deleted:
            raise OptionError(NO_SUCH_CLASS)
        group.asked_for = now()
        return group

    async def by_code(self, code: str) -> SchoolClass | None:
        found: SchoolClass | KeptClass | None = next(
            (group for group in self._open.values() if group.code == code and not group.deleted),
            None,
        )
        found = found or await self._store.find_class("code", code)
        return await self.by_id(found.id) if found else None

    async def table(self, match: str, visitor: str) -> tuple[SchoolClass, ClassTable] | None:
        """Finds a class's table, or None. A pupil gets their own, and the teacher any."""
        key = next((group.id for group in self._open.values() if match in group.plan.tables), None)
        if (key := key or await self._store.class_of(match)) is None:
            return None
        group = await self.by_id(key)
        table = next((table for table in group.tables if table.kept.id == match), None)
        if visitor != group.teacher and (pupil := group.pupil(visitor)):
            return group, pupil.table
        if table is None and match in group.unreadable:
            raise OptionError(TABLE_LOST)
        if table is None or visitor != group.teacher:
            raise OutsideTheClassError(STRANGER)
        return group, table

    def sweep(self) -> None:
        for key, group in list(self._open.items()):
            group.sweep()
            if group.busy:
                group.asked_for = now()
            elif group.deleted or now() - group.asked_for > _UNLOAD_SECONDS:
                del self._open[key]

    async def expire(self) -> None:
        """Take the names out of the classes that have not been used for too long."""
        for unused in await self._store.unused_classes():
            if not Plan.from_json(unused.plan).nameless:
                async with self._lock(unused.id):
                    await self._forget_names(unused.id)

    async def _forget_names(self, key: str) -> None:
        kept = await self._store.find_class("id", key)
        group = self._open.get(key)
        if kept is None or kept.touched + KEEP_SECONDS > time() or (group and group.busy):
            return
        self._open.pop(key, None)
        plan = replace(Plan.from_json(kept.plan), nameless=True)
        logs = {match: await self._store.log(match) for match in plan.tables}
        nameless = await self._host.workers.run(Job(partial(without_names, logs)), key)
        await self._store.rewrite_class(kept._replace(plan=plan.to_json()), nameless)

    def _lock(self, key: str) -> asyncio.Lock:
        return self._loading.setdefault(key, asyncio.Lock())

    async def _read_table(self, plan: Plan, owner: str) -> tuple[Rules, Settings]:
        return await self._host.workers.run(Job(partial(self._read_link, plan.link)), owner)

    async def _load(self, kept: KeptClass) -> SchoolClass:
        try:
            table = await self._read_table(Plan.from_json(kept.plan), kept.id)
        except OptionError as error:
            logging.getLogger(__name__).error("The class %s cannot be read: %s", kept.id, error)
            words = in_a_row(_("This class's saved game is damaged."), reason(error))
            raise OptionError(words) from error
        group = SchoolClass(self._host, self._store, kept, *table)
        await group.load()
        return group
