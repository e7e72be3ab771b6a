"""What a keeper hands to its storage, be that the server's file or a browser's."""

import json
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.match.match import Match
from dragonwidgets.players.builtin import LEVELS


class StoreError(DragonError):
    """The store cannot be read or written just now."""


class Summary(NamedTuple):
    """The facts by which a match is listed."""

    round: int | None = None  # 0 before the first roll, and None if it is not told
    names: Sequence[str] = ()
    title: str = ""  # of its game
    winner: int | None = None  # once it has ended
    level: str | None = None  # of the computer, if one person played it: see `_level`
    won: bool = False  # by that person

    @classmethod
    def of(cls, match: Match) -> "Summary":
        state, level = match.state, _level(match)
        has_begun = match.history or state.round > 1
        winner = state.winner if state.outcome.is_final else None
        won = level is not None and winner is not None and match.seats[winner].is_human
        facts = list(match.names), match.game.title, winner, level, won
        return cls(state.round if has_begun else 0, *facts)


def _level(match: Match) -> str | None:
    """Gives a lone person's rival: one of `LEVELS`, or "other", as in any game of luck."""
    bots = [seat.player for seat in match.seats if not seat.is_human]
    kinds = {"hard" if bot == "expert" else bot for bot in bots}
    if len(bots) != len(match.seats) - 1:
        return None
    has_a_level = match.rules.tokens > 1 and len(kinds) == 1 and kinds <= {*LEVELS}
    return kinds.pop() if has_a_level else "other"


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
