"""The two ways to run a user's bot, so that one that never returns leaves its host usable."""

import ctypes
import sys
from math import inf
from pathlib import Path
from threading import Thread, local
from time import monotonic
from types import FrameType
from typing import Any

from dragonwidgets.engine.errors import BotError
from dragonwidgets.table.host import Ask, Thought

MOST_SECONDS = 5  # of a bot that has no thread of its own, and so holds everything up

_OUR_FOLDER = str(Path(__file__).parents[1])

_this_thread = local()  # has the `thought` that runs on it


def _is_ours(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(_OUR_FOLDER)


def _trace(frame: FrameType, event: str, _argument: object) -> Any:
    """Stops the user's code at its first line after the deadline."""
    if _is_ours(frame) or (thought := getattr(_this_thread, "thought", None)) is None:
        return None
    if event == "line" and monotonic() > thought.deadline:
        raise Stopped
    return _trace


class Stopped(BaseException):
    """Raised into a bot. If that catches it, it is raised again at the next line."""

    def __str__(self) -> str:
        return "its time was up"

    def __del__(self) -> None:
        if getattr(_this_thread, "thought", None):
            sys.settrace(_trace)  # which Python also undoes whenever a tracer raises
            frame: FrameType | None = sys._getframe(1)  # noqa: SLF001 - it is documented
            while frame and not _is_ours(frame):
                frame.f_trace, frame = _trace, frame.f_back


class _Stoppable(Thought):
    deadline = inf

    def _think(self) -> None:
        _this_thread.thought = self
        try:
            super()._think()
        finally:
            _this_thread.thought = None


class OnAThread(_Stoppable):
    """Has as long as it likes, until it is stopped."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self._thread = Thread(target=self._think, name="dragonwidgets-bot", daemon=True)
        try:
            self._thread.start()
        except RuntimeError as error:
            self.error = BotError(f"The bot could not be asked: {error}.")

    def wait(self, seconds: float) -> bool:
        if self._thread.is_alive():
            self._thread.join(seconds)
        return not self._thread.is_alive()

    def stop(self) -> None:
        """Raises Stopped in its thread. A call into C ends first."""
        self.deadline = 0
        if self._thread.is_alive():
            ident = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Stopped))


class WithinALimit(_Stoppable):
    """Runs on the spot, traced line by line, and so is over before anybody waits for it."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask)
        self.deadline, earlier = monotonic() + MOST_SECONDS, sys.gettrace()
        sys.settrace(_trace)
        try:
            self._think()
        finally:
            sys.settrace(earlier)
        if isinstance(cause := self.error, Stopped):
            self.error = BotError(f"The bot was stopped, with no answer after {MOST_SECONDS:g} s.")
            self.error.__cause__ = cause

    def wait(self, seconds: float) -> bool:
        return True

    def stop(self) -> None:
        """Does nothing, since it has ended already."""
