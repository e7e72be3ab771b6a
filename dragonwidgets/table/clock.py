"""Timers on an event loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from dragonwidgets.words import reader, spoken_in


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Clock:
    """Keeps work on the loop that it was made on.

    With no loop, as in a script, everything happens at once, and timers never fire.
    Whoever set the work off, it is done for a reader of the clock's `language`.
    """

    language = "en"

    def __init__(self, run: Callable[[Callable[[], object]], object] = lambda work: work()) -> None:
        """`run` is handed each piece of work that had to wait."""
        self.loop, self._run = running_loop(), run

    @property
    def ticks(self) -> bool:
        return self.loop is not None and not self.loop.is_closed()

    def call(self, work: Callable[[], object]) -> None:
        """Does it now if this is the loop's thread, or else as soon as that is free."""
        if self.loop is None or not self.ticks or running_loop() is self.loop:
            self._speak(work)
        else:
            with suppress(RuntimeError):  # the loop is shutting down
                self.loop.call_soon_threadsafe(partial(self._run, partial(self._speak, work)))

    def later(self, seconds: float, work: Callable[[], object]) -> asyncio.TimerHandle | None:
        if self.loop is None or not self.ticks:
            return None
        return self.loop.call_later(seconds, partial(self._run, partial(self._speak, work)))

    def _speak(self, work: Callable[[], object]) -> None:
        if reader().code == self.language:
            work()
        else:
            spoken_in(self.language, work)


class Timer:
    """Holds at most one pending call: setting it again drops the one before."""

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
