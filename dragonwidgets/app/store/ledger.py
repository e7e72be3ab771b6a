"""The entries of a match's log, and what they add up to. docs/serving.md lists them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Self

from dragonwidgets.app.store.closed_seats import without_seats
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.engine.state import Rules
from dragonwidgets.match.match import Match, rewind
from dragonwidgets.players.seats import HUMAN

Entry = dict[str, Any]


def opening_entry(match: Match) -> Entry:
    """Puts a whole match on the table: the first one, a rematch, another mode or an upload."""
    return {"do": "open", "record": json.loads(match.to_json())}


def seat_entry(seat: int, name: str, player: str = HUMAN, holder: str | None = None) -> Entry:
    return {"do": "seat", "seat": seat, "name": name, "player": player, "holder": holder}


def closing_entry(seats: Sequence[int], seed: int) -> Entry:
    return {"do": "close", "seats": seats, "seed": str(seed)}


def entries_between(match: Match, later: Match) -> list[Entry]:
    """The rolls and moves that were played on a copy, or its undo."""
    before, steps = len(match.history), later.history
    if len(steps) < before:
        return [{"do": "undo", "steps": len(steps)}]
    return [
        {"do": "roll", "die": step.die}
        if step.is_roll
        else {"do": "move", "token": step.move and step.move.token}
        for step in steps[before:]
    ]


class Ledger:
    match: Match

    def __init__(self) -> None:
        self.holders: dict[int, str] = {}  # by seat, the visitor who sits there
        self.displaced: dict[int, str] = {}  # by seat, the visitor that a bot stands in for
        self.earlier_rules: dict[str, Rules] = {}  # by game, the last that were played
        self.first_sides: tuple[int, ...] = ()  # before any seat was closed
        self.opened_at = self._length = 0  # the entry that began this match

    @classmethod
    def replay(cls, log: Sequence[str]) -> Self:
        ledger = cls()
        try:
            if json.loads(log[0])["do"] != "open":
                raise KeyError
            ledger.apply(map(json.loads, log))
        except (LookupError, TypeError, AttributeError, json.JSONDecodeError):
            raise RecordError("its log is damaged") from None
        return ledger

    def apply(self, entries: Iterable[Entry], opened: Match | None = None) -> None:
        """`opened` is the match of an "open" or a "close" entry, if that is to hand."""
        for entry in entries:
            if entry["do"] == "open":
                self._open(opened or Match.from_json(json.dumps(entry["record"])))
                self.opened_at = self._length
            elif entry["do"] == "close":
                self._open(opened or without_seats(self.match, entry["seats"], int(entry["seed"])))
            elif entry["do"] == "roll":
                if self.match.roll() != entry["die"]:
                    raise RecordError("its log has a roll that its dice do not")
            elif entry["do"] == "move":
                self.match.move(entry["token"])
            elif entry["do"] == "undo":
                rewind(self.match, entry["steps"])
            elif entry["do"] == "seat":
                self._seat(entry["seat"], entry["name"], entry["player"], entry["holder"])
            self._length += 1

    def seating(self) -> list[Entry]:
        """The entries that would seat everybody as they sit now."""
        names = self.match.names
        return [seat_entry(seat, names[seat], holder=who) for seat, who in self.holders.items()]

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
