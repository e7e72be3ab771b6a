"""One table of a class. It is a room without a host: the class decides who sits where."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from dragonwidgets.app.classes.class_ledger import ClassLedger
from dragonwidgets.app.live.attendance import now
from dragonwidgets.app.live.resources import Resources
from dragonwidgets.app.live.room import STAND_IN, Room
from dragonwidgets.app.live.table import Author, Change, Decide, Errand
from dragonwidgets.app.store.kept import Kept, KeptClass, Saved, StoreError
from dragonwidgets.app.store.ledger import Entry, opening_entry, seat_entry
from dragonwidgets.app.store.plan import Plan
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.table.table import Action, Pace
from dragonwidgets.engine.moves import Faces
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN

_UNSEEN_MOVE_SECONDS = 1  # in place of an animation, where only the teacher's page shows a table


def empty_round(rules: Rules, plan: Plan, *, alone: bool) -> Change:
    match = Match.from_state(opening(rules), seats=[HUMAN] * rules.players)
    return Change([_round_entry(match, plan.round, plan.die(rules.faces), alone)], match)


def _round_entry(match: Match, number: int, die: Faces, alone: bool) -> Entry:
    """The die that is really rolled stands beside the record, which no page is sent."""
    return opening_entry(match) | {"round": number, "die": die, "alone": alone}


class School(Protocol):
    """What a table needs to know of its class."""

    id: str
    plan: Plan
    settings: Settings
    deleted: bool

    @property
    def kept(self) -> KeptClass: ...
    @property
    def is_watched(self) -> bool: ...
    def note_use(self) -> None: ...


class ClassTable(Room):
    ledger: ClassLedger

    def __init__(
        self, resources: Resources, kept: Kept, log: list[str], ledger: ClassLedger, school: School
    ) -> None:
        super().__init__(resources, kept, log, ledger, school.id)
        self._school = school

    @property
    def is_running(self) -> bool:
        """Its time runs while it has a pupil, and somebody looks at it."""
        school = self._school
        looked_at = bool(self.watchers) or school.is_watched
        return looked_at and bool(self.ledger.holders) and not school.plan.paused

    @property
    def stalled_seat(self) -> int | None:
        return None if self._school.plan.paused else super().stalled_seat

    def playing(self, action: Action) -> Decide:
        return self.unless_paused(super().playing(action))

    def unless_paused(self, decide: Decide) -> Decide:
        return lambda: None if self._school.plan.paused else decide()

    async def make(self, decide: Decide) -> None:
        """Wait for a change to be made. Raises StoreError if it cannot be."""
        refusals: list[str] = []
        self.submit(decide, Errand(refusals.append))
        await self.settled()
        if refusals:
            raise StoreError(refusals[0])

    async def settled(self) -> None:
        if self._worker:
            await asyncio.shield(self._worker)

    def seat(self, pupil: str, seat: int, name: str) -> Change:
        return self._seating([seat_entry(seat, name, holder=pupil)])

    def vacate(self, seat: int, *, keeps_name: bool) -> Change:
        """In a game that is on, a bot plays on for the others. A table left empty starts afresh."""
        entry = self._bot_entry(seat) | ({"left": True} if keeps_name else {})
        if len(self.ledger.holders) == 1:
            entries, fresh, _ = empty_round(self.match.rules, self._school.plan, alone=False)
            return Change([entry, *entries], fresh)
        return self._seating([entry if self.match.history else entry | {"player": HUMAN}])

    def fill(self) -> Change | None:
        entries = [self._bot_entry(seat) for seat in self.empty_seats]
        return self._seating(entries) if entries else None

    def start_round(self, number: int, die: Faces) -> Change | None:
        if self.ledger.round >= number:
            return None
        fresh = self.match.rematch()
        return Change([_round_entry(fresh, number, die, self.ledger.alone)], fresh)

    def wake(self) -> None:
        """After a pause, or a change of the timer, everybody has their whole time again."""
        self._waiting_since = now()
        self._drop_plan()
        self.refresh()
        self.plan()

    def refresh(self) -> None:
        """Have every board look again at what it may do."""
        self._tell(anew=False)

    def sweep(self) -> None:
        super().sweep()
        self.plan()
        timer = self._school.plan.timer
        if not self.is_running:
            self._waiting_since = now()
        elif timer and (self.seconds_waited or 0) >= timer and not self.busy:
            self.submit(self.unless_paused(partial(self.play_their_turn, self.match.state)))

    def _pace(self) -> Pace | None:
        if not self.is_running:
            return None
        speed = self._school.settings.speed
        return (
            super()._pace()
            if self._screens
            else Pace(speed, _UNSEEN_MOVE_SECONDS / speed, True, False)
        )

    async def _commit(self, decide: Decide, author: Author | None) -> None:
        if not self._school.deleted:  # or it would be written back
            await super()._commit(decide, author)

    def _note_change(self, entries: Sequence[Entry]) -> None:
        super()._note_change(entries)
        self._school.note_use()

    async def _save(self, saved: Saved, abandoned: list[Saved]) -> None:
        pupils = list(self.ledger.holders.values())  # a newcomer is listed once their page opens
        await super()._save(saved._replace(visitors=pupils, school=self._school.kept), [])

    def _summary(self, match: Match) -> str | None:
        return None if match.state.over else "With your class"

    def _bot_entry(self, seat: int) -> Entry:
        return seat_entry(seat, sides_of(self.match.rules)[seat].name, STAND_IN)
