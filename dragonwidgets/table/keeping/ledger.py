"""The entries of a match's log, and what they add up to. docs/serving.md lists them."""

import json
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Self

from dragonwidgets.engine.errors import DragonError, RecordError
from dragonwidgets.engine.state import Rules
from dragonwidgets.match.match import Match, rewind
from dragonwidgets.match.record import VERSION
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.table.keeping.closed_seats import without_seats
from dragonwidgets.words import _

LogEntry = dict[str, Any]

KINDS = ("open", "close", "roll", "move", "undo", "seat", "same", "mend")
GAP = "{}"  # stands for entries that were damaged

_MEND = json.dumps({"do": "mend"})
_FAULTS = (LookupError, TypeError, AttributeError, ValueError, DragonError)


def opening_entry(match: Match) -> LogEntry:
    """Puts a whole match on the table: the first one, a rematch, another mode or an upload."""
    return {"do": "open", "record": json.loads(match.to_json())}


def seat_entry(seat: int, name: str, player: str = HUMAN, holder: str | None = None) -> LogEntry:
    return {"do": "seat", "seat": seat, "name": name, "player": player, "holder": holder}


def closing_entry(seats: Sequence[int], seed: int) -> LogEntry:
    return {"do": "close", "seats": seats, "seed": str(seed)}


def entries_between(match: Match, later: Match) -> list[LogEntry]:
    """Lists the rolls and moves that were played on a copy, or its undo."""
    before, steps = len(match.history), later.history
    if len(steps) < before:
        return [{"do": "undo", "steps": len(steps)}]
    return [
        {"do": "roll", "die": step.die}
        if step.is_roll
        else {"do": "move", "token": step.move and step.move.token}
        for step in steps[before:]
    ]


def _is_newer(entry: Any) -> bool:
    """Whether an entry has a record of a later release, which is no damage."""
    with suppress(*_FAULTS):
        return bool(entry["record"]["version"] > VERSION)
    return False


def report_damage(match: str, ledger: "Ledger") -> None:
    """Tells the server's log if a match goes on after damage."""
    if ledger.mended:
        words = "The match %s… was damaged, and goes on from what could be read."
        logging.getLogger(__name__).error(words, match[:8])  # the whole id would open it


class Ledger:
    match: Match

    def __init__(self) -> None:
        self.holders: dict[int, str] = {}  # by seat, the visitor who sits there
        self.displaced: dict[int, str] = {}  # by seat, the visitor that a bot stands in for
        self.earlier_rules: dict[str, Rules] = {}  # by game, the last that were played
        self.first_sides: tuple[int, ...] = ()  # before any seat was closed
        self.mended = False  # this match went on after damage to its log
        self.opened_at = self._length = 0  # the entry that began this match

    @classmethod
    def of(cls, match: Match) -> Self:
        """Begins a ledger with a match that no log has."""
        (ledger := cls()).match = match
        return ledger

    @classmethod
    def opened(cls, entries: Sequence[LogEntry], match: Match) -> Self:
        """Begins a ledger with its first entries, and the match that they open."""
        (ledger := cls()).apply(entries, match)
        return ledger

    @classmethod
    def replay(cls, log: Sequence[str]) -> Self:
        """Adds up a log. Raises RecordError if it has damage that no "mend" entry follows.

        Play is skipped from a damaged entry up to the next "open" or "mend". Seats still count.
        """
        ledger, skipping = cls(), False
        fault: Exception | None = None
        early_seats: list[LogEntry] = []
        for number, text in enumerate(log):
            ledger._length, entry = number, None
            try:
                entry = json.loads(text)
                if not skipping or entry["do"] in ("open", "mend", "seat"):
                    ledger._take(entry, early_seats)
                    skipping = skipping and entry["do"] == "seat"
                    fault = None if entry["do"] == "mend" else fault
            except _FAULTS as error:
                if _is_newer(entry):
                    raise
                fault, skipping = fault or error, True
        if fault or not hasattr(ledger, "match"):
            # Translators: follows "This match cannot be read:".
            raise fault if isinstance(fault, RecordError) else RecordError(_("its log is damaged"))
        ledger._length = len(log)
        return ledger

    @classmethod
    def reopen(cls, log: list[str]) -> tuple[list[str], Self]:
        """Replays a stored log, and adds a "mend" entry to it if it is damaged."""
        try:
            return log, cls.replay(log)
        except RecordError:
            mended = [*log, _MEND]
            return mended, cls.replay(mended)

    def apply(self, entries: Iterable[LogEntry], opened: Match | None = None) -> None:
        """Plays entries. `opened` is the match of an "open" or a "close", if that is to hand."""
        for entry in entries:
            if entry["do"] == "open":
                self._open(opened or Match.from_json(json.dumps(entry["record"])))
                self.opened_at, self.mended = self._length, False
            elif entry["do"] == "close":
                self._open(opened or without_seats(self.match, entry["seats"], int(entry["seed"])))
            elif entry["do"] == "roll":
                if entry["die"] != self.match.roll():
                    rewind(self.match, len(self.match.history) - 1)
                    raise RecordError(_("its log has a roll that its dice do not"))
            elif entry["do"] == "move":
                self.match.move(entry["token"])
            elif entry["do"] == "undo":
                rewind(self.match, entry["steps"])
            elif entry["do"] == "seat":
                self._seat(entry["seat"], entry["name"], entry["player"], entry["holder"])
            elif entry["do"] == "mend":
                self.mended = True
            elif entry["do"] != "same":  # which only a class's own ledger has a use for
                raise KeyError(entry["do"])
            self._length += 1

    def seating(self) -> list[LogEntry]:
        """Lists the entries that would seat everybody as they sit now."""
        names = self.match.names
        return [seat_entry(seat, names[seat], holder=who) for seat, who in self.holders.items()]

    def _take(self, entry: LogEntry, early_seats: list[LogEntry]) -> None:
        """Applies a stored entry. Seats that come before any readable match wait for one."""
        if entry["do"] == "seat" and not hasattr(self, "match"):
            early_seats.append(entry)
            return
        self.apply([entry])
        while early_seats:
            self.apply([early_seats.pop(0)])

    def _open(self, match: Match) -> None:
        if hasattr(self, "match") and match.rules.sides != self.match.rules.sides:
            # Seats were closed or opened, and people keep their colours.
            now = {side: seat for seat, side in enumerate(match.rules.sides)}
            moved = {was: now[s] for was, s in enumerate(self.match.rules.sides) if s in now}
            self.holders, self.displaced = (
                {moved[seat]: who for seat, who in people.items() if seat in moved}
                for people in (self.holders, self.displaced)
            )
        self.match, self.first_sides = match, self.first_sides or match.rules.sides
        self.earlier_rules[match.rules.game] = match.rules

    def _seat(self, seat: int, name: str, player: str, holder: str | None) -> None:
        earlier = self.holders.pop(seat, None)
        self.displaced = {s: w for s, w in self.displaced.items() if s != seat and w != holder}
        if holder:
            self.holders[seat] = holder
        elif earlier and player != HUMAN:
            self.displaced[seat] = earlier
        self.match.reseat(seat, player, name)
