"""What one visitor may ask of a server that all share. docs/serving.md states these figures."""

import sys
from time import monotonic

from dragonwidgets.files import allow_open_files

MAX_MESSAGE_BYTES = 6_000_000  # what a page may send of a file, and its envelope
MAX_UNSENT_BYTES = 16_000_000  # for a page that has stopped reading
MAX_BOARDS_A_BROWSER = 8
IDLE_SECONDS = 30 * 60
SILENT_SECONDS = 90  # of a connection, before it is closed; a slow line's answers come late

# Each as how many at once, and how many more each second.
MESSAGES = (1_000, 100.0)
NEW_MATCHES = (1_000, 1.0)  # from one address
OWN_NEW_MATCHES = (60, 0.2)  # from one browser
WRONG_CODES = (200, 0.5)  # of a class
LOOP_SECONDS = (0.1, 0.5)  # of the event loop's processor time
BYTES_A_MESSAGE = 20_000  # a larger one counts as several

_FILES_A_VISITOR = 8  # a browser opens six connections to load a page, and keeps them a while
_OTHER_FILES = 64  # the store's, the workers' and Python's own
# Windows' select() ends the process if it is given over 512 sockets.
_MOST_SOCKETS = 500 if sys.platform == "win32" else sys.maxsize


def most_connections(visitors: int) -> int:
    """How many the system can hold, once its limit on open files has been raised to suit."""
    wanted = _FILES_A_VISITOR * visitors
    files = allow_open_files(wanted) or wanted + 256
    return min(files - _OTHER_FILES, _MOST_SOCKETS)


def most_boards(connections: int) -> int:
    """The rest of the connections are for pages that are loading."""
    return connections * 2 // 3


class Allowance:
    def __init__(self, at_once: float, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._when = float(at_once), monotonic()

    @property
    def whole(self) -> bool:
        return self._refill() == self._most

    @property
    def has_some(self) -> bool:
        return self._refill() >= 1

    @property
    def seconds_in_debt(self) -> float:
        return max(0, -self._refill() / self._rate)

    def spend(self, cost: float = 1) -> bool:
        if enough := self._refill() >= cost:
            self._left -= cost
        return enough

    def charge(self, cost: float) -> None:
        """Charges for what has been used already, even if that leaves a debt."""
        self._left = self._refill() - cost

    def _refill(self) -> float:
        now = monotonic()
        self._left, self._when = min(self._most, self._left + (now - self._when) * self._rate), now
        return self._left


class Allowances(dict[str, Allowance]):
    """One for each visitor or address."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._terms = at_once, a_second

    def __missing__(self, who: str) -> Allowance:
        return self.setdefault(who, Allowance(*self._terms))

    def sweep(self) -> None:
        for who in [who for who, left in self.items() if left.whole]:
            del self[who]
