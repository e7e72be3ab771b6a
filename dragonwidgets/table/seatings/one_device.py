"""The simplest seating, which also says all that a table and its boards ask of any."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple

from dragonwidgets.engine.state import Rules
from dragonwidgets.match.match import Match
from dragonwidgets.table.attendance import Attendance
from dragonwidgets.table.changes import Action, Change, Decide
from dragonwidgets.table.keeping.kept import Kept, Saved, Summary
from dragonwidgets.table.keeping.ledger import Ledger, LogEntry
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Job

Absence = Literal["empty", "away"]

_NOTHING_TO_UNDO = _("There is nothing to undo yet.")


class Pace(NamedTuple):
    """How a board shows play, which the table times itself by."""

    speed: float
    animation_seconds: float  # that may still be running
    passes_alone: bool  # a roll with no move needs no click
    skips_finishers: bool
    reading_seconds: float = 0  # for which the latest move should stand, at the usual speed


class Announcement(NamedTuple):
    news: str
    but: str | None = None  # the visitor who need not be told


class OneDevice:
    """Whoever is at the board plays all of the people's seats, and may do everything."""

    is_shared = False  # then a change that cannot be stored is refused, and a restart is confirmed
    keeps_abandoned = True
    offers_restart = True  # else nobody can ever start again from a board
    why_no_upload: str | None = None

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.attendance = ledger, Attendance()

    @property
    def match(self) -> Match:
        return self.ledger.match

    @property
    def is_on(self) -> bool:
        """Whether the match has begun, and not ended."""
        return bool(self.match.history) and not self.match.state.outcome.is_final

    @property
    def is_closed(self) -> bool:
        """Whether it takes no more changes."""
        return False

    @property
    def why_no_undo(self) -> str | None:
        return None if self.match.can_undo else _NOTHING_TO_UNDO

    @property
    def situation(self) -> object:
        """What the boards show that changes with time alone."""
        return None

    def round(self) -> int | None:
        """Gives the round to show, where that is not the match's own count."""
        return None

    def seat_of(self, visitor: str) -> int | None:
        return next((seat for seat, who in self.ledger.holders.items() if who == visitor), None)

    def in_charge(self, visitor: str) -> bool:
        """Tells whether they may undo, and start again."""
        return True

    def may_rematch(self, visitor: str) -> bool:
        """Tells whether they may start again in the place of somebody in charge, who does not."""
        return False

    def plays(self, visitor: str, seat: int) -> bool:
        return self.match.seats[seat].is_human

    def absence(self, visitor: str, seat: int) -> Absence | None:
        """Says why there is nobody to play a person's seat."""
        return None

    def check_turn(self, visitor: str) -> None:
        """Raises IllegalActionError unless they may roll or move now."""

    def record(self) -> Job[str]:
        """Has the match written as the text of a record."""
        return Job(partial(Match.to_json, self.match.copy()))

    def playing(self, action: Action) -> Decide:
        """Decides on an action later, unless the match has moved on, as after a doubled click."""
        state = self.match.state
        return lambda: Change.by_action(self.match, action) if self.match.state is state else None

    def undoing(self, visitor: str, usual: Action) -> Decide:
        """Takes play back. `usual` goes to the last decision."""
        return self.playing(usual)

    def start_again(self, visitor: str, rules: Rules | None) -> Change:
        if rules:
            return Change.opening(self.match.rematch(rules))
        (fresh := self.match.copy()).reset()
        return Change.opening(fresh)

    def pace(self, of_the_boards: Sequence[Pace | None]) -> Pace | None:
        """Says how fast the table's time runs, or None while it stands still."""
        return next(filter(None, of_the_boards), None)

    def take_attendance(self) -> Announcement | None:
        self.attendance.update()
        return None

    def overdue(self) -> Decide | None:
        """Gives the change that time alone has made due, if any."""
        return None

    def note_change(self, entries: Sequence[LogEntry]) -> None:
        """Hears of entries that are about to be applied."""

    def saved(self, kept: Kept, log: Sequence[str], match: Match) -> Saved:
        """Says how a match should stand in the storage, and whose gallery lists it."""
        summary = Summary.of(match)
        if self.is_shared:  # the one person may be another than the visitor
            summary = summary._replace(level=None, won=False)
        is_listed = summary.round or self.is_shared  # else its link starts just the same again
        kept = kept._replace(summary=summary if is_listed else None)
        return Saved(kept, log, list(self.attendance.seen), match)
