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
from dragonwidgets.engine.errors import IllegalActionError, OptionError, RecordError, unknown
from dragonwidgets.engine.state import Rules
from dragonwidgets.hosts.server.classes import forecast
from dragonwidgets.hosts.server.classes.comebacks import Comebacks
from dragonwidgets.hosts.server.classes.plan import CHARTS, TIMERS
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
from dragonwidgets.table.seatings.names import numbered, visible_name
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

MAX_PUPILS = 120
MAX_TABLES = 200  # those that were emptied count too
MAX_ROUNDS = 50
MAX_NAME_LENGTH = 24

_USE_NOTED_SECONDS = 60

REMOVED = _("The teacher has taken you out of this class.")
LEFT = _("You have left the class. Join again with its code.")
MOVED = _("The teacher has moved your seat to another browser.")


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
        self._host, self._store, self._turn = host, store, asyncio.Lock()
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
        return self._turn.locked() or self.unsaved or any(in_use)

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
        await self._catch_up()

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
        async with self._turn:
            await self._save()

    async def join(self, visitor: str, typed: str, *, alone: bool) -> Pupil:
        """Seats a pupil. One who has joined before keeps their seat and their name."""
        async with self._turn:
            if known := self.pupil(visitor):
                return known
            self._free_name(typed)  # a refusal comes before any change
            if len(list(self.pupils())) >= MAX_PUPILS:
                raise IllegalActionError(
                    _("This class is full: it can have {most} pupils.", most=MAX_PUPILS)
                )
            only = self.pupil(self.only_pupil or "")
            await self._expect_names()
            alone = alone or self.plan.size == 1
            place = None if alone else self._free_seat()
            table, seat = place or (await self._open_table(alone=alone), 0)
            await table.make(partial(table.seating.seat, visitor, seat, self._free_name(typed)))
            await self._catch_up()
            if only:
                only.table.refresh()  # that pupil can no longer leave
            self.comebacks.note_newcomer(pupil := Pupil(visitor, table, seat), self.pupils())
            return pupil

    async def leave(self, visitor: str) -> None:
        async with self._turn:
            if self.only_pupil == visitor and (pupil := self.pupil(visitor)):
                await self._take_out(pupil, by_choice=True)

    async def rename(self, key: str, typed: str) -> None:
        async with self._turn:
            pupil = self._by_key(key)
            name = self._free_name(typed, pupil)
            await self._expect_names()
            await pupil.table.make(
                partial(pupil.table.seating.seat, pupil.visitor, pupil.seat, name)
            )

    async def remove(self, key: str) -> None:
        async with self._turn:
            await self._take_out(self._by_key(key), by_choice=False)

    async def give_back(self, key: str, to: str) -> None:
        """Gives a pupil's seat, name and rolls to the browser in which they have joined again."""
        async with self._turn:
            earlier, newcomer = self._by_key(key), self._by_key(to)
            if earlier == newcomer:
                raise OptionError(_("Choose two different names."))
            was, now_is = earlier.visitor, newcomer.visitor
            try:
                await self._vacate(newcomer, keeps_name=False)
                # Their own table comes last, so that until all is stored it can be done again.
                for table in sorted(self.tables, key=lambda table: table is earlier.table):
                    await table.make(partial(table.seating.hand_over, was, now_is))
            finally:
                self._dismiss("", now_is)  # their page comes back, to wherever they now sit
            earlier.table.touch()  # which moves it from one browser's gallery to the other's
            self.comebacks.forget(was)
            self._dismiss(MOVED, was)
            await self._catch_up()

    async def tell_apart(self, key: str, other: str) -> None:
        """Notes that a newcomer is not the earlier pupil of that name."""
        async with self._turn:
            self.comebacks.rule_out(self._by_key(key), self._by_key(other))

    async def play_turn(self, key: str, steps: int) -> None:
        """Plays a pupil's turn if their table is at so many steps, so a doubled click plays one."""
        table = (pupil := self._by_key(key)).table
        if len(table.match.history) == steps and table.seating.stalled_seat == pupil.seat:
            await table.make(partial(table.seating.play_their_turn, table.match.state))

    async def pause(self, *, paused: bool) -> None:
        await self._change_time(paused=paused)

    async def set_timer(self, seconds: int) -> None:
        if seconds not in TIMERS:
            raise unknown("timer", seconds, map(str, TIMERS))
        await self._change_time(timer=seconds)

    async def fill(self) -> None:
        """From now on bots take the empty seats, and give them up to pupils who come late."""
        async with self._turn:
            await self._save(filling=True)
            await self._catch_up()

    async def start_round(self, number: int) -> None:
        """Starts the next round, if this one has begun. So a second press skips none."""
        async with self._turn:
            if number == self.plan.round + 1 and self.round_has_begun:
                if number > MAX_ROUNDS:
                    raise IllegalActionError(
                        _("A class can play {most} rounds. Start another.", most=MAX_ROUNDS)
                    )
                await self._save(round=number, paused=False)
            await self._catch_up()

    async def show_curve(self, chart: str, *, shown: bool) -> None:
        if chart not in CHARTS:
            raise unknown("chart", chart, CHARTS)
        async with self._turn:
            await self._save(
                curves=[*(c for c in self.plan.curves if c != chart), *[chart] * shown]
            )

    async def switch(self, extra: str, *, on: bool) -> None:
        if extra not in EXTRAS:
            raise unknown("extra", extra, EXTRAS)
        async with self._turn:
            await self._save(switched=self.plan.switched | {extra: on})
            await self._catch_up()

    async def reveal(self) -> None:
        async with self._turn:
            await self._save(revealed=True)

    async def delete(self) -> None:
        async with self._turn:
            self.deleted = True  # so that nothing more is played, and written back
            try:
                for table in self.tables:
                    await table.settled()
                await self._store.delete_class(self.kept)
            except BaseException:
                self.deleted = False
                raise
            self._dismiss(DELETED)
            self.tables = []

    async def _change_time(self, **changes: Any) -> None:
        async with self._turn:
            await self._save(**changes)
            for table in self.tables:
                await table.settled()
                table.seating.restart_wait()
                table.refresh()
                table.turns.plan_afresh()

    async def _expect_names(self) -> None:
        if self.plan.nameless:
            await self._save(nameless=False)

    async def _take_out(self, pupil: Pupil, *, by_choice: bool) -> None:
        await self._vacate(pupil, keeps_name=by_choice)
        self._dismiss(LEFT if by_choice else REMOVED, pupil.visitor)
        await self._catch_up()

    async def _vacate(self, pupil: Pupil, *, keeps_name: bool) -> None:
        table = pupil.table
        await table.make(partial(table.seating.vacate, pupil.seat, keeps_name=keeps_name))
        table.touch()  # which takes it off that pupil's gallery
        self.comebacks.forget(pupil.visitor)

    def _table(self, keeper: Keeper, ledger: ClassLedger) -> ClassTable:
        return Table(self._host, InAClass(ledger, self), keeper, self.id)

    def _ask_for_forecast(self) -> None:
        if_it_fails = IfItFails("There is no forecast.", self._ask_for_forecast)
        take = partial(setattr, self, "forecast")
        self._forecasting.start(forecast.forecast(self.rules), take, if_it_fails)

    async def _save_if_possible(self) -> None:
        with suppress(StoreError, IllegalActionError):  # the next sweep tries again
            await self.save()

    async def _save(self, **changes: Any) -> None:
        if self.deleted:
            raise OutsideTheClassError(DELETED)
        if changes:
            self.note_use()
        plan = replace(self.plan, **changes)
        kept = self.kept._replace(plan=plan.to_json())
        self._saved = kept.touched, await self._store.save_class(kept, plan.tables)
        self.plan = plan

    async def _catch_up(self) -> None:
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

    def _free_seat(self) -> tuple[ClassTable, int] | None:
        """Finds an empty seat, or else a bot's, in a game that is still on."""
        shared = [t for t in self.tables if not t.seating.ledger.alone and not t.match.state.over]
        empty = ((table, seat) for table in shared for seat in table.seating.empty_seats)
        taken = (
            (t, seat) for t in shared if t.seating.ledger.holders for seat in t.seating.bot_seats
        )
        return next(empty, None) or next(taken, None)

    async def _open_table(self, *, alone: bool) -> ClassTable:
        if len(self.plan.tables) >= MAX_TABLES:
            raise IllegalActionError(
                _("This class is full: it can have {most} tables.", most=MAX_TABLES)
            )
        opening = empty_round(self.rules, self.plan, alone=alone)
        keeper = new_keeper(self._store, opening, replace(self.settings, **self.extras))
        keeper.kept = keeper.kept._replace(id=keeper.kept.id + TABLE_SUFFIX)
        # The class knows of the match before it exists, so that it never opens as anybody's own.
        await self._save(tables=[*self.plan.tables, keeper.kept.id])
        self.tables.append(self._table(keeper, ClassLedger.opened(opening.entries, opening.result)))
        return self.tables[-1]

    def _by_key(self, key: str) -> Pupil:
        if pupil := next((pupil for pupil in self.pupils() if pupil.key == key), None):
            return pupil
        raise OptionError(_("That pupil is no longer in the class."))

    def _free_name(self, typed: str, own: Pupil | None = None) -> str:
        """Checks a name and makes it unique: a second Ana becomes Ana 2."""
        name = visible_name(
            " ".join(typed.split())[: 2 * MAX_NAME_LENGTH], _("Type your first name.")
        )
        if len(name) > MAX_NAME_LENGTH:
            raise OptionError(
                _("A name can have {most} letters. A first name is enough.", most=MAX_NAME_LENGTH)
            )
        return numbered(name, (pupil.name for pupil in self.pupils() if pupil != own))

    def _dismiss(self, reason: str, visitor: str | None = None) -> None:
        for watcher in [watcher for table in self.tables for watcher in table.watchers]:
            if visitor in (None, watcher.visitor):
                watcher.dismiss(reason)
