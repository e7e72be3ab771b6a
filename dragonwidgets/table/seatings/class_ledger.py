"""A class table's log, with every roll of every round, and who made it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from dragonwidgets.match.match import Match, load_die
from dragonwidgets.table.keeping.ledger import Ledger, LogEntry


class Roll(NamedTuple):
    round: int
    seat: int
    pupil: str | None  # None for a bot
    die: int


class Result(NamedTuple):
    round: int
    winner: int
    rolls: int
    pupils: dict[int, str]  # by seat, at the end


class ClassLedger(Ledger):
    def __init__(self) -> None:
        super().__init__()
        self.round, self.alone = 0, False
        self.has_gaps = False  # some of its log, of whichever round, was damaged
        self.rolls: list[Roll] = []
        self.results: list[Result] = []
        self.faces: Counter[int] = Counter()
        # Waits run on across seats and rounds: those within one game would come out too short.
        self.waits: Counter[int] = Counter()
        self._waited = 0
        self.left: dict[str, str] = {}  # the names of those who have left, but were not removed

    def apply(self, entries: Iterable[LogEntry], opened: Match | None = None) -> None:
        for entry in entries:
            if entry.get("left"):
                self.left[self.holders[entry["seat"]]] = self.match.names[entry["seat"]]
            super().apply([entry], opened)
            state, self.has_gaps = self.match.state, self.has_gaps or self.mended
            if entry["do"] == "open":
                self.round, self.alone = entry["round"], entry["alone"]
                load_die(self.match, tuple((roll, weight) for roll, weight in entry["die"]))
            elif entry["do"] == "roll":
                self._count(
                    Roll(self.round, state.turn, self.holders.get(state.turn), entry["die"])
                )
            elif entry["do"] == "move" and state.winner is not None:
                rolls = len(self.match.history) // 2
                self.results.append(Result(self.round, state.winner, rolls, dict(self.holders)))
            elif entry["do"] == "same":
                self._merge(entry["was"], entry["now"])

    def knows(self, pupil: str) -> bool:
        """Tells whether any roll or result here is theirs."""
        rolled = any(roll.pupil == pupil for roll in self.rolls)
        return rolled or any(pupil in result.pupils.values() for result in self.results)

    def _merge(self, was: str, now: str) -> None:
        self.rolls = [r._replace(pupil=now) if r.pupil == was else r for r in self.rolls]
        for result in self.results:
            result.pupils.update({seat: now for seat, who in result.pupils.items() if who == was})

    def _count(self, roll: Roll) -> None:
        self.rolls.append(roll)
        self.faces[roll.die] += 1
        self._waited += 1
        if roll.die == self.match.rules.top:
            self.waits[self._waited] += 1
            self._waited = 0
