"""One class that is open on the server. Its changes are made one at a time, and saved first."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from time import time
from typing import Any

from dragonwidgets.boards.common.settings import EXTRAS, Settings
from dragonwidgets.engine.errors import IllegalActionError, OptionError, RecordError
from dragonwidgets.engine.state import Rules
from dragonwidgets.hosts.server.classes import forecast
from dragonwidgets.hosts.server.classes.comebacks import Comebacks
from dragonwidgets.hosts.server.classes.pupil import ClassTable, Pupil
from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS
from dragonwidgets.hosts.virtual.opening import new_keeper
from dragonwidgets.table.alerts import Retries
from dragonwidgets.table.attendance import AWAY_SECONDS, now
from dragonwidgets.table.keeper import Keeper
from dragonwidgets.table.keeping.kept import KeptClass, StoreError
from dragonwidgets.table.keeping.ledger import report_damage
from dragonwidgets.table.seatings.class_ledger import ClassLedger
from dragonwidgets.table.seatings.plan import Plan
from dragonwidgets.table.seatings.school import (
    DELETED,
    TABLE_SUFFIX,
    InAClass,
    OutsideTheClassError,
    empty_round,
)
from dragonwidgets.table.slot import IfItFails, JobSlot
from dragonwidgets.table.table import Table
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Job

MAX_TABLES = 200  # those that were emptied count too

_USE_NOTED_SECONDS = 60


class SchoolClass:
    def __init__(
        self, host: ServerHost, store: Store, kept: KeptClass, rules: Rules, settings: Settings
    ) -> None:
        self.id, self.code, self.teacher = kept.id, kept.code, kept.teacher
        self.plan, self.rules, self.settings = Plan.from_json(kept.plan), rules, settings
        self.tables: list[ClassTable] = []
        self.unreadable: list[str] = []  # the matches of tables that were lost to damage
        self.forecast: forecast.Forecast | None = None
        self.asked_for = now()
        self.deleted = False
        self.comebacks = Comebacks()
        self.turn = asyncio.Lock()  # whoever changes the class holds it
        self._host, self._store = host, store
        self._touched, self._saved = kept.touched, (kept.touched, self._store.losses)
        self._watched: float | None = None
        self._saving: asyncio.Task[None] | None = None
        self._forecasting = JobSlot(host.workers, self.teacher, host.clock.call, lambda alert: None)
        self._retries = Retries()

    @property
    def kept(self) -> KeptClass:
        title, plan = self.rules.spec.title, self.plan.to_json()
        return KeptClass(self.id, self.code, self.teacher, title, plan, self._touched)

    @property
    def speed(self) -> float:
        return self.settings.speed

    @property
    def extras(self) -> dict[str, bool]:
        """Says which of the coach, the odds and the toolbar are on at every table."""
        switched = self.plan.switched
        return {name: bool(switched.get(name, getattr(self.settings, name))) for name in EXTRAS}

    @property
    def names_go(self) -> float:
        return self._touched + KEEP_SECONDS

    @property
    def damaged_tables(self) -> list[int]:
        """The numbers of the tables that have lost some or all of their rolls."""
        damaged = {*self.unreadable, *(t.kept.id for t in self.tables if t.seating.ledger.has_gaps)}
        return [number for number, match in enumerate(self.plan.tables, 1) if match in damaged]

    @property
    def copy_goes(self) -> float | None:
        """The date until which a damaged copy of the store would keep its names, if any would."""
        damage = self._store.copies.outlasting(self.id, self.plan.tables)
        return damage.copy_goes if damage else None

    @property
    def is_watched(self) -> bool:
        """Whether the teacher's page is open."""
        return self._watched is not None and now() - self._watched < AWAY_SECONDS

    @property
    def unsaved(self) -> bool:
        return self._saved != (self._touched, self._store.losses) and not self.deleted

    @property
    def busy(self) -> bool:
        in_use = (table.busy or table.watchers or table.unsaved for table in self.tables)
        return self.turn.locked() or self.unsaved or any(in_use)

    @property
    def only_pupil(self) -> str | None:
        """In the first round, the visitor who is all that the class has."""
        first, second = [*islice(self.pupils(), 2), None, None][:2]
        return first.visitor if first and not second and self.plan.round == 1 else None

    @property
    def round_has_begun(self) -> bool:
        """Whether a pupil has rolled in this round, or some game of it is over."""
        return any(table.seating.has_begun for table in self.tables)

    def pupils(self) -> Iterator[Pupil]:
        for table in self.tables:
            for seat, visitor in sorted(table.seating.ledger.holders.items()):
                yield Pupil(visitor, table, seat)

    def pupil(self, visitor: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils() if pupil.visitor == visitor), None)

    def number_of(self, table: ClassTable) -> int:
        return self.plan.tables.index(table.kept.id) + 1

    async def load(self) -> None:
        """Opens its tables, and finishes whatever a stopped server left half done."""
        for match in self.plan.tables:
            if kept := await self._store.find(match):
                log = await self._store.log(match)
                try:
                    reopen = Job(partial(ClassLedger.reopen, log))
                    log, ledger = await self._host.workers.run(reopen, self.id)
                except RecordError as error:  # the rest of the class goes on without it
                    logging.getLogger(__name__).error("A class's table is left out: %s", error)
                    self.unreadable.append(match)
                else:
                    report_damage(match, ledger)
                    self.tables.append(self._table(Keeper(self._store, kept, log), ledger))
            elif self._store.copies.why_missing(match):
                self.unreadable.append(match)
        await self.catch_up()

    def note_use(self) -> None:
        """Put off the day on which its names go."""
        if abs(time() - self._touched) > _USE_NOTED_SECONDS:
            self._touched = self._store.dates.now()

    def note_teacher(self) -> None:
        """Notes that the teacher's page was shown."""
        if self._watched is None:
            self._ask_for_forecast()
        self._watched = now()
        self.note_use()

    def sweep(self) -> None:
        for table in self.tables:
            table.sweep()
        self.comebacks.sweep(self.pupils())
        if self.is_watched:
            self._retries.sweep(self._forecasting.failure)
        if self.unsaved and (self._saving is None or self._saving.done()):
            self._saving = asyncio.create_task(self._save_if_possible())

    async def save(self) -> None:
        async with self.turn:
            await self.amend()

    async def delete(self) -> None:
        async with self.turn:
            self.deleted = True  # so that nothing more is played, and written back
            try:
                for table in self.tables:
                    await table.settled()
                await self._store.delete_class(self.kept)
            except BaseException:
                self.deleted = False
                raise
            self.dismiss(DELETED)
            self.tables = []

    async def amend(self, **changes: Any) -> None:
        """Stores changes to its plan, and then makes them. The caller holds `turn`."""
        if self.deleted:
            raise OutsideTheClassError(DELETED)
        if changes:
            self.note_use()
        plan = replace(self.plan, **changes)
        kept = self.kept._replace(plan=plan.to_json())
        self._saved = kept.touched, await self._store.save_class(kept, plan.tables)
        self.plan = plan

    async def catch_up(self) -> None:
        """Brings each table into line with the plan. The caller holds `turn`."""
        plan, die, changes = self.plan, self.plan.die(self.rules.faces), []
        for table in self.tables:
            if table.seating.ledger.round < plan.round:
                changes.append(table.make(partial(table.seating.start_round, plan.round, die)))
            if (
                table.seating.empty_seats
                and table.seating.ledger.holders
                and (plan.filling or table.seating.ledger.alone)
            ):
                changes.append(table.make(table.seating.fill))
            for extra, on in self.extras.items():
                if bool(table.kept.view.get(extra)) != on:
                    changes.append(table.make(table.switching(extra, on)))
        await asyncio.gather(*changes)

    async def open_table(self, *, alone: bool) -> ClassTable:
        if len(self.plan.tables) >= MAX_TABLES:
            raise IllegalActionError(
                _("This class is full: it can have {most} tables.", most=MAX_TABLES)
            )
        opening = empty_round(self.rules, self.plan, alone=alone)
        keeper = new_keeper(self._store, opening, replace(self.settings, **self.extras))
        keeper.kept = keeper.kept._replace(id=keeper.kept.id + TABLE_SUFFIX)
        # The class knows of the match before it exists, so that it never opens as anybody's own.
        await self.amend(tables=[*self.plan.tables, keeper.kept.id])
        self.tables.append(self._table(keeper, ClassLedger.opened(opening.entries, opening.result)))
        return self.tables[-1]

    def by_key(self, key: str) -> Pupil:
        if pupil := next((pupil for pupil in self.pupils() if pupil.key == key), None):
            return pupil
        raise OptionError(_("That pupil is no longer in the class."))

    def dismiss(self, reason: str, visitor: str | None = None) -> None:
        for watcher in [watcher for table in self.tables for watcher in table.watchers]:
            if visitor in (None, watcher.visitor):
                watcher.dismiss(reason)

    def _table(self, keeper: Keeper, ledger: ClassLedger) -> ClassTable:
        return Table(self._host, InAClass(ledger, self), keeper, self.id)

    def _ask_for_forecast(self) -> None:
        if_it_fails = IfItFails("There is no forecast.", self._ask_for_forecast)
        take = partial(setattr, self, "forecast")
        self._forecasting.start(forecast.forecast(self.rules), take, if_it_fails)

    async def _save_if_possible(self) -> None:
        with suppress(StoreError, IllegalActionError):  # the next sweep tries again
            await self.save()
