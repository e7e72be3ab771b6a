"""What a visitor of the served app may do on their board, and how it reaches their table."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial

from dragonwidgets.app.kernels.scenery import SharingScope
from dragonwidgets.app.live.room import Room
from dragonwidgets.app.live.table import Change, Table
from dragonwidgets.app.store.ledger import entries_between, opening_entry
from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.boards.common.finishers import is_formality
from dragonwidgets.boards.common.viewer import Absence, Viewer
from dragonwidgets.engine.errors import DragonError, IllegalActionError, RecordError
from dragonwidgets.engine.state import Rules, ended
from dragonwidgets.play import record
from dragonwidgets.play.dice import Dice, seed_or_fresh
from dragonwidgets.play.match import Match
from dragonwidgets.scene.scope import WidgetScope


class TableViewer(Viewer):
    """Whoever has the address of a match on one device plays all of it."""

    def __init__(self, table: Table, visitor: str, clock: Clock) -> None:
        super().__init__(table.match, clock)
        self.table, self.visitor = table, visitor
        self.news: str | None = None
        self._upload: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def earlier_rules(self) -> Mapping[str, Rules]:
        return self.table.ledger.earlier_rules

    def new_scope(self) -> WidgetScope:
        return SharingScope()

    def submit(self, decide: Callable[[], Change | None]) -> None:
        self.table.submit(decide, self)

    def play(self, action: Callable[[Match], object]) -> None:
        state = self.match.state

        def decide() -> Change | None:
            if self.match.state is not state:  # a doubled click, or another board moved the bot
                return None
            action(draft := self.match.copy())
            entries = entries_between(self.match, draft)
            return Change(entries, draft, self._vet(draft)) if entries else None

        self.submit(decide)

    def start_again(self, rules: Rules | None = None) -> None:
        self.submit(partial(self._fresh_start, rules))

    def open_record(self, read: Callable[[], Match]) -> None:
        def read_whole() -> Change:
            match = read()
            if any(seat.bot for seat in match.seats):
                raise RecordError("That record has somebody's own bot. Open it in a notebook.")
            return Change([opening_entry(match)], match)

        async def upload() -> None:
            try:
                change = await asyncio.to_thread(read_whole)  # a long record takes seconds
                self.submit(lambda: change)
            except DragonError as error:
                self.refused(str(error))

        if self._upload is None or self._upload.done():
            self._upload = asyncio.create_task(upload())

    def changed(self, *, anew: bool, news: str | None) -> None:
        self.news = news or self.news
        self.on_new_match() if anew else self.on_news()

    def refused(self, reason: str) -> None:
        self.on_refusal(reason)

    def _vet(self, draft: Match) -> str | None:
        """Refuse what was played on a copy, or return what the others are told of it."""
        return None

    def _fresh_start(self, rules: Rules | None) -> Change:
        fresh = self.match.copy()
        if rules is None:
            fresh.reset()
        else:
            fresh = fresh.rematch(rules)
        return Change([opening_entry(fresh)], fresh)


class RoomViewer(TableViewer):
    table: Room
    asking: bool = False  # whether to start again, which would end everybody's match
    _next_rules: Rules | None = None

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.visitor)

    @property
    def in_charge(self) -> bool:
        return self.visitor == self.table.kept.host

    @property
    def may_upload(self) -> bool:
        return False

    def plays(self, seat: int) -> bool:
        return self.seat == seat

    def absence(self, seat: int) -> Absence | None:
        if seat in self.table.empty_seats:
            return "empty"
        return "away" if self.table.is_away(seat) else None

    def record(self) -> str:
        """The rolls so far, and then other dice: the seed would tell those to come."""
        match, steps = self.match, self.match.history
        dice = Dice(
            seed_or_fresh(None), [step.die for step in steps if step.is_roll], match.rules.faces
        )
        start = steps[0].before if steps else match.state
        return record.dumps(record.Record(start, match.seats, dice, steps))

    def start_again(self, rules: Rules | None = None) -> None:
        self._next_rules, self.asking = rules, True
        self.on_news() if self.match.history and not ended(self.match.state) else self.answer(True)

    def answer(self, yes: bool) -> None:
        if self.asking and yes:
            super().start_again(self._next_rules)
        self.asking = False
        self.on_news()

    def ask(self, change: Callable[..., Change | None], *arguments: object) -> None:
        """Have the room make one of its changes for this visitor."""
        self.submit(partial(change, self.visitor, *arguments))

    def _vet(self, draft: Match) -> str | None:
        before, steps = len(self.match.history), draft.history
        if len(steps) < before:
            self.table.check_host(self.visitor)
            return f"{self.table.name_of(self.visitor)} took back a move."
        # Any board may move for a bot, or pass for somebody who has finished.
        for state in (step.before for step in steps[before:]):
            if draft.seats[state.turn].is_human and not (
                self.plays(state.turn) or is_formality(state)
            ):
                raise IllegalActionError("It is not your turn.")
        return None

    def _fresh_start(self, rules: Rules | None) -> Change:
        self.table.check_host(self.visitor)
        # From the opening, also where seats were closed in the middle of the last match.
        fresh = self.match.rematch(rules)
        what = rules.design.title if rules else "a new match"
        return Change(
            [opening_entry(fresh)], fresh, f"{self.table.name_of(self.visitor)} started {what}."
        )
