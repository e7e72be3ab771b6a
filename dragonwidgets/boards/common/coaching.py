"""Gets a board the expert for its rules, and keeps any slow work on that off the event loop."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import Rules

if TYPE_CHECKING:
    from dragonwidgets.coach.evaluator import Evaluator
    from dragonwidgets.coach.experts import Expert

T = TypeVar("T")

# One each for all boards: on a server, hundreds of threads would starve the event loop.
_QUICK_WORK = ThreadPoolExecutor(1, "dragonwidgets-chances")
_PREPARING = ThreadPoolExecutor(1, "dragonwidgets-coach")


def in_words(error: Exception) -> str:
    cause = error if isinstance(error, DragonError) else f"{type(error).__name__}: {error}"
    return f"{cause!s:.200}"


class Coaching:
    """`on_change` is told when an expert is ready, and `on_note` how far it has come."""

    def __init__(
        self,
        clock: Clock,
        attempt: Callable[[Callable[[], object]], None],
        on_change: Callable[[], None],
    ) -> None:
        self._clock, self._attempt, self._on_change = clock, attempt, on_change
        self._wanted: Rules | None = None
        self._expert: Expert | None = None
        self._asking = False
        self.note: str | None = None
        self.on_note: Callable[[str | None], None] = lambda note: None

    def expert(self, rules: Rules) -> "Expert | None":
        """None while it is being prepared."""
        if rules != self._wanted:
            from dragonwidgets.coach import experts  # most boards need no coach

            self._wanted, self._expert, self._asking = rules, experts.ready(rules), True
            try:
                self._say(None)
                if self._expert is None and experts.is_shipped(rules):
                    work = partial(experts.prepare, rules, lambda share: None)
                    self._clock.aside(work, partial(self._finish, rules))
                elif self._expert is None:
                    self._note(rules, 0)
                    self.do(partial(self._prepare, rules), partial(self._finish, rules), _PREPARING)
            finally:
                self._asking = False
        return self._expert

    def evaluator(self, rules: Rules) -> "Evaluator | None":
        expert = self.expert(rules)
        return expert.evaluator if expert else None

    def do(
        self,
        work: Callable[[], T],
        then: Callable[[T | Exception], object],
        worker: ThreadPoolExecutor = _QUICK_WORK,
    ) -> None:
        """`then` gets the result or the error, back on the loop."""

        def run() -> None:
            result: T | Exception
            try:
                result = work()
            except Exception as error:  # on a thread, nothing else would tell of it
                result = error
            self._attempt(partial(then, result))

        worker.submit(run) if self._clock.ticks else run()

    def close(self) -> None:
        self._wanted = self._expert = None

    def _prepare(self, rules: Rules) -> "Expert":
        from dragonwidgets.coach import experts

        told = 0

        def report(share: float) -> None:
            nonlocal told
            if self._wanted != rules:
                raise CancelledError
            if (percent := int(share * 20) * 5) > told:
                told = percent
                self._attempt(partial(self._note, rules, percent))

        report(0)  # it may have waited in the queue until nobody wants it
        return experts.prepare(rules, report)

    def _say(self, note: str | None) -> None:
        self.note = note
        self.on_note(note)

    def _note(self, rules: Rules, percent: int) -> None:
        if self._wanted == rules and self._expert is None:
            self._say(f"The computer is studying this game first… {percent}%")

    def _finish(self, rules: Rules, result: "Expert | Exception") -> None:
        if self._wanted != rules:
            return
        if isinstance(result, CancelledError):  # and is wanted again since
            self._wanted = None
        elif isinstance(result, Exception):
            self._say(f"The computer cannot study this game. {in_words(result)}")
            return
        else:
            self._expert = result
            self._say(None)
        if not self._asking:
            self._on_change()
