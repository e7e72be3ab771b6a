"""What a keeper hands to its storage, be that the server's file or a browser's."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.match.match import Match


class StoreError(DragonError):
    """The store cannot be read or written just now."""


class Summary(NamedTuple):
    """The facts by which an unfinished match is listed."""

    round: int | None = None  # 0 before the first roll, and None if it is not told
    names: Sequence[str] = ()
    title: str = ""  # of its game

    @classmethod
    def of(cls, match: Match) -> "Summary | None":
        """Sums a match up. One that has ended has nothing to resume."""
        state = match.state
        if state.outcome.is_final:
            return None
        has_begun = match.history or state.round > 1
        return cls(state.round if has_begun else 0, list(match.names), match.game.title)


class Kept(NamedTuple):
    """A row of `matches`."""

    id: str
    board: str
    view: dict[str, Any]
    host: str | None
    touched: float = 0
    summary: Summary | None = None

    @property
    def row(self) -> tuple[object, ...]:
        summary = self.summary and json.dumps(self.summary._asdict())
        return self.id, self.board, json.dumps(self.view), self.host, self.touched, summary


class KeptClass(NamedTuple):
    """A row of `classes`."""

    id: str
    code: str
    teacher: str
    title: str
    plan: str
    touched: float = 0


class Saved(NamedTuple):
    """A match as it should stand in the store."""

    kept: Kept
    log: Sequence[str]
    visitors: Collection[str]  # whose gallery lists it
    match: Match  # what the log adds up to
    school: KeptClass | None = None  # then it is listed for these visitors and no others


class Storage(Protocol):
    losses: int  # how often it was found to have lost what it had

    async def save(self, *matches: Saved) -> int:
        """Stores all of them or none. Returns `losses` as it was, or raises StoreError."""

    async def size_for(self, visitor: str) -> int:
        """Counts the characters that go against this visitor's uploads."""
