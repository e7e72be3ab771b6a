"""Who is at a table, and who is away."""

from dataclasses import dataclass, field
from time import monotonic

AWAY_SECONDS = 10  # without a sign, which is longer than a reload takes


def now() -> float:
    """Reads the clock of all waiting at tables."""
    return monotonic()


@dataclass(eq=False)
class Presence:
    """One open page."""

    visitor: str
    heard: float = field(default_factory=now)  # its connection's last sign of life
    acted: float = field(default_factory=now)  # the last time that its person did anything

    def note_use(self) -> None:
        self.acted = now()


class Attendance:
    def __init__(self) -> None:
        self.present: frozenset[str] = frozenset()
        self.seen: dict[str, float] = {}  # by visitor, their last sign
        self._opened = now()
        self._pages: list[Presence] = []
        self._played_for: dict[str, float] = {}  # they count as away until they do something

    @property
    def has_pages(self) -> bool:
        return bool(self._pages)

    def arrive(self, page: Presence) -> None:
        self._pages.append(page)

    def leave(self, page: Presence) -> None:
        self.update()
        self._pages.remove(page)

    def note_played_for(self, visitor: str) -> None:
        """Counts them as away until they act: a locked phone may keep its connection alive."""
        self._played_for[visitor] = now()
        self.seen[visitor] = min(self.seen.get(visitor, self._opened), now() - AWAY_SECONDS)

    def was_played_for(self, visitor: str) -> bool:
        return visitor in self._played_for

    def seconds_away(self, visitor: str) -> float:
        """Counts from the table's loading at most, which gives time to return after a restart."""
        return now() - self.seen.get(visitor, self._opened)

    def update(self) -> None:
        for page in self._pages:
            if page.acted > self._played_for.get(page.visitor, page.acted - 1):
                self._played_for.pop(page.visitor, None)
                self.seen[page.visitor] = max(page.heard, self.seen.get(page.visitor, page.heard))
        since = now() - AWAY_SECONDS
        self.present = frozenset(who for who, when in self.seen.items() if when > since)
