"""Those who follow a match."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.engine.step import Step


class _Subscriber(NamedTuple):
    on_step: Callable[[Step], object]
    on_change: Callable[[], object] | None


class Subscribers:
    """Each hears all the news in order, even when another plays the match or raises."""

    def __init__(self) -> None:
        self.current: dict[object, _Subscriber] = {}
        self._untold: deque[tuple[object, Step | None]] = deque()
        self._telling = False

    def add(
        self, on_step: Callable[[Step], object], on_change: Callable[[], object] | None
    ) -> Callable[[], None]:
        if not callable(on_step) or not (on_change is None or callable(on_change)):
            wrong = on_change if callable(on_step) else on_step
            raise OptionError(f"subscribe() takes functions, not {quote(wrong)}.")
        key = object()
        self.current[key] = _Subscriber(on_step, on_change)

        def stop() -> None:
            self.current.pop(key, None)

        return stop

    def tell(self, step: Step | None) -> None:
        """None is any change that is not a step. The first error is raised once all have heard."""
        self._untold += [(key, step) for key in list(self.current)]
        if self._telling:
            return
        self._telling, errors = True, []
        try:
            while self._untold:
                try:
                    self._deliver(*self._untold.popleft())
                except Exception as error:
                    errors.append(error)
        finally:
            self._telling = False
        if errors:
            raise errors[0]

    def _deliver(self, key: object, step: Step | None) -> None:
        if subscriber := self.current.get(key):
            if step is not None:
                subscriber.on_step(step)
            elif subscriber.on_change is not None:
                subscriber.on_change()
