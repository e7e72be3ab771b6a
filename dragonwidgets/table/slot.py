"""A place for one job at a time, whose answer comes back on its caller's own loop."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from dragonwidgets.slow import Report
from dragonwidgets.table.alerts import Alert, in_words
from dragonwidgets.words import in_a_row
from dragonwidgets.work.jobs import Job
from dragonwidgets.work.workers import Cancel, Workers

T = TypeVar("T")


class IfItFails(NamedTuple):
    words: str  # which the cause follows
    try_again: Callable[[], object]


class JobSlot:
    """Starting a job cancels the one before, whose answer is then never delivered."""

    def __init__(
        self,
        workers: Workers,
        owner: str,
        call: Callable[[Callable[[], object]], None],
        offer: Callable[[Alert], None],
    ) -> None:
        """`call` runs a function on the caller's loop, and `offer` is given each `failure`."""
        self._workers, self._owner, self._call, self._offer = workers, owner, call, offer
        self._current: object | None = None
        self._cancel: Cancel = lambda: None
        self.failure: Alert | None = None  # of the latest job

    @property
    def busy(self) -> bool:
        return self._current is not None

    def start(
        self,
        job: Job[T],
        then: Callable[[T], object],
        if_it_fails: IfItFails,
        on_progress: Report = lambda share: None,
    ) -> None:
        self.cancel()
        self._current = this = object()

        def deliver(listener: Callable[[Any], object], news: object) -> None:
            self._call(lambda: self._current is this and listener(news))

        def finish(result: T | Exception) -> None:
            self.cancel()
            if isinstance(result, Exception):
                words = in_a_row(if_it_fails.words, in_words(result))
                self.failure = Alert.of_failure(words, if_it_fails.try_again)
                self._offer(self.failure)
            else:
                then(result)

        tell_end, tell_progress = partial(deliver, finish), partial(deliver, on_progress)
        cancel = self._workers.start(job, tell_end, tell_progress, self._owner)
        if self._current is this:  # it may be over already
            self._cancel = cancel

    def cancel(self) -> None:
        cancel, self._cancel, self._current, self.failure = self._cancel, lambda: None, None, None
        cancel()
