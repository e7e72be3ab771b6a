"""What a table asks of the place where it runs."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

from dragonwidgets.engine.state import Move
from dragonwidgets.players.printing import printing_to
from dragonwidgets.table.clock import Clock
from dragonwidgets.work.workers import Workers

Ask = Callable[[], Move | None]

_KEPT_CHARACTERS = 4_000


class Thought(ABC):
    """A user's bot at work on one move. It ends with a `move` or an `error`."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.move: Move | None = None
        self.error: BaseException | None = None
        self.printed = ""  # which grows all along

    @abstractmethod
    def wait(self, seconds: float) -> bool:
        """Gives it that long at most, and tells whether it has ended."""

    @abstractmethod
    def stop(self) -> None:
        """Has it end soon, without a move."""

    def _think(self) -> None:
        try:
            with printing_to(self._keep):
                self.move = self._ask()
        except BaseException as error:
            self.error = error

    def _keep(self, text: str, _write: object) -> None:
        self.printed = (self.printed + text)[-_KEPT_CHARACTERS:]


class Host:
    """An owner is whoever work is done for: on the server, a browser or a class."""

    def __init__(self, workers: Workers, think: Callable[[Ask], Thought]) -> None:
        """`think` sets a user's bot to work."""
        self.workers, self.think = workers, think

    @cached_property
    def clock(self) -> Clock:
        """The tables' clock, on the loop where it is first asked for, unless another is set."""
        return Clock()

    def debt(self, owner: str) -> float:
        """Says for how many seconds this owner must wait, so that others have their share."""
        return 0

    def counting(self, owner: str) -> AbstractContextManager[None]:
        """Counts the time of a block against this owner's share."""
        return nullcontext()
