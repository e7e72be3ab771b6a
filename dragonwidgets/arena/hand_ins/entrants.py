"""Files as players. Each runs in a process of its own, which is asked for one move at a time."""

import json
import marshal
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from math import inf
from pathlib import Path
from threading import Event, Thread
from time import monotonic, sleep
from typing import Any

import psutil

from dragonwidgets.arena.hand_ins.entrant_process import (
    FAULT,
    MAX_MEMORY,
    TOO_HUNGRY,
    TRACE,
    EntrantSetup,
)
from dragonwidgets.batch.plain import Player
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Move, State
from dragonwidgets.files import allow_open_files
from dragonwidgets.rulebook.pasting import to_repeat

LOAD_SECONDS = 30

_GRACE_SECONDS = 3  # on top of a move's limit, before a bot counts as stuck
_LOOK_SECONDS = 0.05
_WEIGH_SECONDS = 0.5
_FILES_OF_ALL = 2_400  # three for each of 200 entrants, on a worker with four threads
_START = (
    "import sys, pathlib; sys.path.append(sys.argv[1]); "
    "from dragonwidgets.arena.hand_ins.entrant_process import main; main(pathlib.Path(sys.argv[2]))"
)
_QUIET = {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_REPEATABLE = {"PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1"}


class StoppedError(Exception):
    """An entrant can play no more. Its arguments are the entrant's name, and the whole report."""


def _framed(question: Any) -> bytes:
    data = marshal.dumps(question, 2)
    return len(data).to_bytes(2) + data


class _Entrant:
    def __init__(self, setup: EntrantSetup) -> None:
        self._setup, self._deadline, self._weighed = setup, inf, monotonic()
        self._patience = setup.move_seconds + _GRACE_SECONDS
        self._why_ended: str | None = None
        self._folder = tempfile.TemporaryDirectory(
            prefix="dragonwidgets-", ignore_cleanup_errors=True
        )
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[3]), self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder.name,
            env=os.environ | _QUIET | _REPEATABLE,
            start_new_session=True,  # so that whatever it starts can be ended with it
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._questions, self._answers = self._process.stdin, self._process.stdout

    def load(self) -> Player:
        if trouble := self._setup.submission.trouble:
            raise self._stopped(trouble)
        self._exchange(pickle.dumps(self._setup), LOAD_SECONDS, None)
        return Player(self._setup.submission.name, self._choose, begin=self._begin)

    def watch(self) -> None:
        """End it if it is stuck or too large, which also ends the wait for its answer."""
        now = monotonic()
        if now > self._deadline:
            self._end("gave no answer in time, and may loop for ever")
        elif self._deadline < inf and now > self._weighed + _WEIGH_SECONDS:
            self._weighed = now
            with suppress(psutil.Error):
                if psutil.Process(self._process.pid).memory_info().rss > MAX_MEMORY:
                    self._end(TOO_HUNGRY)

    def kill(self) -> None:
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self._deadline = inf
        self.kill()
        self._process.wait()
        with suppress(OSError), self._answers:
            self._questions.close()
        self._folder.cleanup()

    def _begin(self, keys: Sequence[int]) -> None:
        with suppress(OSError):  # it has ended, which the next answer tells
            self._questions.write(_framed(list(keys)))

    def _choose(self, state: State, moves: tuple[Move, ...], luck: float) -> Move:
        # The moves too: just after a switch of processes, Python is slow to work them out again.
        question = state[1:], list(map(tuple, moves))
        return moves[self._exchange(_framed(question), self._patience, state)]

    def _exchange(self, question: bytes, patience: float, state: State | None) -> int:
        self._deadline = monotonic() + patience
        try:
            self._questions.write(question)
            self._questions.flush()
            answer = self._answers.readline()
        except OSError:
            answer = b""
        self._deadline = inf
        if len(answer) == 2:
            return int(answer)
        if answer.endswith(b"\n"):
            kind, words = json.loads(answer)
            if kind == FAULT:
                raise BotError(words)
        else:
            words = self._why_ended or f"exited, or crashed Python{self._line()}"
            words += "." if state else ", as it loaded."
        raise self._stopped(f"{words}\n{to_repeat(state)}" if state else words)

    def _stopped(self, words: str) -> StoppedError:
        name, file = self._setup.submission.name, self._setup.submission.file
        return StoppedError(name, f"{name} was stopped: {file} {words}")

    def _end(self, deed: str) -> None:
        self._deadline = inf
        if sys.platform != "win32":
            self._process.send_signal(signal.SIGUSR1)
        self._why_ended = deed + self._line()
        self.kill()

    def _line(self) -> str:
        """Where its own code is, as faulthandler writes that."""
        trace, text = Path(self._folder.name, TRACE), ""
        for _ in range(20):
            with suppress(OSError):
                text = trace.read_text("ascii", "replace")
            if "<string>" in text or self._process.poll() is not None:
                break
            sleep(_LOOK_SECONDS)
        # The entrant's file alone has no folder in its name. Accents there are escaped.
        found = re.search(r'File "(cell \d+ of )?[^"/<:]+", line (\d+)', text)
        file = Path(self._setup.submission.file).name
        return f" (line {found[2]} of {found[1] or ''}{file})" if found else ""


@contextmanager
def running(setups: Sequence[EntrantSetup], flag: Path) -> Iterator[Sequence[Player]]:
    """The entrants, freshly loaded. Raises StoppedError, here or from a player.

    A worker that can see the folder `flag` is on the caller's machine, and stops when that goes.
    """
    allow_open_files(_FILES_OF_ALL)
    entrants: list[_Entrant] = []
    local, finished = flag.exists(), Event()

    def watch() -> None:
        while not finished.wait(_LOOK_SECONDS):
            abandoned = local and not flag.exists()
            for entrant in list(entrants):
                entrant.kill() if abandoned else entrant.watch()

    watcher, players = Thread(target=watch, daemon=True), []
    with ExitStack() as stack:
        watcher.start()
        try:
            for setup in setups:
                entrants.append(stack.enter_context(closing(_Entrant(setup))))
                players.append(entrants[-1].load())
            yield players
        finally:
            finished.set()
            watcher.join()
