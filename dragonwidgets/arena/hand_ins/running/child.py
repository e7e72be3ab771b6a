"""What runs in a hand-in's own process. It is given positions and answers with moves.

A question is marshalled, after its length in four bytes: a position with its moves, or else a list
of an order and its argument. An answer is one line: a digit, or else a kind and its words as JSON.
"""

import faulthandler
import gc
import json
import marshal
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from pickle import loads  # before the student's is watched
from time import perf_counter, process_time
from typing import Any, BinaryIO

from dragonwidgets.arena.hand_ins.running.file_log import FileLog
from dragonwidgets.arena.hand_ins.running.loading import Loader, LoadError, OutOfTime, where
from dragonwidgets.arena.hand_ins.running.surroundings import Surroundings
from dragonwidgets.engine.errors import BotError
from dragonwidgets.engine.state import Move, State, new
from dragonwidgets.players.asking import USED_THE_COACH, ask, coach_calls, who
from dragonwidgets.players.seats import Seat

MAX_MEMORY = 1_000_000_000
MAX_FILE_BYTES = 200_000_000  # of one that it writes

PREPARE, LOAD, SIT, SEED = "prepare", "load", "sit", "seed"  # orders; the last has no answer
FAULT, LATE, STOP = "fault", "late", "stop"  # answers
# News, which an answer follows: a note, the cell that runs, and a file with why it was no use.
NOTE, AT, FILE = "note", "at", "file"

_IMPORT_SECONDS = 2  # more, for a move that imports something
_UNWINDING_SECONDS = 0.1  # before code that has caught an interrupt gets another
_TIMER_SECONDS = 0.005
_CLOCK_SECONDS = 0.002  # the processor's clock is slow to read, so quick moves share a reading

_as_move = partial(new, Move)


def _processor_seconds() -> float:
    """Counts its threads, and the children that have ended. The parent watches the living ones."""
    times = os.times()
    return process_time() + times.children_user + times.children_system


class _Child:
    _surroundings: Surroundings

    def __init__(self, answers: BinaryIO) -> None:
        self._answers, self._timed, self._late = answers, False, False
        self._clock = self._clock_read = self._raised = 0.0
        self._modules: int | None = None  # how many there were, when the move began
        self._coached = False
        signal.signal(signal.SIGINT, self._interrupt)

    def obey(self, order: str, argument: Any) -> None:
        if order == SEED:
            self._surroundings.seed(argument)
            return
        if order == PREPARE:
            folder, self._loader = Path.cwd(), Loader(Path(argument))
            self._surroundings = Surroundings(FileLog(folder, self._tell_of_file))
        elif order == LOAD:
            self._timed = True
            try:
                tell = partial(self.say, NOTE), partial(self.say, AT)
                self._bot = self._loader.load(*tell, lambda: self._late)
            finally:
                self._timed = False
            signal.signal(signal.SIGINT, self._interrupt)  # its code may have put another there
            if sys.platform != "win32":
                signal.signal(signal.SIGPROF, self._interrupt_if_late)
            gc.freeze()  # or a collection of all that it loaded would fall into some move
        else:
            name, self._rules, self._limit = loads(argument)
            self._seat, self._coach_calls = Seat(name, "bot", self._bot), coach_calls.count
        self._answers.write(b"0\n")

    def move(self, position: tuple[Any, ...], plain_moves: list[Any]) -> None:
        """Answers with the bot's move. `position` is a State without its rules."""
        state, moves = new(State, (self._rules, *position)), tuple(map(_as_move, plain_moves))
        began, self._modules, self._late = perf_counter(), len(sys.modules), False
        if began > self._clock_read + _CLOCK_SECONDS:
            self._clock, self._clock_read = _processor_seconds(), began
        if sys.platform != "win32":  # this is quicker than the parent's next look
            signal.setitimer(signal.ITIMER_PROF, self._limit, _TIMER_SECONDS)
        fault, kind, line, self._surroundings.sleeps = None, FAULT, "", 0
        try:
            try:
                self._timed = True
                index = moves.index(ask(self._seat, state, moves))
            finally:
                self._timed = False
        except BotError as error:
            fault = str(error) if error.__cause__ else f"{error}{self._first_line()}"
        except (OutOfTime, KeyboardInterrupt) as error:
            self._late, line = True, where(error)
        if self._late or (perf_counter() > began + _CLOCK_SECONDS and self._is_over_time()):
            fault = f"{who(self._seat)} took over {self._limit:g} s{line or self._first_line()}"
            kind = LATE
        if coach_calls.count != self._coach_calls and not self._coached:
            self._coached = True
            self.say(NOTE, USED_THE_COACH)
        self.say(kind, fault) if fault else self._answers.write(b"%d\n" % index)

    def say(self, kind: str, words: str) -> None:
        self._answers.write(json.dumps([kind, words[:1_000]]).encode() + b"\n")

    def _tell_of_file(self, name: str, why: str) -> None:
        self.say(FILE, f"{name}\n{why}")

    def _is_over_time(self) -> bool:
        imported = len(sys.modules) != self._modules
        return bool(_processor_seconds() - self._clock > self._limit + _IMPORT_SECONDS * imported)

    def _interrupt_if_late(self, *_: object) -> None:
        if self._timed and self._is_over_time():
            self._interrupt()

    def _interrupt(self, *_: object) -> None:
        """Stops the student's code. The parent asks for that until it has an answer."""
        importing = self._modules not in (None, len(sys.modules))
        unwinding = process_time() < self._raised + _UNWINDING_SECONDS and self._late
        if self._timed and not unwinding and (not importing or self._is_over_time()):
            self._late, self._raised = True, process_time()
            raise OutOfTime

    def _first_line(self) -> str:
        """Says where the bot starts, since a wrong answer has no line of its own."""
        code = getattr(self._bot, "__code__", None)
        if code is None:
            return ""
        return f" (The bot starts at line {code.co_firstlineno} of {Path(code.co_filename).name}.)"


def _isolate() -> tuple[BinaryIO, BinaryIO]:
    """Returns the pipes to the parent. The student's own prints and input() reach nothing."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    trace, nothing = os.dup(2), os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    faulthandler.enable(trace, all_threads=False)
    if sys.platform != "win32":
        import resource

        faulthandler.register(signal.SIGUSR1, trace, all_threads=False)
        # The parent watches its memory too, but one allocation can outrun it.
        limits = {resource.RLIMIT_DATA: 2 * MAX_MEMORY, resource.RLIMIT_FSIZE: MAX_FILE_BYTES}
        for kind, most in (limits | {resource.RLIMIT_CORE: 0}).items():
            with suppress(ValueError):
                resource.setrlimit(kind, (most, most))
    return pipes


def main() -> None:
    questions, answers = _isolate()
    child = _Child(answers)
    try:
        while size := int.from_bytes(questions.read(4)):
            question = marshal.loads(questions.read(size))
            (child.move if type(question) is tuple else child.obey)(*question)
    except LoadError as error:
        child.say(STOP, str(error))
