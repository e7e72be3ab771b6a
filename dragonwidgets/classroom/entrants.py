"""The players of a lockstep match, each of which answers many positions at a time."""

import mmap
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any

import psutil

from dragonwidgets.classroom.asking import FAULT, Answers, Question, states_of
from dragonwidgets.classroom.entrant_process import (
    MAX_MEMORY,
    PLACE,
    TOO_HUNGRY,
    TRACE,
    Orders,
    StoppedError,
)
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Rules, legal_moves
from dragonwidgets.play.choosing import choose
from dragonwidgets.play.files import allow_open_files
from dragonwidgets.play.pasting import to_repeat
from dragonwidgets.play.seats import Seat

LOAD_SECONDS = 30

_GRACE_SECONDS = 3  # on top of a move's limit, before a bot counts as stuck
_LOOK_SECONDS = 0.05
_WEIGH_SECONDS = 0.5
_FILES_OF_ALL = 2_400  # three for each of 200 entrants, on a worker with four threads
_ENDED = object()
_START = (
    "import sys, pathlib; sys.path.append(sys.argv[1]); "
    "from dragonwidgets.classroom.entrant_process import main; main(pathlib.Path(sys.argv[2]))"
)
_QUIET = {"MPLBACKEND": "Agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_REPEATABLE = {"PYTHONHASHSEED": "0", "PYTHONDONTWRITEBYTECODE": "1"}


class FunctionEntrant:
    """A bot in this process."""

    def __init__(self, seat: Seat, rules: Rules, *, forgiving: bool) -> None:
        self._seat, self._rules, self._forgiving = seat, rules, forgiving

    def ask(self, questions: list[Question]) -> Answers:
        tokens, fault = [], None
        doubts: list[str] = []
        for state in states_of(self._rules, questions):
            try:
                move = choose(
                    self._seat, state, legal_moves(state), 0, lambda _, d: doubts.append(d)
                )
                tokens.append(move.token)
            except BotError as error:
                if not self._forgiving:
                    raise
                tokens.append(FAULT)
                fault = fault or f"{error}\n{to_repeat(state)}"
        return Answers(tokens, fault, doubts[0] if doubts else None)


class FileEntrant:
    """A bot in a process of its own, until `close()`. `load` and `ask` raise StoppedError."""

    def __init__(self, orders: Orders) -> None:
        allow_open_files(_FILES_OF_ALL)
        self._orders, self._weighed = orders, monotonic()
        self._replies: SimpleQueue[Any] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._folder = tempfile.TemporaryDirectory(
            prefix="dragonwidgets-", ignore_cleanup_errors=True
        )
        with Path(self._folder.name, PLACE).open("w+b") as file:
            file.truncate(8)
            self._place = memoryview(mmap.mmap(file.fileno(), 8)).cast("i")

    def load(self) -> None:
        if trouble := self._orders.submission.trouble:
            raise StoppedError(trouble)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2]), self._folder.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._folder.name,
            env=os.environ | _QUIET | _REPEATABLE,
            start_new_session=True,  # so that whatever it starts can be ended with it
        )
        Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        self._exchange(self._orders, LOAD_SECONDS, None)

    def ask(self, questions: list[Question]) -> Answers:
        patience = self._orders.move_seconds + _GRACE_SECONDS
        answers: Answers = self._exchange(questions, patience, questions)
        return answers

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(psutil.Error):
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        child.kill()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            assert process.stdin is not None
            with suppress(OSError):
                process.stdin.close()
        self._folder.cleanup()

    def _listen(self, pipe: Any) -> None:
        with pipe, suppress(Exception):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(_ENDED)

    def _exchange(self, message: object, patience: float, questions: list[Question] | None) -> Any:
        assert self._process is not None
        assert self._process.stdin is not None
        self._place[0] = 0
        with suppress(OSError):  # it has ended, which the listener tells
            pickle.dump(message, self._process.stdin)
            self._process.stdin.flush()
        place, since = self._place.tolist(), monotonic()
        while True:
            if monotonic() > self._weighed + _WEIGH_SECONDS and self._is_too_large():
                raise self._stop(TOO_HUNGRY, questions)
            try:
                reply = self._replies.get(timeout=_LOOK_SECONDS)
            except Empty:
                if place != (place := self._place.tolist()):
                    since = monotonic()
                elif monotonic() > since + patience:
                    deed = f"gave no answer in {patience:g} s, and may loop for ever"
                    raise self._stop(deed, questions) from None
                continue
            if isinstance(reply, StoppedError):
                raise reply
            if reply is _ENDED:
                raise self._stop("exited, or crashed Python", questions)
            return reply

    def _is_too_large(self) -> bool:
        assert self._process is not None
        self._weighed = monotonic()
        with suppress(psutil.Error):
            return bool(psutil.Process(self._process.pid).memory_info().rss > MAX_MEMORY)
        return False

    def _stop(self, deed: str, questions: list[Question] | None) -> StoppedError:
        if questions is None:
            return StoppedError(f"{deed}, as it loaded{self._line()}.")
        (state,) = states_of(self._orders.rules, [questions[self._place[0]]])
        return StoppedError(f"{deed}{self._line()}.\n{to_repeat(state)}")

    def _line(self) -> str:
        """Where its own code is, as faulthandler writes that."""
        assert self._process is not None
        trace, text = Path(self._folder.name, TRACE), ""
        if sys.platform != "win32" and self._process.poll() is None:
            self._process.send_signal(signal.SIGUSR1)
        for _ in range(20):
            with suppress(OSError):
                text = trace.read_text("ascii", "replace")
            if "<string>" in text or self._process.poll() is not None:
                break
            sleep(_LOOK_SECONDS)
        # The entrant's file alone has no folder in its name. Accents there are escaped.
        found = re.search(r'File "(cell \d+ of )?[^"/<:]+", line (\d+)', text)
        file = Path(self._orders.submission.file).name
        return f" (line {found[2]} of {found[1] or ''}{file})" if found else ""
