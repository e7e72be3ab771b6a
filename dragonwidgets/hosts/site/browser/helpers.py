"""Slow work in further Web Workers, each with a Python of its own. Pyodide has no threads."""

import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress

from dragonwidgets.chances import cache
from dragonwidgets.engine.errors import MachineError
from dragonwidgets.hosts.site.browser import Post
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Lane, outcome_of
from dragonwidgets.work.slices import Slices
from dragonwidgets.work.workers import Task

# These take less time than another Python needs to start, and the board waits for them anyway.
_DONE_HERE = (Lane.QUICK, Lane.DRAWING)


class Helpers(Slices):
    """Has one helper for each slow lane, which the page starts when it is first needed."""

    def __init__(self, post: Post, on_studied: Callable[[], None]) -> None:
        super().__init__()
        self._post, self._on_studied = post, on_studied
        self._given: dict[Lane, set[str]] = {}  # the keys of the tables that each helper has

    def hear(self, kind: str, text: str, data: bytes) -> None:
        lane = Lane[text]
        task = next((task for task in self._running if task.job.lane is lane), None)
        if task is None:
            return
        if kind == "progress":
            with suppress(CancelledError):
                task.report(pickle.loads(data))
            # Only ending its helper stops a job, and all but a study are over sooner than that.
            if lane is Lane.STUDY and not task.wanted:
                self._end(task, CancelledError())
        elif kind == "failed":
            self._end(task, MachineError(_("This browser could not finish that.")))
        elif lane is Lane.STUDY:
            outcome, tables = pickle.loads(data)
            cache.adopt(tables)
            self._end(task, outcome)  # its memory would stay taken
            self._on_studied()
        else:
            self._finish(task, pickle.loads(data)[0])

    def _launch(self, task: Task) -> None:
        lane = task.job.lane
        if lane in _DONE_HERE:
            super()._launch(task)
            return
        given = self._given.setdefault(lane, set())
        tables = {key: table for key, table in cache.in_memory().items() if key not in given}
        given.update(tables)
        self._post("job", lane.name, pickle.dumps((pickle.dumps(task.job.work), tables)))

    def _end(self, task: Task, outcome: bytes | Exception) -> None:
        del self._given[task.job.lane]
        self._post("dismiss", task.job.lane.name, b"")
        self._finish(task, outcome)


class Helper:
    """Does the jobs that `Helpers` sends to its worker."""

    def __init__(self, post: Post) -> None:
        self._post = post

    def hear(self, kind: str, lane: str, data: bytes) -> None:
        work, tables = pickle.loads(data)
        cache.adopt(tables)
        outcome = outcome_of(work, lambda share: self._post("progress", lane, pickle.dumps(share)))
        learnt = cache.in_memory() if lane == Lane.STUDY.name else {}
        self._post("done", lane, pickle.dumps((outcome, learnt)))
