"""A hand-in's process as its parent sees it: questions, answers, and its end."""

import errno
import json
import marshal
import re
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from dragonwidgets.arena.hand_ins.data.unread import Usage
from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.hand_ins.running.child import AT, FAULT, FILE, LATE, NOTE, STOP
from dragonwidgets.arena.hand_ins.running.private_copy import PrivateCopy
from dragonwidgets.arena.hand_ins.running.sandbox import launch
from dragonwidgets.arena.hand_ins.running.warden import Warden
from dragonwidgets.engine.errors import BotError, TooSlowError

_LONGEST_LINE = 20_000
_MOST_NOTES = 30
_KILLED = -9  # as a return code
_OF_A_SHORTAGE = re.compile(
    rf"\[Errno ({errno.ENOSPC}|{errno.EDQUOT}|{errno.ENOMEM}|{errno.EAGAIN}|{errno.ENFILE})\]"
    r"|can't start new thread"
)


class EndedError(Exception):
    """The process has ended. The message goes on from the name of its file."""


class NoBotError(EndedError):
    """It said itself that there is no bot to play."""


class BotProcess:
    """Another thread has the `warden` look all along."""

    def __init__(
        self, hand_in: HandIn, within: Path, confined: bool, notes: list[str], usage: Usage
    ) -> None:
        """Starts it on a copy of its files. It adds to `notes` and `usage`. Raises OSError."""
        self._notes, self._file = notes, Path(hand_in.main).name
        self._usage, self._brought = usage, hand_in.files.keys()
        self._heard, self._cell = b"", ""
        self.suspicion = ""  # a sign that the machine, and not the student, was at fault
        self.copy = PrivateCopy(within, hand_in.files)
        try:
            command, environment = launch(self.copy, confined)
            self._process: Any = psutil.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self.copy.trace,
                cwd=self.copy.files,
                env=environment,
                start_new_session=True,  # so that whatever it starts can be ended with it
            )
        except OSError:
            self.copy.close()
            raise
        self._questions, self._answers = self._process.stdin, self._process.stdout.raw
        self.warden = Warden(self._process, self.copy)

    def tell(self, question: Any) -> None:
        """Queues an order that has no answer, to be sent with the next question."""
        data = marshal.dumps(question, 2)
        with suppress(OSError):  # it has ended, which the next answer shows
            self._questions.write(len(data).to_bytes(4) + data)

    def ask(self, question: Any, to_work: float, to_wait: float, choices: int = 1) -> int:
        """Gets one of that many choices, within those seconds. Raises BotError or EndedError."""
        self.warden.begin(to_work, to_wait)
        try:
            self.tell(question)
            with suppress(OSError):
                self._questions.flush()
            line = self._next_line()
            if len(line) == 1 and 0 <= (choice := line[0] - ord("0")) < choices:
                return choice
            return self._in_words(line, choices)
        finally:
            self.warden.end()

    def close(self) -> None:
        """Ends it, and removes its copy."""
        self.warden.dismiss()
        self._process.wait()
        with suppress(OSError), self._process.stdout:
            self._questions.close()
        self.copy.excess()
        self.copy.note_usage(self._usage)
        self.copy.close()

    def _next_line(self) -> bytes:
        """Gives nothing once the process has ended."""
        heard = self._heard
        while b"\n" not in heard and len(heard) < _LONGEST_LINE:
            self.warden.await_answer()
            if not (more := self._answers.read(_LONGEST_LINE)):
                return b""
            heard += more
        line, _, self._heard = heard.partition(b"\n")
        return line or b"?"

    def _in_words(self, line: bytes, choices: int) -> int:
        """Reads any other answer than a choice. Nothing in it is trusted."""
        while line:
            try:
                answer = json.loads(line)
                if type(answer) is int and 0 <= answer < choices:
                    return answer
                kind, words = answer
                words = f"{words:s}"
            except (ValueError, TypeError, RecursionError):
                raise EndedError("wrote into the pipe that its moves go through") from None
            if _OF_A_SHORTAGE.search(words):
                self.suspicion = words
            for its_kind, error in ((FAULT, BotError), (LATE, TooSlowError), (STOP, NoBotError)):
                if kind == its_kind:
                    raise error(words)
            if kind == AT:
                self._cell = words
            elif kind == FILE:
                self._note_file(*words.partition("\n")[::2])
            elif kind == NOTE and words not in self._notes and len(self._notes) <= _MOST_NOTES:
                self._notes.append(words if len(self._notes) < _MOST_NOTES else "And more.")
            line = self._next_line()
        raise EndedError(self._why_ended())

    def _note_file(self, name: str, why: str) -> None:
        if why and name in self._brought:
            self._usage.spoilt[name] = why
        else:
            self._usage.spoilt.pop(name, None)

    def _why_ended(self) -> str:
        with suppress(psutil.TimeoutExpired):
            if self._process.wait(1) == _KILLED and not self.warden.verdict:
                self.suspicion = "It was killed, as when the machine runs out of memory."
        deed, trace = self.warden.verdict or "exited, or crashed Python", self.copy.read_trace()
        if trace.startswith("Traceback"):  # before the student's code had begun
            return f"{deed} ({trace.splitlines()[-1]:.200})"
        # The hand-in's main file alone has no folder in its name. Accents there are escaped.
        if found := re.search(r'File "(cell \d+ of )?[^"/<:]+", line (\d+)', trace):
            return f"{deed} (line {found[2]} of {found[1] or ''}{self._file})"
        return f"{deed} (in {self._cell})" if self._cell else deed
