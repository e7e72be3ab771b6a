"""Shows a match's steps one after another, however fast they were played."""

from collections import deque
from collections.abc import Callable
from time import monotonic

from dragonwidgets.engine.step import Step
from dragonwidgets.table.clock import Clock, Timer

# The server drops widget messages that come by the thousand, as a loop in a cell would send them.
_SHORTEST_SECONDS = 0.02
_LONGEST_QUEUE = 8


class Playback:
    def __init__(
        self, clock: Clock, show: Callable[[Step], float], rest: Callable[[bool], None]
    ) -> None:
        """`show` starts a step and says how long it lasts. `rest` shows the present, and is
        told whether steps were skipped on the way."""
        self._clock, self._show, self._rest = clock, show, rest
        self._timer = Timer(clock)
        self._queue: deque[Step] = deque()
        self._skipped = False
        self._until = 0.0
        self._moving_until = 0.0
        self.step: Step | None = None  # that is being shown

    @property
    def playing(self) -> bool:
        return self.step is not None

    @property
    def seconds_moving(self) -> float:
        """How long the animations that nothing waits for go on."""
        return max(0, self._moving_until - monotonic()) if self._clock.ticks else 0

    def note_animation(self, seconds: float) -> None:
        self._moving_until = max(self._moving_until, monotonic() + seconds)

    def add(self, step: Step) -> None:
        self._skipped |= len(self._queue) >= _LONGEST_QUEUE
        if self._skipped:
            self._queue.clear()
        else:
            self._queue.append(step)
        # The timer cannot fire while a cell is running, so look at the time as well.
        if not self.playing or monotonic() >= self._until:
            self._next()

    def cut(self) -> None:
        """Drop what is left to show, and go to the present."""
        self.stop()
        self._moving_until = 0
        self._rest(True)

    def stop(self) -> None:
        self._timer.cancel()
        self._queue.clear()
        self._skipped, self.step = False, None

    def _next(self) -> None:
        if not self._queue:
            skipped = self._skipped
            self.stop()
            self._rest(skipped)
            return
        self.step = self._queue.popleft()
        seconds = self._show(self.step)
        # A step with nothing to animate needs no wait, unless it comes hard on another.
        if seconds or monotonic() < self._until:
            seconds = max(seconds, _SHORTEST_SECONDS)
        self._until = monotonic() + max(seconds, _SHORTEST_SECONDS)
        if seconds and self._clock.ticks:
            self._timer.set(seconds, self._next)
        else:
            self._next()
