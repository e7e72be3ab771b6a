"""Runs jobs in other processes. Threads would share the server's one interpreter lock."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from importlib import import_module
from threading import Thread
from time import monotonic
from typing import Any
from weakref import WeakSet

import psutil
from threadpoolctl import threadpool_limits

from dragonwidgets.engine.errors import DragonError, MachineError
from dragonwidgets.work.jobs import outcome_of
from dragonwidgets.work.workers import JOBS_A_LANE, Task, Workers

MOST_SECONDS = 300  # for one job
IDLE_SECONDS = 20

_MOST_BYTES = 200_000_000  # a process that has grown past this is not used again
_KEPT_IDLE = 2
_POLL_SECONDS = 0.25
_NEEDS_A_GUARD = "In a script, that happens without `if __name__ == '__main__':`."
_NICENESS = 10  # clicks come first


def _end_with_caller() -> None:
    if caller := multiprocessing.parent_process():
        caller.join()
        os._exit(1)


def _serve(pipe: Any, modules: Sequence[str], for_a_server: bool) -> None:
    """Does one job after another, until the caller has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the caller's to handle
    Thread(target=_end_with_caller, daemon=True).start()
    if for_a_server and sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    elif for_a_server:
        os.nice(_NICENESS)
    for module in modules:
        import_module(module)
    threadpool_limits(1)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(outcome_of(pipe.recv_bytes(), pipe.send))


class _Process:
    def __init__(self, context: Any, modules: Sequence[str], for_a_server: bool) -> None:
        (self.pipe, theirs), self._is_timed = context.Pipe(), for_a_server
        arguments = theirs, modules, for_a_server
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        self.used = monotonic()

    @property
    def fit(self) -> bool:
        try:
            grown: bool = psutil.Process(self._process.pid).memory_info().rss > _MOST_BYTES
        except psutil.Error:
            return False
        return not grown and self._process.is_alive()

    def do(self, task: Task) -> bytes | Exception:
        self.pipe.send_bytes(pickle.dumps(task.job.work))
        started = monotonic()
        while True:
            if self.pipe.poll(_POLL_SECONDS):
                news: bytes | Exception | float = self.pipe.recv()
                if not isinstance(news, float):
                    self.used = monotonic()
                    return news
                with suppress(CancelledError):
                    task.report(news)
            # A short job is let finish: that costs less than another process.
            if not task.wanted and monotonic() > started + _POLL_SECONDS:
                raise CancelledError
            if self._is_timed and monotonic() > started + MOST_SECONDS:
                raise DragonError(f"That takes too long: the limit is {MOST_SECONDS} seconds.")

    def kill(self) -> None:
        self._process.kill()

    def end(self) -> None:
        self.kill()
        self.pipe.close()


class Processes(Workers):
    """Workers that start as they are needed, and end when idle, too large, or cancelled."""

    def __init__(
        self, modules: Sequence[str], jobs_a_lane: int = JOBS_A_LANE, for_a_server: bool = True
    ) -> None:
        """`modules` are imported before a process's first job.

        A server's jobs give way to its clicks, and have a time limit.
        """
        super().__init__(jobs_a_lane)
        self._modules, self._for_a_server = modules, for_a_server
        self._idle, self._all = list[_Process](), WeakSet[_Process]()
        self._context: Any = multiprocessing.get_context("spawn")
        if for_a_server and sys.platform == "linux":  # a fork shares the modules' memory
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload(list(modules))

    def tidy(self) -> None:
        with self._lock:
            while self._idle[_KEPT_IDLE:] and monotonic() > self._idle[0].used + IDLE_SECONDS:
                self._idle.pop(0).end()

    def close(self) -> None:
        super().close()
        with self._lock:
            for process in self._all:
                process.kill()
            while self._idle:
                self._idle.pop().end()

    def _execute(self, task: Task) -> bytes:
        process = self._take_idle() or _Process(self._context, self._modules, self._for_a_server)
        with self._lock:
            self._all.add(process)
        try:
            outcome = process.do(task)
        except (EOFError, OSError) as error:
            process.end()
            hint = "" if self._for_a_server else f" {_NEEDS_A_GUARD}"
            raise MachineError(f"A worker process died, and could not finish.{hint}") from error
        except BaseException:
            process.end()
            raise
        if process.fit:
            with self._lock:
                self._idle.append(process)
        else:
            process.end()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _take_idle(self) -> _Process | None:
        """The one that was used last, which is likeliest to have the job's tables at hand."""
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).fit:
                    return process
                process.end()
        return None
