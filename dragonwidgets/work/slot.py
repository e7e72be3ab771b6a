"""A place for one job at a time, whose answer comes back on its caller's own loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.slow import Report
from dragonwidgets.work.jobs import Job
from dragonwidgets.work.workers import Cancel, Workers

T = TypeVar("T")


def in_words(error: Exception) -> str:
    cause = error if isinstance(error, DragonError) else f"{type(error).__name__}: {error}"
    return f"{cause!s:.200}"


class JobSlot:
    """Starting a job cancels the one before, whose answer is then never delivered."""

    def __init__(
        self, workers: Workers, owner: str, call: Callable[[Callable[[], object]], None]
    ) -> None:
        """`call` runs a function on the caller's loop."""
        self._workers, self._owner, self._call = workers, owner, call
        self._current: object | None = None
        self._cancel: Cancel = lambda: None

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        job: Job[T],
        then: Callable[[T | Exception], object],
        on_progress: Report = lambda share: None,
    ) -> None:
        self.cancel()
        self._current = this = object()

        def deliver(listener: Callable[[Any], object], news: object) -> None:
            self._call(lambda: self._current is this and listener(news))

        def finish(result: T | Exception) -> None:
            self.cancel()
            then(result)

        tell_end, tell_progress = partial(deliver, finish), partial(deliver, on_progress)
        cancel = self._workers.start(job, tell_end, tell_progress, self._owner)
        if self._current is this:  # it may be over already
            self._cancel = cancel

    def cancel(self) -> None:
        cancel, self._cancel, self._current = self._cancel, lambda: None, None
        cancel()
