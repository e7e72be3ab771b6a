"""Runs a user's bot on a thread, so that one that never returns leaves the kernel usable."""

import ctypes
import threading
from collections.abc import Callable

from dragonwidgets.engine.state import Move
from dragonwidgets.players.printing import printing_to

_KEPT_CHARACTERS = 4_000
_STOP_TRIES = 100
_STOP_PAUSE_SECONDS = 0.05


class BotThread(threading.Thread):
    """Once it has ended, it has a `move` or an `error`. `printed` grows all along."""

    def __init__(self, ask: Callable[[], Move | None]) -> None:
        super().__init__(name="dragonwidgets-bot", daemon=True)
        self._ask = ask
        self.move: Move | None = None
        self.error: BaseException | None = None
        self.printed = ""

    def run(self) -> None:
        try:
            with printing_to(self._keep):
                self.move = self._ask()
        except BaseException as error:
            self.error = error

    def _keep(self, text: str, _write: object) -> None:
        self.printed = (self.printed + text)[-_KEPT_CHARACTERS:]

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
