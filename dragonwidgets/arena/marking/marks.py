"""What marking found, for the screen, a gradebook, a web page and each student."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from dragonwidgets.arena.marking.feedback import feedback_page, file_names, in_games
from dragonwidgets.arena.marking.luck import Score
from dragonwidgets.arena.marking.sitting import Mark, Terms, mark_one
from dragonwidgets.engine.errors import RecordError, quote
from dragonwidgets.files import write_atomically
from dragonwidgets.report.display import Tabular, plot_chances, span
from dragonwidgets.report.pages import provenance, table_page
from dragonwidgets.report.sheets import as_id, write_csv
from dragonwidgets.rulebook.lookup import describe
from dragonwidgets.version import __version__

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMNS = ["name", "id", "file", "status", "score", "low", "high", "win_rate", "games", "faults"]


def _sentences(mark: Mark) -> list[str]:
    faults = (f"{in_games(games)}: {words}" for games, words, _ in mark.faults)
    return [*(note.words for note in mark.notes), *faults]


class Marks(Tabular):
    """The result of `mark`. It shows itself as a table.

    Each of these is a dictionary by name. Namesakes have their ids in brackets.

    score      the win rate with the luck taken out, or None where there is no mark
    intervals  its 95% confidence interval, or None
    win_rate   the plain share of its games that it won, or None
    status     "ok"; "check": marked, but read its note; or "failed": no mark
    note       all that there is to say, faults included
    id, file   the course site's id, and the file that was run
    faults     how many games it forfeited

    `games` is how many each was to play. `seed` repeats them, with this `version` of dragonwidgets.
    """

    def __init__(self, marks: Mapping[str, Mark], terms: Terms, remarks: Sequence[str]) -> None:
        self._marks, self._terms, self._remarks = marks, terms, remarks
        self.games, self.seed, self.version = terms.games, terms.seed, __version__
        scores = {label: mark.score for label, mark in marks.items()}
        self.score = {label: found and found.score for label, found in scores.items()}
        self.intervals = {label: found and found.interval for label, found in scores.items()}
        self.win_rate = {label: found and found.win_rate for label, found in scores.items()}
        self.status = {label: mark.status for label, mark in marks.items()}
        self.note = {label: " ".join(_sentences(mark)) for label, mark in marks.items()}
        self.id = {label: mark.id for label, mark in marks.items()}
        self.file = {label: mark.file for label, mark in marks.items()}
        self.faults = {label: mark.forfeits for label, mark in marks.items()}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each score, with its 95% interval."""
        bars = [
            (label, m.score.score, m.score.interval, "#9f70f5" if m.status == "ok" else "#b5b5b5")
            for label, m in self._marks.items()
            if m.score
        ]
        title = self._caption.replace(": ", ":\n")
        return plot_chances(ax, title, bars, 1 / self._terms.rules.players, "Score")

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write a row for each student. Raises RecordError if the file cannot be written."""

        def row(label: str, mark: Mark) -> list[object]:
            figures: list[object] = ["", "", "", "", 0]
            if found := mark.score:
                figures = [round(f, 5) for f in (found.score, *found.interval, found.win_rate)]
                figures.append(mark.games)
            who = mark.name, as_id(mark.id), mark.file, mark.status
            note = self.note[label].replace("\n", " ")
            return [*who, *figures, mark.forfeits, note, as_id(self.version)]

        write_csv(
            path, [*_COLUMNS, "note", "version"], (row(*each) for each in self._marks.items())
        )

    def to_html(self, path: str | PathLike[str]) -> None:
        """Write one web page that needs no other file. Raises RecordError if that fails."""
        bars = [mark.score and mark.score[:2] for mark in self._marks.values()]
        flagged = [status != "ok" for status in self.status.values()]
        page = table_page(*self._table(), bars, flagged, self._notes())
        write_atomically(path, page, RecordError)

    def feedback(self, folder: str | PathLike[str]) -> None:
        """Write a page for each student into this folder. Raises RecordError if that fails."""
        try:
            (place := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise RecordError(f"Cannot make {quote(str(folder))}: {error.strerror}.") from error
        marks = self._marks.values()
        for name, mark in zip(file_names(marks), marks, strict=True):
            write_atomically(
                place / name, feedback_page(mark, self._terms, self._panel), RecordError
            )

    @cached_property
    def _panel(self) -> dict[str, Score]:
        own = (
            mark_one(seat._replace(name="Itself"), self._terms).score for seat in self._terms.panel
        )
        return {s.player: found for s, found in zip(self._terms.panel, own, strict=True) if found}

    @property
    def _caption(self) -> str:
        rivals = " and ".join(seat.player for seat in self._terms.panel)
        return f"{describe(self._terms.rules)}: {self.games:,} games against {rivals}"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def row(label: str, mark: Mark) -> list[object]:
            figures = ["", "", ""]
            if found := mark.score:
                figures = [f"{found.score:.1%}", span(found.interval), f"{found.win_rate:.1%}"]
            return [mark.status, label, *figures, f"{mark.forfeits:,}"]

        headings = ["Status", "Name", "Score", "95% interval", "Win rate", "Faults"]
        return self._caption, headings, [row(*each) for each in self._marks.items()]

    def _notes(self) -> list[str]:
        notes = [f"{label}: {s}" for label, mark in self._marks.items() for s in _sentences(mark)]
        if self._terms.rules.tokens == 1:
            notes.append(
                "With one token there are no choices, so every bot is as good as any other."
            )
        return [*notes, *self._remarks, provenance(self.seed)]
