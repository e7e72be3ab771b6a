"""What a visitor of the served app may do on their board, and how it reaches their table."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from dragonwidgets.app.kernels.scenery import Built, SharingScope, building
from dragonwidgets.app.live.attendance import Presence
from dragonwidgets.app.live.room import Room
from dragonwidgets.app.live.table import Change, Decide, StoredTable
from dragonwidgets.app.live.uploads import read_upload
from dragonwidgets.app.live.visit_clock import VisitClock
from dragonwidgets.app.store.closed_seats import replayable
from dragonwidgets.app.store.ledger import opening_entry
from dragonwidgets.boards.common.viewer import Absence, Viewer
from dragonwidgets.boards.table.table import Action
from dragonwidgets.engine.errors import DragonError, IllegalActionError
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.state import Rules, ended
from dragonwidgets.match import record
from dragonwidgets.match.dice import Dice
from dragonwidgets.match.match import Match, rewind
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.work.jobs import Job


class TableViewer(Viewer):
    """Whoever has the address of a match on one device plays all of it."""

    table: StoredTable
    clock: VisitClock

    def __init__(self, table: StoredTable, presence: Presence, clock: VisitClock) -> None:
        super().__init__(table, clock, presence.visitor)
        self.presence = presence
        self.news: str | None = None
        self._built: dict[Scenery, Built] = {}
        self._uploading = False

    @property
    def earlier_rules(self) -> Mapping[str, Rules]:
        return self.table.ledger.earlier_rules

    def new_scope(self) -> WidgetScope:
        return SharingScope(self._built)

    def with_scenery(
        self, needed: Callable[[], Sequence[Scenery]], then: Callable[[], None]
    ) -> None:
        workers, loop_time = self.table.workers, self.table.resources.loop_time

        def lay(built: dict[Scenery, Built]) -> bool:
            if there := built.keys() >= set(needed()):  # the rules may have changed meanwhile
                self._built.update(built)
                self.clock.call(then)
                self._built.clear()  # the page has it now
            return there

        async def fetch() -> None:
            laid = False
            while not laid:
                built = {each: await workers.run(building(each), self.visitor) for each in needed()}
                laid = await loop_time.do_long(partial(lay, built), self.visitor)

        self.clock.start(fetch)

    def submit(self, decide: Decide) -> None:
        self.table.submit(decide, self)

    def play(self, action: Action) -> None:
        self.submit(self.table.playing(action))

    def start_again(self, rules: Rules | None = None) -> None:
        self.submit(partial(self._fresh_start, rules))

    def open_record(self, data: bytes, check: Callable[[Match], None]) -> None:
        async def upload() -> None:
            try:
                match, entry = await read_upload(data, self.table.resources, self.visitor)
                check(match)
                self.submit(lambda: Change([entry], match))
            except DragonError as error:
                self.refused(str(error))
            self._uploading = False

        if not self._uploading:
            self._uploading = True
            self.clock.start(upload)

    def changed(self, *, anew: bool, news: str | None) -> None:
        self.news = news or self.news
        self.on_new_match() if anew else self.on_news()

    def refused(self, reason: str) -> None:
        self.on_refusal(reason)

    def dismiss(self, reason: str) -> None:
        self.clock.end(reason)

    def _fresh_start(self, rules: Rules | None) -> Change:
        fresh = self.match.copy()
        if rules is None:
            fresh.reset()
        else:
            fresh = fresh.rematch(rules)
        return Change([opening_entry(fresh)], fresh)


def _without_its_seed(match: Match) -> str:
    """The rolls so far, and then other dice: the seed would tell those to come."""
    steps = replayable(match.history)
    rolls = [step.die for step in steps if step.is_roll]
    dice = Dice(seed_or_fresh(None), rolls, match.rules.faces)
    start = steps[0].before if steps else match.state
    return record.dumps(record.Record(start, match.seats, dice, steps))


class RoomViewer(TableViewer):
    table: Room
    asked: Decide | None = None  # a new start, which waits for a yes since it ends the match

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.visitor)

    @property
    def in_charge(self) -> bool:
        return self.visitor == self.table.host

    @property
    def why_no_upload(self) -> str | None:
        return "A room takes no uploads."

    @property
    def why_no_undo(self) -> str | None:
        """Going back past a roll would tell everybody the dice to come."""
        match = self.match
        last = match.history[-1] if match.history else None
        if last is None or last.is_roll or not match.seats[last.before.turn].is_human:
            return "In a room, only a person's last move can be taken back, before the next roll."
        return None

    def plays(self, seat: int) -> bool:
        return self.table.ledger.holders.get(seat) == self.visitor

    def absence(self, seat: int) -> Absence | None:
        if seat not in self.table.ledger.holders:
            return "empty" if self.match.seats[seat].is_human else None
        return "away" if self.table.is_away(seat) and not self.plays(seat) else None

    def record(self) -> Job[str]:
        return Job(partial(_without_its_seed, self.match.copy()))

    def play(self, action: Action) -> None:
        def own_turn(draft: Match) -> None:
            if not self.plays(draft.state.turn):
                raise IllegalActionError("It is not your turn.")
            action(draft)

        super().play(own_turn)

    def undo(self, usual: Action) -> None:
        def last_move(draft: Match) -> None:
            self.table.check_host(self.visitor)
            if self.why_no_undo is None:
                rewind(draft, len(draft.history) - 1)

        decide, news = self.table.playing(last_move), f"{self._name} took back a move."
        self.submit(lambda: (change := decide()) and change._replace(news=news))

    def start_again(self, rules: Rules | None = None) -> None:
        self._ask_first(partial(self._fresh_start, rules))

    def reopen_seats(self) -> None:
        self._ask_first(partial(self.table.reopen_seats, self.visitor))

    def answer(self, yes: bool) -> None:
        if self.asked and yes:
            self.submit(self.asked)
        self.asked = None
        self.on_news()

    def ask(self, change: Callable[..., Change | None], *arguments: object) -> None:
        """Have the room make one of its changes for this visitor."""
        self.submit(partial(change, self.visitor, *arguments))

    @property
    def _name(self) -> str:
        return self.table.name_of(self.visitor)

    def _ask_first(self, start: Decide) -> None:
        if self.in_charge:
            self.asked = start
            going_on = self.match.history and not ended(self.match.state)
            self.on_news() if going_on else self.answer(True)

    def _fresh_start(self, rules: Rules | None) -> Change:
        self.table.check_host(self.visitor)
        fresh, what = self.match.rematch(rules), rules.spec.title if rules else "a new match"
        return Change([opening_entry(fresh)], fresh, f"{self._name} started {what}.")
