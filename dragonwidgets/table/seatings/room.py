"""Friends at one table, with a host who settles the seats."""

from collections.abc import Iterable, Sequence
from math import ceil

from dragonwidgets.engine.errors import IllegalActionError, OptionError
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.match.match import Match, rewind
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.making import for_sides
from dragonwidgets.table.attendance import AWAY_SECONDS
from dragonwidgets.table.changes import Action, Change, Decide
from dragonwidgets.table.keeping.closed_seats import without_seats
from dragonwidgets.table.keeping.ledger import LogEntry, closing_entry, seat_entry
from dragonwidgets.table.seatings.names import likeness, numbered, visible_name
from dragonwidgets.table.seatings.one_device import Announcement
from dragonwidgets.table.seatings.reactions import Reactions
from dragonwidgets.table.seatings.room_ledger import RoomLedger
from dragonwidgets.table.seatings.shared import STAND_IN, Shared
from dragonwidgets.table.seatings.wait import LONG_PATIENCE_SECONDS
from dragonwidgets.words import _

HOSTLESS_SECONDS = 60

_COUNTDOWN_STEP = 5


def first_seating(match: Match, host: str) -> list[LogEntry]:
    """Gives the host the first seat that is for a person."""
    humans = [index for index, seat in enumerate(match.seats) if seat.is_human]
    return [seat_entry(index, match.names[index], holder=host) for index in humans[:1]]


