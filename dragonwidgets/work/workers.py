"""Decides which job runs when, so that nobody's work holds up anybody else's."""

import asyncio
import pickle
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Lock, Thread
from typing import Any, TypeVar

from cachetools import LRUCache

from dragonwidgets.engine.errors import DragonError, MachineError
from dragonwidgets.slow import Report
from dragonwidgets.work.jobs import Job, run_reporting

T = TypeVar("T")

Cancel = Callable[[], None]

KEPT_BYTES = 32_000_000
MOST_WAITING = 400  # jobs of one owner
JOBS_A_LANE = 2  # at once; an owner gets one of them, so the other is free for the rest

_BYTES_AN_ENTRY = 1_000  # for its key and its bookkeeping


@dataclass(eq=False)
class _Listener:
    then: Callable[[Any], object]
    on_progress: Report


@dataclass(eq=False)
class Task:
    """A job that is waiting or running, with all who want its result."""

    job: Job[Any]
    owner: str
    listeners: list[_Listener] = field(default_factory=list)
    tries: int = 0

    @property
    def wanted(self) -> bool:
        return bool(self.listeners)

    def report(self, share: float) -> None:
        if not self.wanted:
            raise CancelledError
        for listener in list(self.listeners):
            listener.on_progress(share)


class Workers:
    """Runs jobs on threads. An owner is whoever asked: on the server, one browser."""

    def __init__(self, jobs_a_lane: int = JOBS_A_LANE) -> None:
        self._lock, self._jobs_a_lane = Lock(), jobs_a_lane
        self._waiting: list[Task] = []
        self._running: list[Task] = []
        # Pickled, so that its size is known and nobody can change another's result.
        self._kept: LRUCache[Hashable, bytes] = LRUCache(
            KEPT_BYTES, lambda result: len(result) + _BYTES_AN_ENTRY
        )

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def start(
        self,
        job: Job[T],
        then: Callable[[T | Exception], object],
        on_progress: Report = lambda share: None,
        owner: str = "",
    ) -> Cancel:
        """Queues a job. `then` gets its result or error, on any thread, and perhaps at once."""
        listener = _Listener(then, on_progress)
        with self._lock:
            kept = self._kept.get(job.key)
            task = self._task_for(job, owner) if kept is None else None
            if task:
                task.listeners.append(listener)
        if task:
            self._launch_next()
            return partial(self._cancel, task, listener)
        too_many = DragonError("Too much of your work is waiting. Try again in a minute.")
        then(too_many if kept is None else pickle.loads(kept))
        return lambda: None

    async def run(self, job: Job[T], owner: str = "") -> T:
        """Waits for a job's result. Cancelling the wait cancels the job."""
        outcome: Future[T | Exception] = Future()
        outcome.set_running_or_notify_cancel()
        cancel = self.start(job, outcome.set_result, owner=owner)
        try:
            result = outcome.result() if outcome.done() else await asyncio.wrap_future(outcome)
        finally:
            cancel()
        if isinstance(result, Exception):
            raise result
        return result

    def tidy(self) -> None:
        """Lets go of whatever has been idle for a while."""

    def close(self) -> None:
        with self._lock:
            self._waiting.clear()
            for task in self._running:
                task.listeners.clear()

    def _launch(self, task: Task) -> None:
        thread = Thread(
            target=self._see_through, args=[task], name="dragonwidgets-job", daemon=True
        )
        try:
            thread.start()
        except RuntimeError as error:
            self._finish(task, MachineError(f"The work could not be started: {error}."))

    def _execute(self, task: Task) -> bytes:
        return pickle.dumps(run_reporting(task.job.work, task.report))

    def _task_for(self, job: Job[Any], owner: str) -> Task | None:
        """Finds the task for the same job, or queues one. None if the owner has too many."""
        for task in (*self._running, *self._waiting) if job.key is not None else ():
            if task.job.key == job.key and task.wanted:
                if task in self._waiting and not self._is_served(owner, job):
                    task.owner = owner  # so that it does not wait for its first owner's other work
                return task
        if sum(task.owner == owner for task in self._waiting) >= MOST_WAITING:
            return None
        self._waiting.append(Task(job, owner))
        return self._waiting[-1]

    def _cancel(self, task: Task, listener: _Listener) -> None:
        with self._lock:
            if listener in task.listeners:
                task.listeners.remove(listener)
            if not task.wanted and task in self._waiting:
                self._waiting.remove(task)

    def _is_served(self, owner: str, job: Job[Any]) -> bool:
        return any(task.job.lane is job.lane and task.owner == owner for task in self._running)

    def _may_run(self, task: Task) -> bool:
        in_lane = sum(other.job.lane is task.job.lane for other in self._running)
        return in_lane < self._jobs_a_lane and not self._is_served(task.owner, task.job)

    def _launch_next(self) -> None:
        with self._lock:
            if task := next(filter(self._may_run, self._waiting), None):
                self._waiting.remove(task)
                self._running.append(task)
        if task:
            self._launch(task)

    def _see_through(self, task: Task) -> None:
        outcome: bytes | Exception
        try:
            outcome = self._execute(task)
        except Exception as error:
            outcome = error
        self._finish(task, outcome)

    def _finish(self, task: Task, outcome: bytes | Exception) -> None:
        with self._lock:
            task.tries, listeners = task.tries + 1, list[_Listener]()
            if isinstance(outcome, MachineError) and task.wanted and task.tries < task.job.tries:
                self._waiting.insert(0, task)
            else:
                listeners, task.listeners = task.listeners, []
            if task.job.key is not None and isinstance(outcome, bytes):
                with suppress(ValueError):  # it is larger than the whole cache
                    self._kept[task.job.key] = outcome
            self._running.remove(task)
            self._waiting.sort(key=lambda waiting: waiting.owner == task.owner)  # others first
        self._launch_next()
        for listener in listeners:
            listener.then(pickle.loads(outcome) if isinstance(outcome, bytes) else outcome)


class AtOnce(Workers):
    """Does a job before `start` returns, for a script with no event loop to come back to."""

    def _launch(self, task: Task) -> None:
        self._see_through(task)
