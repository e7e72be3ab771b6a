"""One table of a class. It has no host: the class decides who sits where."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Protocol

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.moves import Faces
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.table.changes import Action, Change, Decide
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Saved, Summary
from dragonwidgets.table.keeping.ledger import LogEntry, opening_entry, seat_entry
from dragonwidgets.table.seatings.class_ledger import ClassLedger
from dragonwidgets.table.seatings.one_device import Pace
from dragonwidgets.table.seatings.plan import Plan
from dragonwidgets.table.seatings.shared import STAND_IN, Shared
from dragonwidgets.words import _

# Ends the id of a class's match. A deleted class leaves nothing else to know its links by.
TABLE_SUFFIX = "_class"
DELETED = _("The teacher has deleted this class.")

_UNSEEN_MOVE_SECONDS = 1  # in place of an animation, where only the teacher's page shows a table
_NO_UNDO = _("In a class, no move can be taken back.")


class OutsideTheClassError(IllegalActionError):
    """The visitor is no pupil of the class, or it is gone. Their way on is to join one."""


def empty_round(rules: Rules, plan: Plan, *, alone: bool) -> Change:
    match = Match.from_state(opening(rules), seats=[HUMAN] * rules.players)
    return Change([_round_entry(match, plan.round, plan.die(rules.faces), alone)], match)


def _round_entry(match: Match, number: int, die: Faces, alone: bool) -> LogEntry:
    """Opens a round. The die that is really rolled stands beside the record, unseen by pages."""
    return opening_entry(match) | {"round": number, "die": die, "alone": alone}


class School(Protocol):
    """What a table needs to know of its class."""

    plan: Plan
    deleted: bool

    @property
    def kept(self) -> KeptClass: ...
    @property
    def speed(self) -> float: ...
    @property
    def is_watched(self) -> bool: ...
    def note_use(self) -> None: ...


class InAClass(Shared):
    ledger: ClassLedger
    keeps_abandoned = offers_restart = False
    why_no_upload = _("A class takes no uploads.")

    def __init__(self, ledger: ClassLedger, school: School) -> None:
        super().__init__(ledger, None)
        self._school = school

    @property
    def is_running(self) -> bool:
        """Whether its time runs: it has a pupil, and somebody looks at it."""
        looked_at = self.attendance.has_pages or self._school.is_watched
        return looked_at and bool(self.ledger.holders) and not self._school.plan.paused

    @property
    def is_closed(self) -> bool:
        return self._school.deleted  # or it would be written back

    @property
    def why_no_undo(self) -> str:
        return _NO_UNDO

    @property
    def has_begun(self) -> bool:
        """Whether a pupil has rolled here in this round, or the bots have won before one could."""
        ledger = self.ledger
        rolls = takewhile(lambda roll: roll.round == ledger.round, reversed(ledger.rolls))
        return self.match.state.over or any(roll.pupil for roll in rolls)

    @property
    def empty_seats(self) -> list[int]:
        """A finished game has none to fill: whoever sat there, no bot or latecomer played it."""
        return [] if self.match.state.over else super().empty_seats

    @property
    def stalled_seat(self) -> int | None:
        return None if self._school.plan.paused else super().stalled_seat

    def round(self) -> int:
        """Gives the class's round, which is a whole game."""
        return self.ledger.round

    def playing(self, action: Action) -> Decide:
        return self.unless_paused(super().playing(action))

    def unless_paused(self, decide: Decide) -> Decide:
        return lambda: None if self._school.plan.paused else decide()

    def undoing(self, visitor: str, usual: Action) -> Decide:
        return partial(self.start_again, visitor, None)

    def start_again(self, visitor: str, rules: Rules | None) -> Change:
        raise IllegalActionError(_("Only the teacher can do that."))

    def seat(self, pupil: str, seat: int, name: str) -> Change:
        return self.reseating([seat_entry(seat, name, holder=pupil)])

    def vacate(self, seat: int, *, keeps_name: bool) -> Change:
        """Frees a seat, for a bot if the game is on. A table that is left empty starts afresh."""
        entry = self._bot_entry(seat) | ({"left": True} if keeps_name else {})
        if len(self.ledger.holders) == 1:
            entries, fresh, *_ = empty_round(self.match.rules, self._school.plan, alone=False)
            return Change([entry, *entries], fresh)
        return self.reseating([entry if self.is_on else entry | {"player": HUMAN}])

    def hand_over(self, was: str, now: str) -> Change | None:
        """Makes one visitor's rolls here another's, and their seat too if they have one."""
        same = {"do": "same", "was": was, "now": now}
        if (seat := self.seat_of(was)) is not None:
            seated = self.seat(now, seat, self.match.names[seat])
            return seated._replace(entries=[same, *seated.entries])
        return Change([same], self.match) if self.ledger.knows(was) else None

    def fill(self) -> Change | None:
        entries = [self._bot_entry(seat) for seat in self.empty_seats]
        return self.reseating(entries) if entries else None

    def start_round(self, number: int, die: Faces) -> Change | None:
        if self.ledger.round >= number:
            return None
        fresh = self.match.rematch()
        if self.match.state.over:  # bots follow the pupils who were removed since it ended
            for seat in super().empty_seats:
                fresh.reseat(seat, STAND_IN, fresh.names[seat])
        return Change([_round_entry(fresh, number, die, self.ledger.alone)], fresh)

    def pace(self, of_the_boards: Sequence[Pace | None]) -> Pace | None:
        speed = self._school.speed
        unseen = Pace(speed, _UNSEEN_MOVE_SECONDS / speed, True, False)
        return super().pace(of_the_boards or [unseen]) if self.is_running else None

    def overdue(self) -> Decide | None:
        timer, state = self._school.plan.timer, self.match.state
        if not self.is_running:
            self.restart_wait()
        elif timer and self._wait.has_lasted(timer):
            if self.stands_at_an_empty_seat:
                return self.unless_paused(self.fill)
            if state.turn in self.ledger.holders and not state.outcome.is_final:
                return self.unless_paused(partial(self.play_their_turn, state))
        return None

    def note_change(self, entries: Sequence[LogEntry]) -> None:
        super().note_change(entries)
        self._school.note_use()

    def saved(self, kept: Kept, log: Sequence[str], match: Match) -> Saved:
        """Lists it for its pupils alone, each once their page has opened, and with no names."""
        summary = None if match.state.over else Summary()
        pupils = list(self.ledger.holders.values())
        return Saved(kept._replace(summary=summary), log, pupils, match, self._school.kept)

    def _bot_entry(self, seat: int) -> LogEntry:
        return seat_entry(seat, sides_of(self.match.rules)[seat].name, STAND_IN)
