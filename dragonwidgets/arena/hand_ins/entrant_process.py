"""What runs in an entrant's own process: it loads the file, and answers until its input ends."""

import ast
import faulthandler
import json
import linecache
import marshal
import os
import pickle
import signal
import sys
import threading
import time
import types
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from dragonwidgets.arena.hand_ins.notebook_code import statements_for_bot
from dragonwidgets.arena.hand_ins.submissions import Submission
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Move, Rules, State, new
from dragonwidgets.players.asking import ask, seed_generators, users_lines
from dragonwidgets.players.seats import Seat

MAX_MEMORY = 1_000_000_000
TOO_HUNGRY = f"used over {MAX_MEMORY / 1e9:g} GB of memory"
TRACE = "trace"  # a file that says where its code was stuck
# An answer is one line: the index of a move, or else one of these and its words, as JSON.
FAULT, STOP = "fault", "stop"

_as_move = partial(new, Move)
_SLOW_MOVES = 10  # that are let pass, and one more in every hundred


class EntrantSetup(NamedTuple):
    submission: Submission
    rules: Rules
    move_seconds: float


class _StopError(Exception):
    """The entrant can play no more. The message goes on from the name of its file."""


def _where(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f" (line {error.lineno} of {error.filename})"
    return "".join(f" ({line})" for line in users_lines(error)[-1:])


def _load(submission: Submission) -> Any:
    file, text = Path(submission.file).name, submission.text
    module = sys.modules["entrant"] = types.ModuleType("entrant")
    module.__dict__.update(__file__=str(Path(submission.folder, file)), display=print)
    with suppress(OSError):  # another machine has only the text
        os.chdir(submission.folder)
    sys.path.append(submission.folder)
    if "numpy" in text:  # so that what it draws as it loads is seeded too
        import_module("numpy.random")
    seed_generators((0, 0))
    try:
        if file.lower().endswith(".ipynb"):
            for cell, node in statements_for_bot(text, file):
                exec(compile(ast.Module([node], []), cell, "exec"), module.__dict__)
        else:
            linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
            exec(compile(text, file, "exec"), module.__dict__)
    except MemoryError as error:
        raise _StopError(f"{TOO_HUNGRY} as it loaded{_where(error)}.") from None
    except BaseException as error:
        words = error.msg if isinstance(error, SyntaxError) else error
        raise _StopError(
            f"does not load: {type(error).__name__}: {words!s:.200}{_where(error)}"
        ) from None
    if not callable(bot := getattr(module, "bot", None)):
        raise _StopError("has no function called bot. It needs def bot(state, moves):")
    return bot


class _Player:
    def __init__(self, setup: EntrantSetup) -> None:
        self._rules, self._limit = setup.rules, setup.move_seconds
        self._seat = Seat(setup.submission.name, "bot", _load(setup.submission))
        self._asked = self._slow = 0

    def answer(self, position: tuple[Any, ...], plain_moves: list[Any]) -> bytes:
        """`position` is a State without its rules."""
        state = new(State, (self._rules, *position))
        moves, began = tuple(map(_as_move, plain_moves)), time.perf_counter()
        try:
            answer = b"%d\n" % moves.index(ask(self._seat, state, moves))
        except BotError as error:
            if isinstance(cause := error.__cause__, MemoryError | SystemExit):
                deed = TOO_HUNGRY if isinstance(cause, MemoryError) else "exited"
                raise _StopError(f"{deed}{_where(cause)}.") from None
            answer = _in_words(FAULT, f"{error}{self._start(cause)}")
        self._asked += 1
        if (seconds := time.perf_counter() - began) > self._limit:
            self._slow += 1
            if self._slow > _SLOW_MOVES + self._asked / 100:
                raise _StopError(
                    f"is too slow: {self._slow} moves took over {self._limit:g} s, and the last "
                    f"one {seconds:.2g} s.{self._start(None)}"
                )
        return answer

    def _start(self, cause: BaseException | None) -> str:
        """A wrong answer has no line of its own, so the bot's first stands for it."""
        code = getattr(self._seat.bot, "__code__", None)
        if code is None or (cause and users_lines(cause)):
            return ""
        return f" (The bot starts at line {code.co_firstlineno} of {code.co_filename}.)"


def _in_words(kind: str, words: str) -> bytes:
    return json.dumps([kind, words]).encode() + b"\n"


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)


def _isolate(trace: BinaryIO) -> tuple[BinaryIO, BinaryIO]:
    """Returns the pipes to the parent. The entrant's own prints and input() reach nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    faulthandler.enable(trace, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, trace, all_threads=False)
        threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    if sys.platform == "linux":  # the parent watches too, but one allocation can outrun it
        import resource

        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (2 * MAX_MEMORY, 2 * MAX_MEMORY))
    return pipes


def main(folder: Path) -> None:
    """It is sent its set-up, then a list of keys before each game, and a tuple for each move."""
    with (folder / TRACE).open("wb") as trace:
        questions, answers = _isolate(trace)
        try:
            player = _Player(pickle.load(questions))
            answers.write(b"0\n")
            while True:
                question = marshal.loads(questions.read(int.from_bytes(questions.read(2))))
                if type(question) is list:
                    seed_generators(question)
                else:
                    answers.write(player.answer(*question))
        except _StopError as error:
            answers.write(_in_words(STOP, str(error)))
