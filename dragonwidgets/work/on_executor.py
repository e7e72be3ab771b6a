"""Runs jobs on a concurrent.futures executor of the user's."""

import pickle
from concurrent.futures import BrokenExecutor, CancelledError, Executor, wait

from dragonwidgets.engine.errors import MachineError
from dragonwidgets.work.jobs import run_reporting
from dragonwidgets.work.workers import Task, Workers

_POLL_SECONDS = 0.25


def _unheard(share: float) -> None:
    """Drops a job's progress, which an executor has no way to hand back."""


class OnExecutor(Workers):
    def __init__(self, executor: Executor, at_once: int) -> None:
        super().__init__(at_once)
        self._executor = executor

    def _execute(self, task: Task) -> bytes:
        try:
            future = self._executor.submit(run_reporting, task.job.work, _unheard)
            while not wait([future], _POLL_SECONDS).done:
                if not task.wanted:
                    future.cancel()
                    raise CancelledError
            return pickle.dumps(future.result())
        except BrokenExecutor as error:
            raise MachineError(f"A worker of the executor died ({error}).") from error
