"""A table that several devices share. Each method that returns a change first checks the right."""

from collections.abc import Sequence
from math import ceil

from dragonwidgets.app.live.attendance import now
from dragonwidgets.app.live.resources import Resources
from dragonwidgets.app.live.table import Change, StoredTable
from dragonwidgets.app.store.closed_seats import without_seats
from dragonwidgets.app.store.kept import Kept, Saved, StoreError
from dragonwidgets.app.store.ledger import (
    Entry,
    Ledger,
    closing_entry,
    entries_between,
    opening_entry,
    seat_entry,
)
from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import State, ended
from dragonwidgets.match.match import Match
from dragonwidgets.players.builtin import hunter
from dragonwidgets.players.seats import HUMAN, check_name
from dragonwidgets.rulebook.making import changed

STAND_IN = "hunter"
HOSTLESS_SECONDS = 60
PATIENCE_SECONDS = 15  # with somebody who does not tap, before the others may go on

_COUNTDOWN_STEP = 5
_MOST_ROLLS_A_TURN = 50


def first_seating(match: Match, host: str) -> list[Entry]:
    """The host takes the first seat that is for a person."""
    humans = [index for index, seat in enumerate(match.seats) if seat.is_human]
    return [seat_entry(index, match.names[index], holder=host) for index in humans[:1]]


class Room(StoredTable):
    """`kept.host` opened it. `host` is somebody else only while that one is away."""

    def __init__(
        self, resources: Resources, kept: Kept, log: list[str], ledger: Ledger, owner: str
    ) -> None:
        super().__init__(resources, kept, log, ledger, owner)
        self.host = kept.host
        self._waiting_since = now()

    @property
    def present(self) -> frozenset[str]:
        return self.attendance.present

    @property
    def empty_seats(self) -> list[int]:
        humans = (index for index, seat in enumerate(self.match.seats) if seat.is_human)
        return [seat for seat in humans if seat not in self.ledger.holders]

    @property
    def bot_seats(self) -> list[int]:
        return [index for index, seat in enumerate(self.match.seats) if not seat.is_human]

    @property
    def has_closed_seats(self) -> bool:
        return len(self.ledger.first_sides) > self.match.rules.players

    @property
    def returned(self) -> dict[int, str]:
        """By seat, those who are back and find a bot in their place."""
        return {seat: who for seat, who in self.ledger.displaced.items() if who in self.present}

    @property
    def onlookers(self) -> frozenset[str]:
        return self.present - {*self.ledger.holders.values(), *self.returned.values()}

    @property
    def seconds_waited(self) -> float | None:
        """For the person whose turn it is. None if there is none, or the table is filling."""
        state = self.match.state
        filling = self.empty_seats and not self.match.history
        if ended(state) or state.turn not in self.ledger.holders or filling:
            return None
        return now() - self._waiting_since

    @property
    def stalled_seat(self) -> int | None:
        """The seat whose turn the others may have played, since its holder is away or slow."""
        state, waited = self.match.state, self.seconds_waited or 0
        stalled = self.is_away(state.turn) or waited >= PATIENCE_SECONDS
        return state.turn if stalled and not ended(state) else None

    @property
    def handover(self) -> tuple[str, int] | None:
        """While the host is away: who will take over, and in about how many seconds."""
        seated = (who for _, who in sorted(self.ledger.holders.items()))
        heir = next((who for who in seated if who in self.present), None)
        if self.host is None or self.host in self.present or heir is None:
            return None
        left = HOSTLESS_SECONDS - self.attendance.seconds_away(self.host)
        return heir, ceil(left / _COUNTDOWN_STEP) * _COUNTDOWN_STEP

    def seat_of(self, visitor: str) -> int | None:
        return next((seat for seat, who in self.ledger.holders.items() if who == visitor), None)

    def name_of(self, visitor: str | None) -> str:
        seats = self.ledger.holders | self.ledger.displaced
        names = (self.match.names[seat] for seat, who in seats.items() if who == visitor)
        return next(names, "The host")

    def is_away(self, seat: int) -> bool:
        return seat in self.ledger.holders and self.ledger.holders[seat] not in self.present

    def check_host(self, visitor: str) -> None:
        if visitor != self.host:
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
        if self.seat_of(visitor) != seat and not (visitor == self.host and seat in self.bot_seats):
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

    def help_out(self, visitor: str, state: State) -> Change | None:
        """A player or the host has a stalled turn played, if the match still stands at `state`."""
        if self.seat_of(visitor) is None:
            self.check_host(visitor)
        stalled = self.stalled_seat not in (None, self.seat_of(visitor))
        return self.play_their_turn(state) if stalled else None

    def play_their_turn(self, state: State) -> Change | None:
        """The whole of it, with any extra rolls. It counts as theirs."""
        if self.match.state is not state or ended(state) or state.turn not in self.ledger.holders:
            return None
        draft = self.match.copy()
        for _ in range(_MOST_ROLLS_A_TURN):
            if draft.state.die is None:
                draft.roll()
            draft.move(hunter(moves) if (moves := draft.legal_moves()) else None)
            if draft.state.turn != state.turn or draft.state.over:
                break
        self.attendance.note_played_for(self.ledger.holders[state.turn])
        return Change(entries_between(self.match, draft), draft)

    def close_empty_seats(self, visitor: str) -> Change | None:
        self.check_host(visitor)
        if self.match.rules.players - len(closed := self.empty_seats) < 2:
            raise IllegalActionError("A match needs two players. Wait for a friend, or add bots.")
        if not closed or self.match.state.over:
            return None
        seed, news = seed_or_fresh(None), f"{self.name_of(visitor)} closed the empty seats."
        return Change([closing_entry(closed, seed)], without_seats(self.match, closed, seed), news)

    def reopen_seats(self, visitor: str) -> Change:
        """A rematch with all the seats that the room began with."""
        self.check_host(visitor)
        match, sides = self.match, self.ledger.first_sides
        sitting = dict(zip(match.rules.sides, match.seats, strict=True))
        seats = [sitting.get(side, HUMAN) for side in sides]
        fresh = Match(match.game, seats=seats, sides=sides, **changed(match.rules))
        news = f"{self.name_of(visitor)} started a new match, with every seat open."
        return Change([opening_entry(fresh)], fresh, news)

    def take_attendance(self) -> None:
        self.attendance.update()
        if self.kept.host in self.present and self.host != self.kept.host:
            self.host = self.kept.host
            self._tell(False, f"{self.name_of(self.host)} is back, and is host again.", self.host)
        elif (handover := self.handover) and handover[1] <= 0:
            self.host = handover[0]
            self._tell(False, f"{self.name_of(self.host)} is host while the host is away.")
        super().take_attendance()

    def _situation(self) -> object:
        return self.present, self.host, self.stalled_seat, self.handover

    def _note_change(self, entries: Sequence[Entry]) -> None:
        super()._note_change(entries)
        # Nobody may keep the others waiting by changing their name again and again.
        if any(entry["do"] != "seat" or entry["seat"] in self.empty_seats for entry in entries):
            self._waiting_since = now()
        self.attendance.update()

    def _seating(self, entries: list[Entry]) -> Change:
        result = self.match.copy()
        for entry in entries:
            result.reseat(entry["seat"], entry["player"], entry["name"])
        return Change(entries, result)

    async def _save(self, saved: Saved, abandoned: list[Saved]) -> None:
        try:
            self._losses = await self.resources.store.save(*abandoned, saved)
        except StoreError as error:
            raise StoreError(
                f"That was not played, because the server cannot save it: {error}."
            ) from error
