"""The pages that are open: how many there may be, and when they end."""

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.live.served_visit import ServedVisit
from dragonwidgets.table.attendance import AWAY_SECONDS, now
from dragonwidgets.words import _, _n

_PULSE_SECONDS = 3

_FROM_A_BROWSER = _(
    "Too many new matches from your browser: the limit is {most} at once. Try again in a minute."
)
_FROM_AN_ADDRESS = _(
    "Too many new matches from your address: the limit is {most} at once. Try again in a minute."
)


class Visits:
    def __init__(self, most: int) -> None:
        self._most = most
        self._most_each = min(limits.MAX_BOARDS_A_BROWSER, max(2, most // 4))
        self._open: set[ServedVisit] = set()
        self._new_matches = limits.Allowances(*limits.NEW_MATCHES)
        self._own_new_matches = limits.Allowances(*limits.OWN_NEW_MATCHES)
        self.guesses = limits.Allowances(*limits.WRONG_CODES)  # by address

    def __len__(self) -> int:
        return len(self._open)

    def has_room(self, visitor: str, match: str) -> bool:
        return len(self._open) < self._most or self._replaced(visitor, match) is not None

    def admit(self, visit: ServedVisit, match: str) -> bool:
        """Lets a page in, unless the server is full. At a limit, a reload replaces its page."""
        theirs = sum(other.owner == visit.owner for other in self._open)
        if len(self._open) >= self._most or theirs >= self._most_each:
            if replaced := self._replaced(visit.visitor, match):
                replaced.end(_("This match is now open in another tab."))
                self._open.discard(replaced)
            elif theirs >= self._most_each:
                raise IllegalActionError(
                    _n(
                        "This browser has {count} board open, which is the limit. Close it, and "
                        "try again.",
                        "This browser has {count} boards open, which is the limit. Close one of "
                        "them, and try again.",
                        theirs,
                    )
                )
            else:
                return False
        self._open.add(visit)
        return True

    def release(self, visit: ServedVisit) -> None:
        self._open.discard(visit)
        visit.close()

    def spend_a_match(self, owner: str, address: str) -> None:
        """Counts a new match, first against the browser, so that it cannot use up its school's."""
        for left, refusal, most in (
            (self._own_new_matches[owner], _FROM_A_BROWSER, limits.OWN_NEW_MATCHES[0]),
            (self._new_matches[address], _FROM_AN_ADDRESS, limits.NEW_MATCHES[0]),
        ):
            if not left.spend():
                raise IllegalActionError(refusal.filled(most=most))

    def sweep(self) -> None:
        for visit in list(self._open):
            idle = now() - max(visit.presence.acted, visit.table.used if visit.table else 0)
            silent = now() - visit.presence.heard
            if idle > limits.IDLE_SECONDS or silent > limits.SILENT_SECONDS:
                visit.end("")
            elif silent > _PULSE_SECONDS:
                visit.pulse()
        for allowances in (self._new_matches, self._own_new_matches, self.guesses):
            allowances.sweep()

    def _replaced(self, visitor: str, match: str) -> ServedVisit | None:
        """Finds the visitor's page of that match, or one of theirs whose connection has died."""
        theirs = [visit for visit in self._open if visit.visitor == visitor]
        same = (visit for visit in theirs if visit.table and visit.table.kept.id == match)
        dead = (visit for visit in theirs if now() - visit.presence.heard > AWAY_SECONDS)
        return next(same, None) or next(dead, None)
