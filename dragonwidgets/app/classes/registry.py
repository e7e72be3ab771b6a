"""The classes that are open: each is loaded once, with all its tables."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from dragonwidgets.app.classes.class_table import ClassTable
from dragonwidgets.app.classes.plan import Plan, new_code
from dragonwidgets.app.classes.school_class import SchoolClass
from dragonwidgets.app.store.database import KEEP_DAYS, KeptClass, Store, StoreError
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import IllegalActionError, OptionError
from dragonwidgets.engine.state import Rules

_UNLOAD_SECONDS = 300

NO_SUCH_CLASS = f"There is no such class. It was deleted, or nobody opened it for {KEEP_DAYS} days."


class Classes:
    def __init__(self, store: Store, read_link: Callable[[str], tuple[Rules, Settings]]) -> None:
        self._store, self._read_link = store, read_link
        self._open: dict[str, SchoolClass] = {}
        self._loading = asyncio.Lock()

    async def create(self, teacher: str, plan: Plan) -> SchoolClass:
        table = await asyncio.to_thread(self._read_link, plan.link)
        async with self._loading:
            while await self._store.find_class("code", code := new_code()):
                pass
            kept = KeptClass(secrets.token_hex(16), code, teacher, "", plan.to_json())
            group = SchoolClass(self._store, kept, *table)
            await group.touch()
            self._open[group.id] = group
        return group

    async def by_id(self, key: str) -> SchoolClass:
        """Raises a DragonError that says why there is none."""
        if key not in self._open:
            async with self._loading:
                if key not in self._open and (kept := await self._store.find_class("id", key)):
                    self._open[key] = await self._load(kept)
        if (group := self._open.get(key)) is None or group.deleted:
            raise OptionError(NO_SUCH_CLASS)
        group.used = monotonic()
        return group

    async def by_code(self, code: str) -> SchoolClass | None:
        found: SchoolClass | KeptClass | None = next(
            (group for group in self._open.values() if group.code == code and not group.deleted),
            None,
        )
        found = found or await self._store.find_class("code", code)
        return await self.by_id(found.id) if found else None

    async def table(self, match: str, visitor: str) -> tuple[SchoolClass, ClassTable] | None:
        """None if the match is no class's. Only its pupils and their teacher may look at it."""
        key = next((group.id for group in self._open.values() if match in group.plan.tables), None)
        if (key := key or await self._store.class_of(match)) is None:
            return None
        group = await self.by_id(key)
        table = next((table for table in group.tables if table.kept.id == match), None)
        if table is None or (visitor != group.teacher and table.seat_of(visitor) is None):
            raise IllegalActionError("This is a class's table. Join with your teacher's code.")
        return group, table

    def sweep(self) -> None:
        for key, group in list(self._open.items()):
            for table in group.tables:
                table.take_attendance()
            if group.busy:
                group.used = monotonic()
            elif group.deleted or monotonic() - group.used > _UNLOAD_SECONDS:
                del self._open[key]

    async def _load(self, kept: KeptClass) -> SchoolClass:
        table = await asyncio.to_thread(self._read_link, Plan.from_json(kept.plan).link)
        group = SchoolClass(self._store, kept, *table)
        await group.load()
        with suppress(StoreError):  # it can still be looked at
            await group.touch()
        return group
