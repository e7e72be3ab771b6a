"""A stored match that several devices share. Every right is checked here, in the kernel."""

from contextlib import suppress

from dragonwidgets.app.store.database import Entry, Store, StoreError
from dragonwidgets.app.store.stored_match import StoredMatch
from dragonwidgets.boards.common.finishers import is_formality
from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.games import sides_of
from dragonwidgets.engine.step import Step
from dragonwidgets.play import record
from dragonwidgets.play.dice import Dice, seed_or_fresh
from dragonwidgets.play.match import Match
from dragonwidgets.play.seats import HUMAN, Seat, check_name

STAND_IN = "hunter"


def seat_entry(seat: int, name: str, player: str = HUMAN, holder: str | None = None) -> Entry:
    return {"do": "seat", "seat": seat, "name": name, "player": player, "holder": holder}


class Room(StoredMatch):
    """Seating is in the same log as the moves, so nobody acts on a right that they just lost."""

    def __init__(self, store: Store, match_id: str, visitor: str, host: str) -> None:
        self.visitor, self.host = visitor, host
        self.holders: dict[int, str] = {}
        self.present = frozenset([visitor])
        super().__init__(store, match_id)
        self.poll()

    @property
    def is_host(self) -> bool:
        return self.visitor == self.host

    @property
    def my_seat(self) -> int | None:
        return next((seat for seat, who in self.holders.items() if who == self.visitor), None)

    def is_free(self, seat: int) -> bool:
        return self.seats[seat].is_human and seat not in self.holders

    def is_abandoned(self, seat: int) -> bool:
        return self.seats[seat].is_human and self.holders.get(seat) not in self.present

    def sit(self, seat: int, name: str) -> None:
        """Take a free seat, or change the name on one's own."""
        if self.my_seat != seat and (self.my_seat is not None or not self.is_free(seat)):
            raise IllegalActionError("You can take one seat, and only a free one.")
        called = check_name(name.strip() or self.names[seat])
        self._commit(seat_entry(seat, called, holder=self.visitor))

    def free(self, seat: int) -> None:
        """Leave one's own seat; or, as the host, open a bot's seat to people."""
        if self.my_seat != seat and not (self.is_host and not self.seats[seat].is_human):
            raise IllegalActionError("That seat is not yours to give up.")
        self._commit(seat_entry(seat, sides_of(self.rules)[seat].name))

    def hand_to_bot(self, seat: int) -> None:
        self.poll()
        if not self.is_host or not self.is_abandoned(seat):
            raise IllegalActionError("Only the host can seat a bot, and only for somebody absent.")
        self._commit(seat_entry(seat, self.names[seat], STAND_IN))

    def poll(self) -> None:
        super().poll()
        with suppress(StoreError):
            self.present = self.store.present(self.id) | {self.visitor}

    def to_json(self) -> str:
        """The rolls so far, and then other dice: the seed would tell those to come."""
        dice = Dice(seed_or_fresh(None), [step.die for step in self.history if step.is_roll])
        return record.dumps(record.Record(self._start, self.seats, dice, self.history))

    def _take(self, step: Step) -> None:
        # Any kernel may move for a bot, or pass for somebody who has finished: they all choose
        # alike, and the log takes only the first.
        turn = step.before.turn
        if self.seats[turn].is_human and turn != self.my_seat and not is_formality(step.before):
            raise IllegalActionError("It is not your turn.")
        super()._take(step)

    def _commit(self, entry: Entry, step: Step | None = None) -> None:
        if entry["do"] in ("open", "undo") and not self.is_host:
            raise IllegalActionError("Only the host can start again or undo.")
        super()._commit(entry, step)

    def _cannot_save(self, error: StoreError) -> None:
        raise StoreError(f"That was not played, because the server cannot save it: {error}.")

    def _apply(self, entry: Entry) -> None:
        if entry["do"] != "seat":
            super()._apply(entry)
            return
        seat, seats = entry["seat"], list(self._seats)
        seats[seat] = Seat(entry["name"], entry["player"])
        self._seats = tuple(seats)
        self.holders.pop(seat, None)
        if entry["holder"]:
            self.holders[seat] = entry["holder"]
        self._subscribers.tell(None)


def first_seating(match: Match, host: str) -> list[Entry]:
    """The host takes the first seat that is for a person."""
    humans = [index for index, seat in enumerate(match.seats) if seat.is_human]
    return [seat_entry(index, match.names[index], holder=host) for index in humans[:1]]
