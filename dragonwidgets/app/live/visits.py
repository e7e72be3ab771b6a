"""The pages that are open: how many there may be, and when they end."""

from time import monotonic

from dragonwidgets.app.live import limits
from dragonwidgets.app.live.visit import Visit


class Visits:
    def __init__(self, most: int) -> None:
        self._most = most
        self._open: set[Visit] = set()
        self._new_matches: dict[str, limits.Allowance] = {}
        self._guesses: dict[str, limits.Allowance] = {}

    def __len__(self) -> int:
        return len(self._open)

    def has_room(self, visitor: str, match: str) -> bool:
        return len(self._open) < self._most or self._replaced(visitor, match) is not None

    def admit(self, visit: Visit, match: str) -> bool:
        """On a full server, a reload takes the place of the page that it replaces."""
        if len(self._open) >= self._most:
            if (replaced := self._replaced(visit.visitor, match)) is None:
                return False
            replaced.end("This match is now open in another tab.")
            self._open.discard(replaced)
        self._open.add(visit)
        return True

    def release(self, visit: Visit) -> None:
        self._open.discard(visit)
        visit.close()

    def may_start_a_match(self, address: str) -> bool:
        if address not in self._new_matches:
            self._new_matches[address] = limits.Allowance(*limits.NEW_MATCHES)
        return self._new_matches[address].spend()

    def guesses(self, address: str) -> limits.Allowance:
        return self._guesses.setdefault(address, limits.Allowance(*limits.WRONG_CODES))

    def sweep(self) -> None:
        for visit in list(self._open):
            latest = max(visit.heard, visit.table.used if visit.table else 0)
            if monotonic() - latest > limits.IDLE_SECONDS:
                visit.end("")
        self._new_matches = {a: left for a, left in self._new_matches.items() if not left.whole}
        self._guesses = {a: left for a, left in self._guesses.items() if not left.whole}

    def _replaced(self, visitor: str, match: str) -> Visit | None:
        theirs = (visit for visit in self._open if visit.visitor == visitor)
        return next((v for v in theirs if v.table and v.table.kept.id == match), None)
