"""What a room and a class have in common: a seat for each device, and a way on if one is silent."""

from collections.abc import Sequence
from functools import partial

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.given_names import seat_names
from dragonwidgets.engine.limits import seed_or_fresh
from dragonwidgets.engine.state import State
from dragonwidgets.match import record
from dragonwidgets.match.dice import Dice
from dragonwidgets.match.match import Match
from dragonwidgets.players.builtin import hunter
from dragonwidgets.table.changes import Change
from dragonwidgets.table.keeping.closed_seats import replayable
from dragonwidgets.table.keeping.ledger import Ledger, LogEntry
from dragonwidgets.table.seatings.one_device import Absence, OneDevice
from dragonwidgets.table.seatings.wait import LONG_PATIENCE_SECONDS, PATIENCE_SECONDS, Wait
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Job

STAND_IN = "hunter"

_MOST_ROLLS_A_TURN = 50
_NO_UNDO = _("In a room, only a person's last move can be taken back, before the next roll.")


def without_its_seed(match: Match) -> str:
    """Writes a record with the rolls so far, and then other dice: its seed would tell the next."""
    steps = replayable(match.history)
    rolls = [step.die for step in steps if step.is_roll]
    dice = Dice(seed_or_fresh(None), rolls, match.rules.faces)
    start = steps[0].before if steps else match.state
    return record.dumps(record.Record(start, match.seats, dice, steps))


def _play_a_turn(match: Match) -> None:
    seat = match.state.turn
    for _roll in range(_MOST_ROLLS_A_TURN):
        if match.state.die is None:
            match.roll()
        match.move(hunter(moves) if (moves := match.legal_moves()) else None)
        if match.state.turn != seat or match.state.over:
            break


class Shared(OneDevice):
    """A table that several browsers share. Each change for a visitor checks their right to it."""

    is_shared = True
    why_no_upload = _("A room takes no uploads.")

    def __init__(self, ledger: Ledger, host: str | None) -> None:
        super().__init__(ledger)
        self.host, self._wait = host, Wait()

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
    def stalled_seat(self) -> int | None:
        """The seat whose turn the others may have played, since its holder is away or slow."""
        state = self.match.state
        if state.outcome.is_final or state.turn not in self.ledger.holders:
            return None
        if self.empty_seats and not self.match.history:
            slow = self._keeps_others_waiting and self._wait.has_lasted(LONG_PATIENCE_SECONDS)
        else:
            slow = self._wait.has_lasted(PATIENCE_SECONDS)
        return state.turn if slow or self.is_away(state.turn) else None

    @property
    def stands_at_an_empty_seat(self) -> bool:
        state = self.match.state
        return not state.outcome.is_final and state.turn in self.empty_seats

    @property
    def _keeps_others_waiting(self) -> bool:
        return any(seat != self.match.state.turn for seat in self.ledger.holders)

    @property
    def why_no_undo(self) -> str | None:
        """Going back past a roll would tell everybody the dice to come."""
        match = self.match
        last = match.history[-1] if match.history else None
        if last is None or last.is_roll or not match.seats[last.before.turn].is_human:
            return _NO_UNDO
        return None

    @property
    def situation(self) -> object:
        return self.present, self.host, self.stalled_seat

    def name_at(self, seat: int) -> str:
        """Names a seat for its readers: as a message, if it has its colour's own name."""
        return seat_names(self.match.rules, self.match.names)[seat]

    def is_away(self, seat: int) -> bool:
        return seat in self.ledger.holders and self.ledger.holders[seat] not in self.present

    def in_charge(self, visitor: str) -> bool:
        return visitor == self.host

    def plays(self, visitor: str, seat: int) -> bool:
        return self.ledger.holders.get(seat) == visitor

    def absence(self, visitor: str, seat: int) -> Absence | None:
        if seat not in self.ledger.holders:
            return "empty" if self.match.seats[seat].is_human else None
        return "away" if self.is_away(seat) and not self.plays(visitor, seat) else None

    def check_turn(self, visitor: str) -> None:
        if not self.plays(visitor, self.match.state.turn):
            raise IllegalActionError(_("It is not your turn."))

    def check_host(self, visitor: str) -> None:
        if not self.in_charge(visitor):
            raise IllegalActionError(_("Only the host can do that."))

    def record(self) -> Job[str]:
        return Job(partial(without_its_seed, self.match.copy()))

    def help_out(self, visitor: str, state: State) -> Change | None:
        """Has a stalled turn played for a player or the host, if the match is still at `state`."""
        if self.seat_of(visitor) is None:
            self.check_host(visitor)
        stalled = self.stalled_seat not in (None, self.seat_of(visitor))
        return self.play_their_turn(state) if stalled else None

    def play_their_turn(self, state: State) -> Change | None:
        """Plays the whole of a person's turn, with any extra rolls. It counts as theirs."""
        holder = self.ledger.holders.get(state.turn)
        if self.match.state is not state or state.outcome.is_final or holder is None:
            return None
        self.attendance.note_played_for(holder)
        return Change.by_action(self.match, _play_a_turn)

    def reseating(self, entries: list[LogEntry]) -> Change:
        result = self.match.copy()
        for entry in entries:
            result.reseat(entry["seat"], entry["player"], entry["name"])
        return Change(entries, result)

    def restart_wait(self) -> None:
        """Gives the person to act their whole time again."""
        self._wait.restart()

    def note_change(self, entries: Sequence[LogEntry]) -> None:
        # Nobody may keep the others waiting by changing their name or their seat again and again.
        if any(entry["do"] != "seat" for entry in entries):
            self._wait.restart()
        elif any(entry["seat"] in self.empty_seats for entry in entries):
            self._wait.extend() if self._keeps_others_waiting else self._wait.restart()
        self.attendance.update()
