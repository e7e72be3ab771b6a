"""A table that several devices share. Each method that returns a change first checks the right."""

from collections.abc import Sequence
from time import monotonic

from dragonwidgets.app.live.table import Change, Table
from dragonwidgets.app.store.database import StoreError
from dragonwidgets.app.store.ledger import Entry, opening_entry, seat_entry
from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import has_finished
from dragonwidgets.play.house_rules import changed
from dragonwidgets.play.match import Match
from dragonwidgets.play.seats import check_name

STAND_IN = "hunter"
HOSTLESS_SECONDS = 60


def first_seating(match: Match, host: str) -> list[Entry]:
    """The host takes the first seat that is for a person."""
    humans = [index for index, seat in enumerate(match.seats) if seat.is_human]
    return [seat_entry(index, match.names[index], holder=host) for index in humans[:1]]


class Room(Table):
    @property
    def empty_seats(self) -> list[int]:
        humans = (index for index, seat in enumerate(self.match.seats) if seat.is_human)
        return [seat for seat in humans if seat not in self.ledger.holders]

    @property
    def returned(self) -> dict[int, str]:
        """By seat, those who are back and find a bot in their place."""
        return {seat: who for seat, who in self.ledger.displaced.items() if who in self.present}

    def seat_of(self, visitor: str) -> int | None:
        return next((seat for seat, who in self.ledger.holders.items() if who == visitor), None)

    def name_of(self, visitor: str) -> str:
        seat = self.seat_of(visitor)
        return "The host" if seat is None else self.match.names[seat]

    def is_away(self, seat: int) -> bool:
        return seat in self.ledger.holders and self.ledger.holders[seat] not in self.present

    def check_host(self, visitor: str) -> None:
        if visitor != self.kept.host:
            raise IllegalActionError("Only the host can do that.")

    def sit(self, visitor: str, seat: int, name: str) -> Change:
        """Take an empty seat, or change the name on one's own."""
        mine = self.seat_of(visitor)
        if mine != seat and (mine is not None or seat not in self.empty_seats):
            raise IllegalActionError("You can take one seat, and only a free one.")
        called = check_name(name.strip() or self.match.names[seat])
        return self._seating([seat_entry(seat, called, holder=visitor)])

    def free(self, visitor: str, seat: int) -> Change:
        """Leave one's own seat; or, as the host, open a bot's seat to people."""
        bots = [index for index, sitter in enumerate(self.match.seats) if not sitter.is_human]
        if self.seat_of(visitor) != seat and not (visitor == self.kept.host and seat in bots):
            raise IllegalActionError("That seat is not yours to give up.")
        return self._seating([seat_entry(seat, sides_of(self.match.rules)[seat].name)])

    def seat_bots(self, visitor: str, seats: Sequence[int]) -> Change:
        self.check_host(visitor)
        if not all(seat in self.empty_seats or self.is_away(seat) for seat in seats):
            raise IllegalActionError("A bot can only stand in for somebody who is not here.")
        return self._seating([seat_entry(seat, self.match.names[seat], STAND_IN) for seat in seats])

    def give_back(self, visitor: str, to: str) -> Change | None:
        """Either they or the host may end a bot's standing in for them."""
        if visitor != to:
            self.check_host(visitor)
        seat = next((seat for seat, who in self.returned.items() if who == to), None)
        if seat is None:
            return None
        name = self.match.names[seat]
        back = self._seating([seat_entry(seat, name, holder=to)])
        return back._replace(news=f"{name} is playing again.")

    def close_empty_seats(self, visitor: str) -> Change | None:
        """Those who are left keep their colours, and their tokens stay where they are."""
        self.check_host(visitor)
        match, state = self.match, self.match.state
        stay = [seat for seat in range(match.rules.players) if seat not in self.empty_seats]
        if len(stay) < 2:
            raise IllegalActionError("A match needs two players. Wait for a friend, or add bots.")
        if not self.empty_seats or state.over:
            return None
        sides = [match.rules.sides[seat] for seat in stay]
        rules = Match(match.game, sides=sides, **changed(match.rules)).rules
        going_on, wraps = state.turn in stay, state.turn > stay[-1]
        finished = [new for new, seat in enumerate(stay) if has_finished(state, seat)]
        start = rules.position(
            [state.positions[seat] for seat in stay],
            turn=0 if wraps else sum(seat < state.turn for seat in stay),
            die=state.die if going_on else None,
            winner=min(finished, key=lambda new: stay[new] != state.winner, default=None),
            sixes=state.sixes if going_on else 0,
            round=state.round + wraps,
        )
        smaller = Match.from_state(start, seats=[match.seats[seat] for seat in stay])
        news = f"{self.name_of(visitor)} closed the empty seats."
        return Change([opening_entry(smaller)], smaller, news)

    def take_attendance(self) -> None:
        super().take_attendance()
        if self.kept.host:
            # A room that was just loaded gives its host time to come back, as after a restart.
            hosted = self.seen.get(self.kept.host, self.opened)
            if monotonic() - hosted > HOSTLESS_SECONDS and self._heir() and not self.busy:
                self.submit(self._pass_on)

    def _heir(self) -> str | None:
        seated = (who for _, who in sorted(self.ledger.holders.items()))
        return next((who for who in seated if who in self.present), None)

    def _pass_on(self) -> Change | None:
        if self.kept.host in self.present or not (heir := self._heir()):
            return None
        return Change([], self.match, f"The host has gone, so {self.name_of(heir)} is host.", heir)

    def _seating(self, entries: list[Entry]) -> Change:
        result = self.match.copy()
        for entry in entries:
            result.reseat(entry["seat"], entry["player"], entry["name"])
        return Change(entries, result)

    def _cannot_save(self, error: StoreError, change: Change) -> None:
        raise StoreError(f"That was not played, because the server cannot save it: {error}.")
