"""Timers on the kernel's event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dragonwidgets.boards.table.page import answering


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Clock:
    """Keeps a board's work on the loop that it was built on.

    JupyterLab runs widget callbacks on another thread, with another loop. A script has no loop:
    there everything happens at once, and timers never fire.
    """

    def __init__(self) -> None:
        self.loop = _running_loop()

    @property
    def ticks(self) -> bool:
        return self.loop is not None and not self.loop.is_closed()

    def call(self, work: Callable[[], object]) -> None:
        """Do it now if this is the loop's thread, or else as soon as that is free."""
        if self.loop is None or not self.ticks or _running_loop() is self.loop:
            work()
        else:
            with suppress(RuntimeError):  # the kernel is shutting down
                self.loop.call_soon_threadsafe(partial(answering, work))

    def later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle | None:
        if self.loop is None or not self.ticks:
            return None
        return self.loop.call_later(seconds, partial(answering, work))


class Timer:
    """At most one pending call: setting it again drops the one before."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._handle: asyncio.TimerHandle | None = None

    def set(self, seconds: float, work: Callable[[], None]) -> None:
        self.cancel()
        self._handle = self._clock.later(seconds, work)

    def cancel(self) -> None:
        if self._handle is not None:
            self._handle.cancel()
            self._handle = None
