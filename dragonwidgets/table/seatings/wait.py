"""How long play has stood still at a shared table."""

from dragonwidgets.table.attendance import now

PATIENCE_SECONDS = 15  # with somebody who does not tap, before the others may go on
LONG_PATIENCE_SECONDS = 30  # while a table fills, and with a choice that is the host's

_LONGEST_SECONDS = 50  # however many people arrive meanwhile
_CHANCE_SECONDS = 5  # for which a way on is offered, before a newcomer can put it off again


class Wait:
    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._began = self._extended = now()

    def extend(self) -> None:
        """Gives more time as somebody arrives, but never so that the others wait a minute."""
        if now() >= self._end(LONG_PATIENCE_SECONDS) + _CHANCE_SECONDS:
            self.restart()
        self._extended = now()

    def has_lasted(self, seconds: float) -> bool:
        return now() >= self._end(seconds)

    def _end(self, seconds: float) -> float:
        return min(self._extended + seconds, self._began + max(seconds, _LONGEST_SECONDS))
