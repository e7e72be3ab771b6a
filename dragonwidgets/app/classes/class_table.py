"""One table of a class. It is a room without a host: the class decides who sits where."""

import asyncio
from collections.abc import Callable

from dragonwidgets.app.classes.class_ledger import ClassLedger
from dragonwidgets.app.live.room import STAND_IN, Room
from dragonwidgets.app.live.table import Change
from dragonwidgets.app.store.database import StoreError
from dragonwidgets.app.store.ledger import Entry, entries_between, opening_entry, seat_entry
from dragonwidgets.bots.builtin import hunter
from dragonwidgets.engine.route import Faces
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import State
from dragonwidgets.play.match import Match


def round_entry(match: Match, number: int, die: Faces, *, alone: bool) -> Entry:
    """The die that is really rolled stands beside the record, which no page is sent."""
    return opening_entry(match) | {"round": number, "die": die, "alone": alone}


class _Errand:
    """Stands in for the author of a change that the class makes."""

    visitor = ""
    refusal: str | None = None

    def changed(self, *, anew: bool, news: str | None) -> None: ...

    def refused(self, reason: str) -> None:
        self.refusal = reason


class ClassTable(Room):
    ledger: ClassLedger

    @property
    def bot_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.match.seats) if not seat.is_human]

    async def make(self, decide: Callable[[], Change | None]) -> None:
        """Wait for a change to be made. Raises StoreError if it cannot be."""
        errand = _Errand()
        self._enqueue(decide, errand)
        await self.settled()
        if errand.refusal:
            raise StoreError(errand.refusal)

    async def settled(self) -> None:
        if self._worker:
            await asyncio.shield(self._worker)

    def seat(self, pupil: str, seat: int, name: str) -> Change:
        return self._seating([seat_entry(seat, name, holder=pupil)])

    def vacate(self, seat: int) -> Change:
        """A bot plays on, so that the others are not held up."""
        return self._seating([self._bot_entry(seat)])

    def fill(self) -> Change | None:
        entries = [self._bot_entry(seat) for seat in self.empty_seats]
        return self._seating(entries) if entries else None

    def play_for_absentee(self, state: State) -> Change | None:
        """One roll and its move, if the match still stands at `state`."""
        if self.match.state is not state or state.over or not self.is_away(state.turn):
            return None
        draft = self.match.copy()
        if state.die is None:
            draft.roll()
        draft.move(hunter(moves) if (moves := draft.legal_moves()) else None)
        return Change(entries_between(self.match, draft), draft)

    def start_round(self, number: int, die: Faces) -> Change | None:
        if self.ledger.round >= number:
            return None
        fresh = self.match.rematch()
        return Change([round_entry(fresh, number, die, alone=self.ledger.alone)], fresh)

    def wake(self) -> None:
        """Have every board look again at what it may do."""
        self._tell(anew=True)

    def _bot_entry(self, seat: int) -> Entry:
        return seat_entry(seat, sides_of(self.match.rules)[seat].name, STAND_IN)