class Room(Shared):
    """A table of friends. Its `host` is another than its founder only while that one is away.

    A change that is made already, as by the first half of a double tap, is None and no refusal.
    """

    ledger: RoomLedger

    def __init__(self, ledger: RoomLedger, founder: str) -> None:
        super().__init__(ledger, founder)
        self._founder, self.reactions = founder, Reactions()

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
    def host_is_late(self) -> bool:
        """Whether play stands at a choice of the host's, who is away or does not make it."""
        if not (self.match.state.outcome.is_final or self.stands_at_an_empty_seat):
            return False
        away = self.host is None or self.attendance.seconds_away(self.host) >= AWAY_SECONDS
        return away or self._wait.has_lasted(LONG_PATIENCE_SECONDS)

    @property
    def situation(self) -> object:
        return super().situation, self.handover, self.host_is_late

    def may_rematch(self, visitor: str) -> bool:
        return self.match.state.outcome.is_final and self._acts_for_the_host(visitor)

    def may_settle_seats(self, visitor: str) -> bool:
        """Tells whether they may close the empty seats, or give them to bots."""
        stands = self.stands_at_an_empty_seat
        return self.in_charge(visitor) or (stands and self._acts_for_the_host(visitor))

    def name_of(self, visitor: str | None) -> str:
        people = self.ledger.people.items()
        names = (self.name_at(seat) for seat, who in people if who == visitor)
        # Translators: stands for {name} in a room's news, if the host has no seat.
        return next(names, _("The host"))

    def undoing(self, visitor: str, usual: Action) -> Decide:
        """Takes back only the last move, and only for the host."""

        def last_move(draft: Match) -> None:
            self.check_host(visitor)
            if self.why_no_undo is None:
                rewind(draft, len(draft.history) - 1)

        decide = self.playing(last_move)
        news = _("{name} took back a move.", name=self.name_of(visitor))
        return lambda: (change := decide()) and change._replace(news=news)

    def start_again(self, visitor: str, rules: Rules | None) -> Change:
        if not self.may_rematch(visitor):
            self.check_host(visitor)
        name = self.name_of(visitor)
        news = _("{name} started a new match.", name=name)
        if rules:
            news = _("{name} started {game}.", name=name, game=title_of(rules.spec))
        return Change.opening(self.match.rematch(rules), news)

    def react(self, visitor: str, emoji: str) -> None:
        if self.seat_of(visitor) is not None:  # else there is no name to show it beside
            self.reactions.send(visitor, emoji)

    def sit(self, visitor: str, seat: int, typed: str) -> Change | None:
        """Takes an empty seat, or changes the name on one's own."""
        mine, match = self.seat_of(visitor), self.match
        if mine != seat and (mine is not None or seat not in self.empty_seats):
            raise IllegalActionError(_("You can take one seat, and only a free one."))
        if mine == seat and typed.strip() in ("", match.names[seat]):
            return None
        if not typed.strip() and match.rules.sides[seat] in self.ledger.freed_sides:
            raise OptionError(_("Type your name first."))  # or they would pass for who sat there
        name = visible_name(typed.strip() or match.names[seat])
        return self.reseating(
            [*self._making_way(visitor, seat, name), seat_entry(seat, name, holder=visitor)]
        )

    def free(self, visitor: str, seat: int) -> Change | None:
        """Leaves one's own seat; or, for the host, opens a bot's seat to people."""
        if seat in self.empty_seats:
            return None
        if self.seat_of(visitor) != seat and not (visitor == self.host and seat in self.bot_seats):
            raise IllegalActionError(_("That seat is not yours to give up."))
        others = (name for other, name in enumerate(self.match.names) if other != seat)
        return self.reseating([seat_entry(seat, self._colour(seat, others))])

    def make_room(self, visitor: str) -> Change | None:
        """Frees one bot's seat, unless a seat is free."""
        wanted = self.bot_seats and not self.empty_seats
        return self.free(visitor, self.bot_seats[0]) if wanted else None

    def seat_a_bot(self, visitor: str, seat: int) -> Change | None:
        self.check_host(visitor)
        if seat in self.bot_seats:
            return None
        if seat not in self.empty_seats and not self.is_away(seat):
            raise IllegalActionError(_("A bot can only stand in for somebody who is not here."))
        return self._seating_bots([seat])

    def add_bots(self, visitor: str) -> Change | None:
        if not (self.empty_seats and self.may_settle_seats(visitor)):
            return None
        news = _("{name} added bots.", name=self.name_of(visitor))
        added = self._seating_bots(self.empty_seats)
        return added if self.in_charge(visitor) else added._replace(news=news)

    def give_back(self, visitor: str, to: str) -> Change | None:
        """Ends a bot's standing in for somebody, at their wish or the host's."""
        if visitor != to:
            self.check_host(visitor)
        seat = next((seat for seat, who in self.returned.items() if who == to), None)
        if seat is None:
            return None
        name = self.match.names[seat]
        back = self.reseating([seat_entry(seat, name, holder=to)])
        return back._replace(news=_("{name} is playing again.", name=self.name_at(seat)))

    def close_empty_seats(self, visitor: str) -> Change | None:
        closed = self.empty_seats
        if not closed or self.match.state.over or not self.may_settle_seats(visitor):
            return None
        if self.match.rules.players - len(closed) < 2:
            raise IllegalActionError(
                _("A match needs two players. Wait for a friend, or add bots.")
            )
        seed = seed_or_fresh(None)
        news = _("{name} closed the empty seats.", name=self.name_of(visitor))
        return Change([closing_entry(closed, seed)], without_seats(self.match, closed, seed), news)

    def reopen_seats(self, visitor: str) -> Change:
        """Starts a rematch with all the seats that the room began with."""
        self.check_host(visitor)
        match, sides = self.match, self.ledger.first_sides
        sitting = dict(zip(match.rules.sides, match.seats, strict=True))
        seats = [sitting.get(side, HUMAN) for side in sides]
        fresh = Match.from_state(opening(for_sides(match.rules, sides)), seats=seats)
        news = _("{name} started a new match, with every seat open.", name=self.name_of(visitor))
        return Change.opening(fresh, news)

    def take_attendance(self) -> Announcement | None:
        self.attendance.update()
        self.reactions.sweep()
        if self._founder in self.present and self.host != self._founder:
            self.host = self._founder
            self._wait.extend()
            news = _("{name} is back, and is host again.", name=self.name_of(self.host))
            return Announcement(news, self.host)
        if (handover := self.handover) and handover[1] <= 0:
            self.host = handover[0]
            news = _("{name} is host while the host is away.", name=self.name_of(self.host))
            return Announcement(news)
        return None

    def _acts_for_the_host(self, visitor: str) -> bool:
        return self.seat_of(visitor) is not None and self.host_is_late

    def _seating_bots(self, seats: Sequence[int]) -> Change:
        names = self.match.names
        return self.reseating([seat_entry(seat, names[seat], STAND_IN) for seat in seats])

    def _colour(self, seat: int, taken: Iterable[str]) -> str:
        """Names a seat that is nobody's."""
        return numbered(sides_of(self.match.rules)[seat].name, taken)

    def _making_way(self, visitor: str, seat: int, name: str) -> list[LogEntry]:
        """Renames the bots and the empty seats that have a name. Refuses another person's."""
        entries, names = [], list(self.match.names)
        names[seat] = name
        for other, sitter in enumerate(self.match.seats):
            if other == seat or likeness(sitter.name) != likeness(name):
                continue
            if self.ledger.people.get(other, visitor) != visitor:
                raise OptionError(_("Somebody here has that name. Choose another."))
            names[other] = self._colour(other, names)
            entries.append(seat_entry(other, names[other], sitter.player))
        return entries
