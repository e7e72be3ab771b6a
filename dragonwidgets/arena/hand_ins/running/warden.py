"""Holds a hand-in's processes to their limits, from another thread than the one that asks."""

import os
import select
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

import psutil

from dragonwidgets.arena.hand_ins.running.child import MAX_MEMORY
from dragonwidgets.arena.hand_ins.running.private_copy import PrivateCopy

T = TypeVar("T")

LOOK_SECONDS = 0.05
MAX_PROCESSES, MAX_THREADS = 64, 512

_WEIGH_SECONDS = 0.25
_GRACE_SECONDS = 3  # from the interrupt until it is killed
_AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def _each(family: list[Any], call: Callable[[Any], T]) -> list[T]:
    """Calls a function on each process that is still there."""
    results = []
    for process in family:
        with suppress(psutil.Error):
            results.append(call(process))
    return results


def _processor_seconds(family: list[psutil.Process]) -> float:
    """Counts their ended children's too."""
    return float(sum(_each(family, lambda process: sum(process.cpu_times()[:4]))))


def _bytes_used(family: list[psutil.Process]) -> int:
    """Counts a fork's shared pages once on Linux. On macOS that look-up is denied, or hangs."""
    if family[1:] and sys.platform == "linux":
        return int(sum(_each(family, lambda process: process.memory_full_info().uss)))
    return int(sum(_each(family, lambda process: process.memory_info().rss)))


def _is_at_work(family: list[psutil.Process]) -> bool:
    """Tells whether any thread runs, or queues for a core. Linux lists threads as processes."""
    threads = [thread for its in _each(family, psutil.Process.threads) for thread in its]
    return any(_each(threads, lambda thread: psutil.Process(thread.id).status() in _AT_WORK))


class Warden:
    """Counts processor time and waiting, never the clock on the wall.

    So a busy machine, or a suspended marker, costs a hand-in nothing.
    """

    def __init__(self, process: Any, copy: PrivateCopy) -> None:
        self._process, self._copy, self._lock = process, copy, Lock()
        self._family: list[psutil.Process] = [process]
        self._allowed: tuple[float, float] | None = None  # to work and to wait, for this answer
        self._asked = self._watched = self._weighed_at = 0  # numbers of questions
        self._reads = 0  # odd while the asker waits for the pipe
        self._looked = self._weighed = monotonic()
        self._used = self._used_before = self._waited_before = 0.0
        self._unheeded = 0.0  # seconds since it was first interrupted
        self._paused = False
        if sys.platform == "linux":
            self._pipe = select.poll()
            self._pipe.register(process.stdout, select.POLLIN)
        self.waited = 0.0  # seconds for which an answer was due, and nothing was working on it
        self.verdict = ""  # why it was ended. It goes on from the name of its file.

    def begin(self, to_work: float, to_wait: float) -> None:
        with self._lock:
            self._asked, self._allowed = self._asked + 1, (to_work, to_wait)
            if self._paused:
                self._paused = False
                _each(self._family, psutil.Process.resume)

    def end(self) -> None:
        with self._lock:  # so that no interrupt falls into the next question
            self._allowed = None

    def await_answer(self) -> None:
        """Leaves the answer in the pipe, where a look can see that it has come."""
        if sys.platform == "linux":
            self._reads += 1
            self._pipe.poll()
            self._reads += 1

    def look(self) -> None:
        with self._lock:
            now, before = monotonic(), self._looked
            self._looked = now
            if self._paused or self.verdict:
                return
            if self._allowed:
                self._hold_to_time(*self._allowed, min(now - before, 2 * LOOK_SECONDS))
            if now > self._weighed + _WEIGH_SECONDS:
                self._weigh()
                # Between its games, whatever it has left running takes nobody's time.
                self._paused = self._weighed_at == self._asked > 0 and not self._allowed
                if self._paused:
                    _each(self._family, psutil.Process.suspend)
                self._weighed, self._weighed_at = monotonic(), self._asked

    def weigh(self) -> str:
        """Looks at all but its time now. Returns the verdict, if there is one."""
        with self._lock:
            self._weigh()
        return self.verdict

    def dismiss(self) -> None:
        """Ends its processes, and looks no more."""
        with self._lock:
            self._paused = True
            self._kill()

    def _kill(self) -> None:
        if sys.platform != "win32":
            with suppress(OSError):  # at one stroke, so that none of them starts another
                os.killpg(self._process.pid, signal.SIGSTOP)
        _each(self._find_family()[::-1], psutil.Process.kill)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _find_family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            self._family = [self._process, *self._process.children(recursive=True)]
        return self._family

    def _weigh(self) -> None:
        if len(family := self._find_family()) > MAX_PROCESSES:
            self._condemn(f"had over {MAX_PROCESSES} processes")
        elif sum(_each(family, psutil.Process.num_threads)) > MAX_THREADS:
            self._condemn(f"had over {MAX_THREADS} threads")
        elif _bytes_used(family) > MAX_MEMORY:
            self._condemn(f"used over {MAX_MEMORY / 1e9:g} GB of memory")
        elif excess := self._copy.excess():
            self._condemn(excess)

    def _has_answered(self) -> bool:
        if sys.platform != "linux":
            return False
        pipe = select.poll()  # the asker's own cannot be shared
        pipe.register(self._process.stdout, select.POLLIN)
        return not self._reads % 2 or bool(pipe.poll(0))

    def _is_waiting(self, used_since_last_look: float) -> bool:
        if sys.platform != "linux":
            return not used_since_last_look
        reads = self._reads
        if self._has_answered() or _is_at_work(self._family):
            return False
        known = self._family
        at_work = self._find_family() != known and _is_at_work(self._family)
        return not (at_work or self._has_answered() or reads != self._reads)

    def _hold_to_time(self, to_work: float, to_wait: float, step: float) -> None:
        before, self._used = self._used, _processor_seconds(self._family)
        if self._watched != self._asked:  # from here, so that it is never charged too much
            self._watched, self._unheeded = self._asked, 0
            self._used_before, self._waited_before = self._used, self.waited
        if waiting := self._is_waiting(self._used - before):
            self.waited += step
        overrun = self._used - self._used_before > to_work
        overdue = self.waited - self._waited_before > to_wait
        if self._process.poll() is not None:  # a child of its own may hold the pipe open
            self._kill()
        elif (overrun or overdue) and not self._has_answered():
            if self._used > before or waiting:  # one that got no core had no chance to stop
                self._unheeded += step
            if self._unheeded > _GRACE_SECONDS:
                deed = f"took over {to_work:g} s" if overrun else f"waited for over {to_wait:g} s"
                self._condemn(f"{deed}, and could not be interrupted")
            elif sys.platform != "win32":
                self._signal(signal.SIGINT)

    def _signal(self, number: int) -> None:
        with suppress(psutil.Error):
            self._process.send_signal(number)

    def _condemn(self, deed: str) -> None:
        self.verdict = self.verdict or deed
        if sys.platform != "win32":
            self._signal(signal.SIGUSR1)  # it writes down the line that it is at
            self._copy.await_trace(lambda: self._process.poll() is not None)
        self._kill()
