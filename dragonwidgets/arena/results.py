"""What a tournament found, for the screen, a spreadsheet and a web page."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from dragonwidgets.batch.plain import Faults, Player
from dragonwidgets.batch.runner import NOBODY, Fixtures, Results
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.evaluator import exam_by, expert_for
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.engine.state import Rules
from dragonwidgets.files import write_atomically
from dragonwidgets.report.display import Z_95, Tabular, plot_chances, span, wilson
from dragonwidgets.report.pages import provenance, table_page
from dragonwidgets.report.sheets import write_csv

if TYPE_CHECKING:
    from matplotlib.axes import Axes

EXAM_CHOICES = 2_000


class Losses:
    """The coach's exam, with each entrant's loss at each of its choices."""

    def __init__(self, rules: Rules, seed: int, players: Sequence[Player]) -> None:
        self.rules, self._seed, self._waiting = rules, seed, list(players)
        self.marks: dict[str, Floats] = {}
        self.faults = Faults("forfeit")

    def examine(self) -> None:
        """Has the exam sat by every player who has not sat it yet."""
        while self._waiting and self.rules.tokens > 1:
            exam = exam_by(expert_for(self.rules), EXAM_CHOICES, self._seed)
            self.marks[self._waiting[0].name] = exam.sit(self._waiting[0], self.faults)
            del self._waiting[0]


class Tournament(Tabular):
    """The result of `tournament`. It shows itself as a table.

    win_rate      each entrant's share of its games that it won, best first
    intervals     the 95% confidence interval of each win rate
    places        the best and the worst place of each; those whose intervals overlap are tied
    games         how many games each entrant played
    loss          the win chance that each gives away at a choice, by the coach; it is no ranking
    faults        the first fault of each entrant that had one, with a position that repeats it
    fault_counts  how many faults each entrant had
    stopped       the files that could not play, and so have no games
    seed          repeats the tournament
    """

    def __init__(
        self,
        names: Sequence[str],
        fixtures: Fixtures,
        results: Results,
        losses: Losses,
        stopped: Mapping[str, str] | None = None,
        remarks: Sequence[str] = (),
    ) -> None:
        self._rules, self.seed, self._total = losses.rules, fixtures.seed, len(fixtures.numbers)
        self._in_play, self._losses, self._remarks = results.faults, losses, remarks
        self._stops, self.stopped = dict(stopped or {}), tuple(stopped or ())
        seating, decided = fixtures.seating, np.flatnonzero(results.winners != NOBODY)
        assert seating is not None
        played = np.bincount(seating.ravel(), minlength=len(names)).tolist()
        won = np.bincount(seating[results.winners[decided], decided], minlength=len(names)).tolist()
        games, wins = dict(zip(names, played, strict=True)), dict(zip(names, won, strict=True))
        ranking = sorted(names, key=lambda name: -wins[name] / (games[name] or 1))
        ranges = {name: wilson(wins[name], games[name]) for name in ranking}
        self.games = {name: games.get(name, 0) for name in (*ranking, *self.stopped)}
        self.win_rate = {name: wins.get(name, 0) / (n or 1) for name, n in self.games.items()}
        self.intervals = ranges | dict.fromkeys(self.stopped, (0.0, 0.0))
        self.places = {
            name: (
                1 + sum(other > high for other, _ in ranges.values()),
                sum(other >= low for _, other in ranges.values()),
            )
            for name, (low, high) in ranges.items()
        } | dict.fromkeys(self.stopped, (len(ranges) + 1, len(self.games)))

    @property
    def faults(self) -> dict[str, str]:
        """One that came only in the exam behind `loss` is among them."""
        return self._losses.faults.first | self._in_play.first | self._stops

    @property
    def fault_counts(self) -> dict[str, int]:
        """In the games; for an entrant with none there, in the exam."""
        counts = {name: self._faults_of(name).counts[name] for name in self.games}
        return counts | dict.fromkeys(self.stopped, 1)

    @property
    def loss(self) -> dict[str, float]:
        """For functions it is worked out when first asked for. Without choices it is empty."""
        self._losses.examine()
        marks = self._losses.marks
        return {
            n: float(marks[n].mean()) for n in self.games if n in marks and n not in self.stopped
        }

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each entrant's win rate, with its 95% interval. Beside a faulty bot, it says so."""
        bars = [
            (name, rate, self.intervals[name], "#b5b5b5" if name in self.faults else "#9f70f5")
            for name, rate in self.win_rate.items()
        ]
        notes = {name: self._excuse(name, "\n") for name in self.faults}
        return plot_chances(ax, self._caption, bars, 1 / self._rules.players, notes=notes)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write a row for each entrant. Raises RecordError if the file cannot be written."""
        loss = self.loss if self._shows_loss else {}
        rows = (
            [
                *(name, *self.places[name], self.games[name]),
                *(round(f, 5) if self.games[name] else "" for f in (rate, *self.intervals[name])),
                round(loss[name], 6) if name in loss else "",
                self.fault_counts[name],
                self.faults.get(name, "").replace("\n", " "),
            ]
            for name, rate in self.win_rate.items()
        )
        figures = ["best_place", "worst_place", "games", "win_rate", "low", "high", "loss"]
        write_csv(path, ["name", *figures, "faults", "first_fault"], rows)

    def to_html(self, path: str | PathLike[str]) -> None:
        """Write one web page that needs no other file. Raises RecordError if that fails."""
        bars = [
            (self.win_rate[n], self.intervals[n]) if games else None
            for n, games in self.games.items()
        ]
        flagged, notes = (
            [name in self.faults for name in self.games],
            [*self._notes(), provenance(self.seed)],
        )
        write_atomically(path, table_page(*self._table(), bars, flagged, notes), RecordError)

    @property
    def _shows_loss(self) -> bool:
        return bool(self._losses.marks)

    @property
    def _caption(self) -> str:
        title, even = self._rules.spec.title, 1 / self._rules.players
        return f"{title}: {self._total:,} games; an even share is {even:.0%}"

    def _faults_of(self, name: str) -> Faults:
        return self._in_play if name in self._in_play.first else self._losses.faults

    def _excuse(self, name: str, gap: str) -> str:
        if name in self.stopped:
            return "was stopped"
        faults = self._faults_of(name)
        count, asked = faults.counts[name], faults.asked[name]
        share = "every move" if count == asked else f"{count:,} of {asked:,} moves"
        if faults is not self._in_play:
            return f"faulted on {share} of the exam:{gap}each counts as the worst move"
        if faults.on_fault == "random":
            return f"faulted on {share}:{gap}random moves were played for it"
        return f"faulted on {share}:{gap}each fault forfeits its game"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        examined, counts = self.loss if self._shows_loss else {}, self.fault_counts

        def loss(name: str) -> list[str]:
            if not self._shows_loss:
                return []
            if name not in examined:
                return [""]
            marks = 100 * self._losses.marks[name]
            return [f"{marks.mean():.2f} ± {Z_95 * marks.std() / len(marks) ** 0.5:.2f}"]

        def row(name: str) -> list[str]:
            (best, worst), rate = self.places[name], self.win_rate[name]
            place = f"{best}" if best == worst else f"{best} to {worst}, tied"
            figures = [f"{self.games[name]:,}", f"{rate:.1%}", span(self.intervals[name])]
            if name in self.stopped:
                place, figures = "stopped", ["0", "", ""]
            return [place, name, *figures, *loss(name), f"{counts[name]:,}"]

        headings = ["Place", "Bot", "Games", "Win rate", "95% interval"]
        return (
            self._caption,
            [*headings, *["Loss"] * self._shows_loss, "Faults"],
            map(row, self.games),
        )

    def _notes(self) -> list[str]:
        notes = []
        if self._shows_loss:
            notes.append(
                "Loss is the points of win chance given away at a choice, on the same "
                f"{EXAM_CHOICES:,} choices for all ({expert_for(self._rules).basis}). "
                "It helps to improve one bot, and is no ranking."
            )
        if self._rules.tokens == 1:
            notes.append("With one token there are no choices, so any difference is luck.")
        if not self._total:
            notes.append(f"No game was played: a table needs {self._rules.players} bots that work.")
        for name, message in self.faults.items():
            excuse = f"{name} {self._excuse(name, ' ')}.\nFirst fault: "
            notes.append(message if name in self.stopped else excuse + message)
        return [*notes, *self._remarks]
