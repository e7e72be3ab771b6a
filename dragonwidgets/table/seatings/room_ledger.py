"""A room's log, with the score of all its matches."""

from collections import Counter
from collections.abc import Iterable

from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.table.keeping.ledger import Ledger, LogEntry

Scorer = str | int  # a visitor, or the side that a bot plays


class RoomLedger(Ledger):
    def __init__(self) -> None:
        super().__init__()
        self.freed_sides: set[int] = set()  # that a person or a bot has given up
        self._earlier_wins: Counter[Scorer] = Counter()
        # Of the match on the table, which an undo can still take back.
        self._winning_side: int | None = None
        self._winner: Scorer | None = None

    @property
    def people(self) -> dict[int, str]:
        """By seat, whose it is, even while a bot stands in."""
        return self.holders | self.displaced

    @property
    def score(self) -> list[int]:
        """Counts each seat's wins. A person's go with them, whichever seat they take."""
        scorers = map(self._scorer, range(self.match.rules.players))
        return [
            self._earlier_wins[s] + (s == self._winner) if s is not None else 0 for s in scorers
        ]

    def apply(self, entries: Iterable[LogEntry], opened: Match | None = None) -> None:
        for entry in entries:
            super().apply([entry], opened)
            sides, winner = self.match.rules.sides, self.match.state.winner
            if entry["do"] == "open" and self._winner is not None:
                self._earlier_wins[self._winner] += 1
            elif entry["do"] == "seat" and entry["player"] == HUMAN and not entry["holder"]:
                self.freed_sides.add(sides[entry["seat"]])
            if winner is None:
                self._winning_side = self._winner = None
            elif sides[winner] != self._winning_side:
                self._winning_side, self._winner = sides[winner], self._scorer(winner)

    def _scorer(self, seat: int) -> Scorer | None:
        if self.match.seats[seat].is_human or seat in self.displaced:
            return self.people.get(seat)
        return self.match.rules.sides[seat]
