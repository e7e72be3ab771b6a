"""Friends at one table, with a host who settles the seats."""

from collections.abc import Sequence
from math import ceil

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.match.match import Match, rewind
from dragonwidgets.players.seats import HUMAN, check_name
from dragonwidgets.rulebook.making import for_sides
from dragonwidgets.table.changes import Action, Change, Decide
from dragonwidgets.table.keeping.closed_seats import without_seats
from dragonwidgets.table.keeping.ledger import Ledger, LogEntry, closing_entry, seat_entry
from dragonwidgets.table.seatings.one_device import Announcement
from dragonwidgets.table.seatings.shared import STAND_IN, Shared

HOSTLESS_SECONDS = 60

_COUNTDOWN_STEP = 5


def first_seating(match: Match, host: str) -> list[LogEntry]:
    """Gives the host the first seat that is for a person."""
    humans = [index for index, seat in enumerate(match.seats) if seat.is_human]
    return [seat_entry(index, match.names[index], holder=host) for index in humans[:1]]


class Room(Shared):
    """A table of friends. Its `host` is another than its founder only while that one is away."""

    def __init__(self, ledger: Ledger, founder: str) -> None:
        super().__init__(ledger, founder)
        self._founder = founder

    @property
    def has_closed_seats(self) -> bool:
        return len(self.ledger.first_sides) > self.match.rules.players

    @property
    def returned(self) -> dict[int, str]:
        """Finds, by seat, those who are back and have a bot in their place."""
        return {seat: who for seat, who in self.ledger.displaced.items() if who in self.present}

    @property
    def onlookers(self) -> frozenset[str]:
        return self.present - {*self.ledger.holders.values(), *self.returned.values()}

    @property
    def handover(self) -> tuple[str, int] | None:
        """While the host is away: who will take over, and in about how many seconds."""
        seated = (who for _, who in sorted(self.ledger.holders.items()))
        heir = next((who for who in seated if who in self.present), None)
        if self.host is None or self.host in self.present or heir is None:
            return None
        left = HOSTLESS_SECONDS - self.attendance.seconds_away(self.host)
        return heir, ceil(left / _COUNTDOWN_STEP) * _COUNTDOWN_STEP

    @property
    def situation(self) -> object:
        return super().situation, self.handover

    def name_of(self, visitor: str | None) -> str:
        seats = self.ledger.holders | self.ledger.displaced
        names = (self.match.names[seat] for seat, who in seats.items() if who == visitor)
        return next(names, "The host")

    def undoing(self, visitor: str, usual: Action) -> Decide:
        """Takes back only the last move, and only for the host."""

        def last_move(draft: Match) -> None:
            self.check_host(visitor)
            if self.why_no_undo is None:
                rewind(draft, len(draft.history) - 1)

        decide, news = self.playing(last_move), f"{self.name_of(visitor)} took back a move."
        return lambda: (change := decide()) and change._replace(news=news)

    def start_again(self, visitor: str, rules: Rules | None) -> Change:
        self.check_host(visitor)
        what = rules.spec.title if rules else "a new match"
        return Change.opening(self.match.rematch(rules), f"{self.name_of(visitor)} started {what}.")

    def sit(self, visitor: str, seat: int, name: str) -> Change:
        """Takes an empty seat, or changes the name on one's own."""
        mine = self.seat_of(visitor)
        if mine != seat and (mine is not None or seat not in self.empty_seats):
            raise IllegalActionError("You can take one seat, and only a free one.")
        called = check_name(name.strip() or self.match.names[seat])
        return self.reseating([seat_entry(seat, called, holder=visitor)])

    def free(self, visitor: str, seat: int) -> Change:
        """Leaves one's own seat; or, for the host, opens a bot's seat to people."""
        if self.seat_of(visitor) != seat and not (visitor == self.host and seat in self.bot_seats):
            raise IllegalActionError("That seat is not yours to give up.")
        return self.reseating([seat_entry(seat, sides_of(self.match.rules)[seat].name)])

    def seat_bots(self, visitor: str, seats: Sequence[int]) -> Change:
        self.check_host(visitor)
        if not all(seat in self.empty_seats or self.is_away(seat) for seat in seats):
            raise IllegalActionError("A bot can only stand in for somebody who is not here.")
        return self.reseating(
            [seat_entry(seat, self.match.names[seat], STAND_IN) for seat in seats]
        )

    def give_back(self, visitor: str, to: str) -> Change | None:
        """Ends a bot's standing in for somebody, at their wish or the host's."""
        if visitor != to:
            self.check_host(visitor)
        seat = next((seat for seat, who in self.returned.items() if who == to), None)
        if seat is None:
            return None
        name = self.match.names[seat]
        back = self.reseating([seat_entry(seat, name, holder=to)])
        return back._replace(news=f"{name} is playing again.")

    def close_empty_seats(self, visitor: str) -> Change | None:
        self.check_host(visitor)
        if self.match.rules.players - len(closed := self.empty_seats) < 2:
            raise IllegalActionError("A match needs two players. Wait for a friend, or add bots.")
        if not closed or self.match.state.over:
            return None
        seed, news = seed_or_fresh(None), f"{self.name_of(visitor)} closed the empty seats."
        return Change([closing_entry(closed, seed)], without_seats(self.match, closed, seed), news)

    def reopen_seats(self, visitor: str) -> Change:
        """Starts a rematch with all the seats that the room began with."""
        self.check_host(visitor)
        match, sides = self.match, self.ledger.first_sides
        sitting = dict(zip(match.rules.sides, match.seats, strict=True))
        seats = [sitting.get(side, HUMAN) for side in sides]
        fresh = Match.from_state(opening(for_sides(match.rules, sides)), seats=seats)
        news = f"{self.name_of(visitor)} started a new match, with every seat open."
        return Change.opening(fresh, news)

    def take_attendance(self) -> Announcement | None:
        self.attendance.update()
        if self._founder in self.present and self.host != self._founder:
            self.host = self._founder
            return Announcement(f"{self.name_of(self.host)} is back, and is host again.", self.host)
        if (handover := self.handover) and handover[1] <= 0:
            self.host = handover[0]
            return Announcement(f"{self.name_of(self.host)} is host while the host is away.")
        return None
