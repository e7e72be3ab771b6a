"""A hand-in's process as its parent sees it: questions, answers, limits, and its end."""

import json
import marshal
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from time import monotonic, sleep
from typing import Any

import psutil

from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.hand_ins.running.child import FAULT, MAX_MEMORY, NOTE, STOP
from dragonwidgets.arena.hand_ins.running.sandbox import furnish
from dragonwidgets.engine.errors import BotError

LOOK_SECONDS = 0.05

_WEIGH_SECONDS = 0.5
# Limits are in processor time. The clock on the wall is for code that sleeps or waits.
_WALL_TIMES, _WALL_SECONDS = 3, 10
_GRACE_SECONDS = 3  # from the interrupt until it is killed
_LONGEST_LINE = 20_000
_MOST_NOTES = 30


class EndedError(Exception):
    """The process has ended. The message goes on from the name of its file."""


def _processor_seconds(family: list[psutil.Process]) -> float:
    seconds = 0.0
    for process in family:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])  # its own, and its ended children's
    return seconds


def _bytes_used(family: list[psutil.Process]) -> int:
    used = 0
    for process in family:
        with suppress(psutil.Error):  # a fork's shared pages count once
            used += process.memory_full_info().uss if family[1:] else process.memory_info().rss
    return used


class BotProcess:
    """Another thread calls `watch` all along. `stalls` counts its waits that were too long."""

    def __init__(self, hand_in: HandIn, confined: bool, notes: list[str]) -> None:
        """Its notes are added to that list. Raises EndedError if its files cannot be copied."""
        self._notes, self._file, self.stalls = notes, Path(hand_in.main).name, 0
        self._lock, self._why_ended = Lock(), ""
        self._allowed: float | None = None  # seconds, while an answer is awaited
        self._asked = self._watched = self._stalled = 0  # numbers of questions
        self._since = self._weighed = monotonic()
        self._used_before: float | None = None
        with ExitStack() as stack:
            folder = TemporaryDirectory(prefix="dragonwidgets-", ignore_cleanup_errors=True)
            private = Path(stack.enter_context(folder)).resolve()
            try:
                command, environment = furnish(private, hand_in, confined)
            except OSError as error:
                raise EndedError(f"could not be copied: {error.strerror}") from None
            self._trace = private / "trace"
            with self._trace.open("wb") as trace:
                self._process: Any = psutil.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=trace,
                    cwd=private / "files",
                    env=environment,
                    start_new_session=True,  # so that whatever it starts can be ended with it
                )
            self._questions, self._answers = self._process.stdin, self._process.stdout
            self._clean_up = stack.pop_all()

    def tell(self, question: Any) -> None:
        """It goes with the next one that is asked."""
        data = marshal.dumps(question, 2)
        with suppress(OSError):  # it has ended, which the next answer shows
            self._questions.write(len(data).to_bytes(4) + data)

    def ask(self, question: Any, seconds: float, choices: int = 1) -> int:
        """One of that many choices. Raises BotError for a fault, and EndedError."""
        self._asked += 1
        self._allowed, data = seconds, marshal.dumps(question, 2)
        try:
            self._questions.write(len(data).to_bytes(4) + data)
            self._questions.flush()
            line = self._answers.readline(_LONGEST_LINE)
            if len(line) == 2 and 0 <= (choice := line[0] - ord("0")) < choices:
                return int(choice)
            return self._in_words(line, choices)
        except OSError:
            return self._in_words(b"", choices)
        finally:
            with self._lock:  # so that no interrupt falls into the next question
                self._allowed = None

    def watch(self) -> None:
        with self._lock:
            if self._allowed is None:
                return
            now = monotonic()
            if self._watched == self._asked:
                self._hold_to_time(self._allowed, now - self._since)
            else:
                self._watched, self._since, self._used_before = self._asked, now, None
            if now > self._weighed + _WEIGH_SECONDS:
                self._weighed = now
                if _bytes_used(self._family()) > MAX_MEMORY:
                    self._end(f"used over {MAX_MEMORY / 1e9:g} GB of memory")

    def kill(self) -> None:
        for process in reversed(self._family()):
            with suppress(psutil.Error):
                process.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self) -> None:
        self._allowed = None
        self.kill()
        self._process.wait()
        with self._clean_up, suppress(OSError), self._answers:
            self._questions.close()

    def _in_words(self, line: bytes, choices: int) -> int:
        """Any other answer than a choice. Nothing in it is trusted."""
        while line:
            try:
                answer = json.loads(line)
                if type(answer) is int and 0 <= answer < choices:
                    return answer
                kind, words = answer
                words = f"{words:s}"
            except (ValueError, TypeError, RecursionError):
                raise EndedError("wrote into the pipe that its moves go through") from None
            if kind in (FAULT, STOP):
                raise (BotError if kind == FAULT else EndedError)(words)
            if kind == NOTE and words not in self._notes and len(self._notes) <= _MOST_NOTES:
                self._notes.append(words if self._notes[_MOST_NOTES - 1 :] == [] else "And more.")
            line = self._answers.readline(_LONGEST_LINE)
        raise EndedError(self._why_ended or f"exited, or crashed Python{self._line()}")

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)]
        return []

    def _hold_to_time(self, allowed: float, waited: float) -> None:
        used = _processor_seconds(self._family())
        if self._used_before is None:  # from here, so that it is never charged too much
            self._used_before = used
        overrun = used - self._used_before - allowed
        overdue = waited - _WALL_TIMES * allowed - _WALL_SECONDS
        if overdue > 0 and self._stalled != self._asked:
            self._stalled, self.stalls = self._asked, self.stalls + 1
        if max(overrun, overdue) > _GRACE_SECONDS:
            self._end(f"took over {allowed:g} s, and could not be interrupted")
        elif self._process.poll() is not None:  # a child of its own may hold the pipe open
            self.kill()
        elif max(overrun, overdue) > 0 and sys.platform != "win32":
            with suppress(psutil.Error):
                self._process.send_signal(signal.SIGINT)

    def _end(self, deed: str) -> None:
        if sys.platform != "win32":
            with suppress(psutil.Error):
                self._process.send_signal(signal.SIGUSR1)
        self._why_ended = deed + self._line()
        self.kill()

    def _line(self) -> str:
        """Where its own code is, as faulthandler writes that."""
        for _ in range(10):
            ended, text = (
                self._process.poll() is not None,
                self._trace.read_text("ascii", "replace"),
            )
            if "<string>" in text or ended:
                break
            sleep(LOOK_SECONDS)
        if ended and "confine.py" in text:
            return f" (the system would not confine it: {text.splitlines()[-1]:.200})"
        # The hand-in's main file alone has no folder in its name. Accents there are escaped.
        found = re.search(r'File "(cell \d+ of )?[^"/<:]+", line (\d+)', text)
        return f" (line {found[2]} of {found[1] or ''}{self._file})" if found else ""
