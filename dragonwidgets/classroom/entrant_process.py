"""What runs in an entrant's own process: it loads the file, and answers until its input ends."""

import ast
import faulthandler
import linecache
import mmap
import os
import pickle
import random
import signal
import sys
import threading
import time
import types
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from dragonwidgets.classroom.asking import FAULT, Answers, Question, states_of
from dragonwidgets.classroom.notebook_code import statements_for_bot
from dragonwidgets.classroom.submissions import Submission
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Move, Rules, State, legal_moves
from dragonwidgets.play.choosing import choose, users_lines
from dragonwidgets.play.pasting import to_repeat
from dragonwidgets.play.seats import Seat

MAX_MEMORY = 1_000_000_000
TOO_HUNGRY = f"used over {MAX_MEMORY / 1e9:g} GB of memory"
PLACE, TRACE = "place", "trace"  # files: the question that it is at, and where its code was stuck

_PARDONS = 10  # slow moves that are quick when they are tried again, and one more in a hundred


class Orders(NamedTuple):
    submission: Submission
    rules: Rules
    move_seconds: float


class StoppedError(Exception):
    """An entrant can play no more. The message goes on from the name of its file."""


def _where(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f" (line {error.lineno} of {error.filename})"
    return "".join(f" ({line})" for line in users_lines(error)[-1:])


def _seed(seed: int) -> None:
    """Before each move, so that a game goes the same way whichever others are played beside it."""
    random.seed(seed)
    if numpys := sys.modules.get("numpy.random"):
        numpys.seed(seed)


def _load(submission: Submission) -> Any:
    file, text = Path(submission.file).name, submission.text
    module = sys.modules["entrant"] = types.ModuleType("entrant")
    module.__dict__.update(__file__=str(Path(submission.folder, file)), display=print)
    with suppress(OSError):  # another machine has only the text
        os.chdir(submission.folder)
    sys.path.append(submission.folder)
    if "numpy" in text:  # so that what it draws as it loads is seeded too
        import_module("numpy.random")
    _seed(0)
    try:
        if file.lower().endswith(".ipynb"):
            for cell, node in statements_for_bot(text, file):
                exec(compile(ast.Module([node], []), cell, "exec"), module.__dict__)
        else:
            linecache.cache[file] = (len(text), None, text.splitlines(keepends=True), file)
            exec(compile(text, file, "exec"), module.__dict__)
    except MemoryError as error:
        raise StoppedError(f"{TOO_HUNGRY} as it loaded{_where(error)}.") from None
    except BaseException as error:
        words = error.msg if isinstance(error, SyntaxError) else error
        raise StoppedError(
            f"does not load: {type(error).__name__}: {words!s:.200}{_where(error)}"
        ) from None
    if not callable(bot := getattr(module, "bot", None)):
        raise StoppedError("has no function called bot. It needs def bot(state, moves):")
    return bot


class _Player:
    def __init__(self, orders: Orders, place: memoryview) -> None:
        self._rules, self._limit, self._place = orders.rules, orders.move_seconds, place
        self._seat = Seat(orders.submission.name, "bot", _load(orders.submission))
        self._asked = self._slow = 0
        self._fault: str | None = None
        self._doubt: str | None = None

    def answer(self, questions: list[Question]) -> Answers:
        tokens, clock = [], time.perf_counter
        for index, state in enumerate(states_of(self._rules, questions)):
            _seed(questions[index][-1])
            self._place[0], moves, began = index, legal_moves(state), clock()
            tokens.append(self._ask(state, moves))
            self._asked += 1
            if (seconds := clock() - began) > self._limit:
                self._time_again(state, moves, seconds)
        return Answers(tokens, self._fault, self._doubt)

    def _ask(self, state: State, moves: tuple[Move, ...]) -> int:
        try:
            return choose(self._seat, state, moves, 0, self._note_doubt).token
        except BotError as error:
            if isinstance(cause := error.__cause__, MemoryError | SystemExit):
                deed = TOO_HUNGRY if isinstance(cause, MemoryError) else "exited"
                raise StoppedError(f"{deed}{_where(cause)}.\n{to_repeat(state)}") from None
            self._fault = self._fault or f"{error}{self._start(cause)}\n{to_repeat(state)}"
            return FAULT

    def _start(self, cause: BaseException | None) -> str:
        """A wrong answer has no line of its own, so the bot's first stands for it."""
        code = getattr(self._seat.bot, "__code__", None)
        if code is None or (cause and users_lines(cause)):
            return ""
        return f" (The bot starts at line {code.co_firstlineno} of {code.co_filename}.)"

    def _note_doubt(self, seat: Seat, message: str) -> None:
        self._doubt = self._doubt or message

    def _time_again(self, state: State, moves: tuple[Move, ...], seconds: float) -> None:
        """A busy machine, or an import at the first move, is not the bot's fault."""
        self._slow += 1
        for _ in range(2 if self._slow <= _PARDONS + self._asked / 100 else 0):
            self._place[1] += 1
            began = time.perf_counter()
            self._ask(state, moves)
            if (seconds := time.perf_counter() - began) <= self._limit:
                return
        raise StoppedError(
            f"is too slow: a move took {seconds:.2g} s, and the limit is {self._limit:g} s."
            f"{self._start(None)}\n{to_repeat(state)}"
        )


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(0, signal.SIGKILL)


def _isolate(trace: BinaryIO) -> tuple[BinaryIO, BinaryIO]:
    """Returns the pipes to the parent. The entrant's own prints and input() reach nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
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
    with (folder / PLACE).open("r+b") as file, (folder / TRACE).open("wb") as trace:
        place = memoryview(mmap.mmap(file.fileno(), 0)).cast("i")
        asked, told = _isolate(trace)

        def tell(message: object) -> None:
            pickle.dump(message, told)
            told.flush()

        try:
            player = _Player(pickle.load(asked), place)
            tell(None)
            while True:
                tell(player.answer(pickle.load(asked)))
        except StoppedError as error:
            tell(error)
