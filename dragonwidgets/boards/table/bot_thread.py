"""Runs a user's bot on a thread, so that one that never returns leaves the kernel usable."""

import ctypes
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from dragonwidgets.engine.state import Move

_KEPT_CHARACTERS = 4_000
_STOP_TRIES = 100
_STOP_PAUSE_SECONDS = 0.05


class _Diverter:
    """Takes the place of a stream's `write`. Other threads' text goes on as before."""

    def __init__(self, write: Callable[[str], int]) -> None:
        self._write = write

    def __call__(self, text: str) -> int:
        thread = threading.current_thread()
        if not isinstance(thread, BotThread):
            return self._write(text)
        thread.printed = (thread.printed + text)[-_KEPT_CHARACTERS:]
        return len(text)


class BotThread(threading.Thread):
    """Once it has ended, it has a `move` or an `error`. `printed` grows all along."""

    def __init__(self, ask: Callable[[], Move | None]) -> None:
        super().__init__(name="dragonwidgets-bot", daemon=True)
        self._ask = ask
        self.move: Move | None = None
        self.error: BaseException | None = None
        self.printed = ""
        # redirect_stdout would take the output of cells that run meanwhile as well.
        for stream in (sys.stdout, sys.stderr):
            with suppress(AttributeError):
                if not isinstance(stream.write, _Diverter):
                    stream.write = _Diverter(stream.write)  # type: ignore[method-assign]

    def run(self) -> None:
        try:
            self.move = self._ask()
        except BaseException as error:
            self.error = error

    def stop(self) -> None:
        """Raise SystemExit in it, and again if it catches that. A call into C ends first."""

        def insist() -> None:
            for _ in range(_STOP_TRIES):
                if self.ident is None or not self.is_alive():
                    return
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit)
                )
                self.join(_STOP_PAUSE_SECONDS)

        threading.Thread(target=insist, name="dragonwidgets-stop", daemon=True).start()
