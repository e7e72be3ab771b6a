"""One class that is open on the server. Its changes are made one at a time, and saved first."""

import asyncio
import json
import logging
import secrets
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from dragonwidgets.app.classes.class_ledger import ClassLedger
from dragonwidgets.app.classes.class_table import ClassTable, round_entry
from dragonwidgets.app.classes.plan import CHARTS, Plan
from dragonwidgets.app.store.database import Kept, KeptClass, Store
from dragonwidgets.boards.catalogue import board_for
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError, IllegalActionError, OptionError, unknown
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.play.match import Match
from dragonwidgets.play.seats import HUMAN, check_name

MAX_PUPILS = 120
MAX_TABLES = 200  # those that were emptied count too
MAX_ROUNDS = 50
MAX_NAME_LENGTH = 24

DELETED = "The teacher has deleted this class."
REMOVED = "The teacher has taken you out of this class."


class Pupil(NamedTuple):
    visitor: str
    table: ClassTable
    seat: int

    @property
    def name(self) -> str:
        return self.table.match.names[self.seat]

    @property
    def key(self) -> str:
        """For the teacher's page. It stays with the pupil, whoever else comes and goes."""
        return self.visitor[:16]


class SchoolClass:
    def __init__(self, store: Store, kept: KeptClass, rules: Rules, settings: Settings) -> None:
        self.id, self.code, self.teacher = kept.id, kept.code, kept.teacher
        self.plan, self.rules, self.settings = Plan.from_json(kept.plan), rules, settings
        self.tables: list[ClassTable] = []
        self.used = monotonic()
        self.deleted = False
        self.dismissals: dict[object, tuple[str, Callable[[str], None]]] = {}  # of open boards
        self._store, self._turn = store, asyncio.Lock()

    @property
    def busy(self) -> bool:
        return self._turn.locked() or any(table.busy or table.watchers for table in self.tables)

    def pupils(self) -> Iterator[Pupil]:
        for table in self.tables:
            for seat, visitor in sorted(table.ledger.holders.items()):
                yield Pupil(visitor, table, seat)

    def pupil(self, visitor: str) -> Pupil | None:
        return next((pupil for pupil in self.pupils() if pupil.visitor == visitor), None)

    async def load(self) -> None:
        """Also finishes whatever a stopped server left half done."""
        for match in self.plan.tables:
            if kept := await self._store.find(match):
                log = await self._store.log(match)
                try:
                    ledger = await asyncio.to_thread(ClassLedger.replay, log)
                except DragonError as error:  # the rest of the class goes on without it
                    logging.getLogger(__name__).error("A class's table is left out: %s", error)
                else:
                    self.tables.append(ClassTable(self._store, kept, log, ledger))
        await self._catch_up()

    async def touch(self) -> None:
        """Put off its expiry."""
        async with self._turn:
            await self._save()

    async def join(self, visitor: str, typed: str, *, alone: bool) -> Pupil:
        """Somebody who has joined before keeps their seat and their name."""
        async with self._turn:
            if known := self.pupil(visitor):
                return known
            name = self._free_name(typed)
            if len(list(self.pupils())) >= MAX_PUPILS:
                raise IllegalActionError(f"This class is full: it can have {MAX_PUPILS} pupils.")
            alone = alone or self.plan.size == 1
            place = None if alone else self._free_seat()
            table, seat = place or (await self._open_table(alone=alone), 0)
            await table.make(partial(table.seat, visitor, seat, name))
            await self._catch_up()
            return Pupil(visitor, table, seat)

    async def rename(self, key: str, typed: str) -> None:
        async with self._turn:
            pupil = self._by_key(key)
            name = self._free_name(typed, pupil)
            await pupil.table.make(partial(pupil.table.seat, pupil.visitor, pupil.seat, name))

    async def remove(self, key: str) -> None:
        async with self._turn:
            pupil = self._by_key(key)
            await pupil.table.make(partial(pupil.table.vacate, pupil.seat))
            self._dismiss(REMOVED, pupil.visitor)

    async def pause(self, *, paused: bool) -> None:
        async with self._turn:
            await self._save(paused=paused)
            for table in self.tables:
                await table.settled()
                table.wake()

    async def fill(self) -> None:
        """From now on bots take the empty seats, and give them up to pupils who come late."""
        async with self._turn:
            await self._save(filling=True)
            await self._catch_up()

    async def start_round(self, number: int) -> None:
        """By its number, so that a doubled click starts only one."""
        async with self._turn:
            if number == self.plan.round + 1:
                if number > MAX_ROUNDS:
                    raise IllegalActionError(
                        f"A class can play {MAX_ROUNDS} rounds. Start another."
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

    async def reveal(self) -> None:
        async with self._turn:
            await self._save(revealed=True)

    async def delete(self) -> None:
        async with self._turn:
            self.deleted = True  # so that nothing more is played, and written back
            try:
                for table in self.tables:
                    await table.settled()
                await self._store.delete_class(self.id)
            except BaseException:
                self.deleted = False
                raise
            self._dismiss(DELETED)
            self.tables = []

    async def _save(self, **changes: Any) -> None:
        if self.deleted:
            raise IllegalActionError(DELETED)
        plan = replace(self.plan, **changes)
        kept = KeptClass(self.id, self.code, self.teacher, self.rules.design.title, plan.to_json())
        await self._store.save_class(kept, plan.tables)
        self.plan = plan

    async def _catch_up(self) -> None:
        plan, die, changes = self.plan, self.plan.die(self.rules.faces), []
        for table in self.tables:
            if table.ledger.round < plan.round:
                changes.append(table.make(partial(table.start_round, plan.round, die)))
            if table.empty_seats and table.ledger.holders and (plan.filling or table.ledger.alone):
                changes.append(table.make(table.fill))
        await asyncio.gather(*changes)

    def _free_seat(self) -> tuple[ClassTable, int] | None:
        """An empty one; or else a bot's, in a game that is still on."""
        shared = [t for t in self.tables if not t.ledger.alone and not t.match.state.over]
        empty = ((table, seat) for table in shared for seat in table.empty_seats)
        taken = ((t, seat) for t in shared if t.ledger.holders for seat in t.bot_seats)
        return next(empty, None) or next(taken, None)

    async def _open_table(self, *, alone: bool) -> ClassTable:
        if len(self.plan.tables) >= MAX_TABLES:
            raise IllegalActionError(f"This class is full: it can have {MAX_TABLES} tables.")
        match = Match.from_state(opening(self.rules), seats=[HUMAN] * self.rules.players)
        entry = round_entry(match, self.plan.round, self.plan.die(self.rules.faces), alone=alone)
        kept = Kept(secrets.token_hex(16), board_for(self.rules.game), self.settings.chosen(), None)
        # The class knows of the match before it exists, so that it never opens as anybody's own.
        await self._save(tables=[*self.plan.tables, kept.id])
        ledger = ClassLedger()
        ledger.apply([entry], match)
        self.tables.append(ClassTable(self._store, kept, [json.dumps(entry)], ledger))
        return self.tables[-1]

    def _by_key(self, key: str) -> Pupil:
        if pupil := next((pupil for pupil in self.pupils() if pupil.key == key), None):
            return pupil
        raise OptionError("That pupil is no longer in the class.")

    def _free_name(self, typed: str, own: Pupil | None = None) -> str:
        """A second Ana becomes Ana 2."""
        name = unicodedata.normalize("NFC", " ".join(typed[:1_000].split()))
        if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
            raise OptionError("Type your first name.")
        if len(name) > MAX_NAME_LENGTH:
            raise OptionError(f"A name can have {MAX_NAME_LENGTH} letters. A first name is enough.")
        taken = {pupil.name.casefold() for pupil in self.pupils() if pupil != own}
        numbered = (check_name(name if n == 1 else f"{name} {n}") for n in count(1))
        return next(each for each in numbered if each.casefold() not in taken)

    def _dismiss(self, reason: str, visitor: str | None = None) -> None:
        for who, end in list(self.dismissals.values()):
            if visitor in (None, who):
                end(reason)
