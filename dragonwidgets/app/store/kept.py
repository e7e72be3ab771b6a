"""What a table hands to a store, be that the server's file or a browser's storage."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from dragonwidgets.engine.errors import DragonError


class StoreError(DragonError):
    """The store cannot be read or written just now."""


class Kept(NamedTuple):
    """A row of `matches`."""

    id: str
    board: str
    view: dict[str, Any]
    host: str | None
    touched: float = 0
    summary: str | None = None

    @property
    def row(self) -> tuple[object, ...]:
        return self.id, self.board, json.dumps(self.view), self.host, self.touched, self.summary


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
    school: KeptClass | None = None  # then it is listed for these visitors and no others


class Keeper(Protocol):
    losses: int  # how often it was found to have lost what it had

    async def save(self, *matches: Saved) -> int:
        """Returns `losses` as it was."""

    async def size_for(self, visitor: str) -> int:
        """The characters that count against this visitor's uploads."""
