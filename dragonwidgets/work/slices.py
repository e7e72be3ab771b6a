"""Runs jobs on the event loop itself, a slice at a time, where there are no threads."""

import asyncio
import pickle
from time import monotonic

from dragonwidgets.slow import Slow
from dragonwidgets.work.jobs import begin
from dragonwidgets.work.workers import Task, Workers

_SLICE_SECONDS = 0.04
_PAUSE_SECONDS = 0.004  # in which messages are read


def _pickled(task: Task) -> Slow[bytes]:
    return pickle.dumps((yield from begin(task.job.work)))


class Slices(Workers):
    def _launch(self, task: Task) -> None:
        asyncio.get_running_loop().call_soon(self._go_on, task, _pickled(task))

    def _go_on(self, task: Task, work: Slow[bytes]) -> None:
        until = monotonic() + _SLICE_SECONDS
        try:
            share = next(work)
            while monotonic() < until:
                share = next(work)
            task.report(share)
        except StopIteration as end:
            self._finish(task, end.value)
        except Exception as error:
            work.close()
            self._finish(task, error)
        else:
            asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._go_on, task, work)
