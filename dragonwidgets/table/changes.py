"""A change to a match, and those who make or hear of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from dragonwidgets.match.match import Match
from dragonwidgets.table.attendance import Presence
from dragonwidgets.table.keeping.ledger import LogEntry, entries_between, opening_entry

Action = Callable[[Match], object]  # it must change only the match that it is handed


class Change(NamedTuple):
    entries: Sequence[LogEntry]
    result: Match  # as it will stand: a copy, or the new match that the entries open
    news: str | None = None  # for everybody but its author
    view: dict[str, Any] | None = None  # the boards' options, if they change

    @classmethod
    def by_action(cls, match: Match, action: Action) -> "Change | None":
        action(draft := match.copy())
        entries = entries_between(match, draft)
        return cls(entries, draft) if entries else None

    @classmethod
    def opening(cls, match: Match, news: str | None = None) -> "Change":
        return cls([opening_entry(match)], match, news)


Decide = Callable[[], Change | None]  # it may raise a DragonError, which refuses the change


class Author(Protocol):
    visitor: str

    def refused(self, reason: str) -> None: ...


class Watcher(Author, Protocol):
    presence: Presence

    def changed(self, *, anew: bool, news: str | None) -> None:
        """Hears of a change, `anew` if the match is another one. Steps come from the match."""

    def dismiss(self, reason: str) -> None: ...


@dataclass
class Errand:
    """Stands in for the author of a change that no visitor makes."""

    on_refusal: Callable[[str], None]
    visitor: str = ""

    def refused(self, reason: str) -> None:
        self.on_refusal(reason)
