"""Has every entrant marked by the workers, and tries again where the machine was at fault."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from queue import SimpleQueue
from statistics import median
from time import monotonic

from dragonwidgets.arena.executors import unpacked
from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.marking.sitting import Mark, Terms, mark_one
from dragonwidgets.engine.errors import MachineError
from dragonwidgets.players.seats import Seat
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.work.jobs import Job, report
from dragonwidgets.work.workers import Workers

Entrant = Seat | HandIn
Pack = Callable[[object], object]  # makes a value fit to send to the workers

_SLOW_SECONDS, _SLOW_TIMES = 10, 3  # that of the usual entrant


def _mark_job(entrant: Entrant | bytes, terms: Terms | bytes) -> Mark:
    return mark_one(unpacked(entrant), unpacked(terms), report)


class MarkingRun:
    """`on_mark` is told of each mark as it comes, on the caller's thread."""

    def __init__(
        self,
        entrants: Mapping[str, Entrant],
        workers: Workers,
        pack: Pack,
        on_mark: Callable[[str, Mark], None],
    ) -> None:
        self._entrants, self._workers, self._pack, self._on_mark = entrants, workers, pack, on_mark
        self._began: dict[str, float] = {}  # of those that are under way
        self._shares: dict[str, float] = {}
        self._seconds: list[float] = []  # that each took
        self._show: Callable[[], None] = lambda: None

    def mark_all(self, terms: Terms, at_once: int) -> None:
        """Raises MachineError, once all the others are marked, if a second try fails too."""
        total = len(self._entrants) * terms.games
        slow = self._slow if terms.limits else None
        with progress_bar("Marking", total, "games", slow) as show:
            self._show = lambda: show(sum(list(self._shares.values())) * terms.games)
            first = terms._replace(limits=terms.limits and terms.limits._replace(last_try=False))
            troubles = self._try(self._entrants, first, at_once)
            troubles = self._try(troubles, terms, 1)  # alone, in case a neighbour was the cause
        if troubles:
            raise MachineError(" ".join(list(troubles.values())[:3]))

    def _try(self, labels: Iterable[str], terms: Terms, at_once: int) -> dict[str, str]:
        """Marks these entrants. Returns the trouble of each that could not be."""
        waiting, troubles, sent = deque(labels), {}, self._pack(terms)
        outcomes = SimpleQueue[tuple[str, Mark | Exception]]()
        while waiting or self._began:
            if waiting and len(self._began) < at_once and outcomes.empty():
                self._start(waiting.popleft(), sent, outcomes)
                continue
            label, outcome = outcomes.get()
            self._seconds.append(monotonic() - self._began.pop(label))
            if isinstance(outcome, MachineError | OSError):
                troubles[label] = f"{label} could not be marked on this machine: {outcome}"
            elif isinstance(outcome, Exception):
                raise outcome
            else:
                self._on_mark(label, outcome)
                self._note_progress(label, 1)
        return troubles

    def _start(
        self, label: str, terms: object, outcomes: "SimpleQueue[tuple[str, Mark | Exception]]"
    ) -> None:
        self._began[label] = monotonic()
        self._workers.start(
            Job(partial(_mark_job, self._pack(self._entrants[label]), terms), tries=1),  # type: ignore[arg-type]
            lambda outcome: outcomes.put((label, outcome)),
            partial(self._note_progress, label),
            owner=label,
        )

    def _note_progress(self, label: str, share: float) -> None:
        self._shares[label] = share
        self._show()

    def _slow(self) -> list[str]:
        """Names those that take much longer than the usual entrant, or have hardly begun."""
        usual, slow = median(self._seconds or [0]), []
        for label, began in list(self._began.items()):
            taken, share = monotonic() - began, self._shares.get(label, 0)
            limit = max(_SLOW_SECONDS, _SLOW_TIMES * usual)
            if taken > _SLOW_SECONDS and (taken > limit if usual else share < 0.25):
                slow.append(label)
        return slow
