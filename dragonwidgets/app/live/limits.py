"""What one visitor may ask of a server that all share. docs/serving.md states these figures."""

import sys
from time import monotonic

from dragonwidgets.play.files import allow_open_files

MAX_MESSAGE_BYTES = 6_000_000  # an uploaded record, and its envelope
MAX_UNSENT_BYTES = 16_000_000  # for a page that has stopped reading
IDLE_SECONDS = 30 * 60

# Each as how many at once, and how many more each second.
MESSAGES = (1_000, 100.0)
NEW_MATCHES = (1_000, 1.0)
WRONG_CODES = (200, 0.5)  # of a class
BYTES_A_MESSAGE = 20_000  # a larger one counts as several

_FILES_A_VISITOR = 8  # a browser opens six connections to load a page, and keeps them a while


def raise_open_file_limit(visitors: int) -> None:
    if limit := allow_open_files(_FILES_A_VISITOR * visitors):
        print(f"Only {limit} files can be open, too few for {visitors} players.", file=sys.stderr)


class Allowance:
    def __init__(self, at_once: int, a_second: float) -> None:
        self._most, self._rate = at_once, a_second
        self._left, self._when = float(at_once), monotonic()

    @property
    def whole(self) -> bool:
        return self._refill() == self._most

    @property
    def has_some(self) -> bool:
        return self._refill() >= 1

    def spend(self, cost: float = 1) -> bool:
        if enough := self._refill() >= cost:
            self._left -= cost
        return enough

    def _refill(self) -> float:
        now = monotonic()
        self._left, self._when = min(self._most, self._left + (now - self._when) * self._rate), now
        return self._left
