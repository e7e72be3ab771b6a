"""One match that is open on the server, with every board that shows it."""

import asyncio
import json
import logging
from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic
from typing import NamedTuple, Protocol

from dragonwidgets.app.store.database import Kept, Store, StoreError
from dragonwidgets.app.store.ledger import Entry, Ledger
from dragonwidgets.boards.catalogue import OWN
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import ended
from dragonwidgets.play.match import Match

AWAY_SECONDS = 8  # without a page, which is longer than a reload takes
NOT_STARTED = "Not started"  # a room's summary

_MOST_WAITING = 50


class Change(NamedTuple):
    entries: Sequence[Entry]
    result: Match  # as it will stand: a copy, or the new match that the entries open
    news: str | None = None  # for everybody but its author
    host: str | None = None  # a room's new one


class Watcher(Protocol):
    visitor: str

    def changed(self, *, anew: bool, news: str | None) -> None:
        """`anew` if the match, or the rights to it, are others. Steps come from the match."""

    def refused(self, reason: str) -> None: ...


class Table:
    """A change is made on a copy, then written to disk, and only then played on `match`.

    Changes wait their turn, so each is decided on what the one before it left.
    """

    def __init__(self, store: Store, kept: Kept, log: list[str], ledger: Ledger) -> None:
        self.kept, self.ledger = kept, ledger
        self.watchers: list[Watcher] = []
        self.seen: dict[str, float] = {}  # by visitor, when they last had a page open
        self.present: frozenset[str] = frozenset()
        self.trouble: str | None = None  # why the latest moves are not in the store
        self.opened = self.used = monotonic()
        self._store, self._log = store, log
        self._waiting: deque[tuple[Callable[[], Change | None], Watcher | None]] = deque()
        self._worker: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match:
        return self.ledger.match

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def join(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.used = monotonic()
        self.take_attendance()
        self.touch()

    def leave(self, watcher: Watcher) -> None:
        self.seen[watcher.visitor] = monotonic()
        self.watchers.remove(watcher)

    def take_attendance(self) -> None:
        now = monotonic()
        self.seen |= dict.fromkeys((watcher.visitor for watcher in self.watchers), now)
        present = frozenset(who for who, when in self.seen.items() if now - when < AWAY_SECONDS)
        if present != self.present:
            self.present = present
            self._tell(anew=False)

    def touch(self) -> None:
        """Note who is here, and save whatever is not saved yet."""
        self.submit(lambda: Change([], self.match))

    def submit(self, decide: Callable[[], Change | None], author: Watcher | None = None) -> None:
        """`decide` may raise a DragonError, which is told to the author."""
        if len(self._waiting) < _MOST_WAITING:
            self._enqueue(decide, author)

    def _enqueue(self, decide: Callable[[], Change | None], author: Watcher | None) -> None:
        self._waiting.append((decide, author))
        self._worker = self._worker or asyncio.create_task(self._work())

    def _cannot_save(self, error: StoreError, change: Change) -> None:
        """On one device, play goes on."""

    async def _work(self) -> None:
        while self._waiting:
            decide, author = self._waiting.popleft()
            try:
                if change := decide():
                    await self._commit(change, author)
            except DragonError as error:
                if author:
                    author.refused(str(error))
            except Exception:
                logging.getLogger(__name__).exception("A change to a match failed.")
                if author:
                    author.refused("Something went wrong. Reload the page.")
        self._worker = None

    async def _commit(self, change: Change, author: Watcher | None) -> None:
        entries, result, news, host = change
        log = [*self._log, *map(json.dumps, entries)]
        kept = self.kept._replace(host=host or self.kept.host, summary=self._summary(result))
        trouble = None
        try:
            if not await self._store.save(kept, log, len(self._log), list(self.seen)):
                await self._reload()
                return
        except StoreError as error:
            self._cannot_save(error, change)
            trouble = str(error)
        match, troubled = self.match, self.trouble != trouble
        self.kept, self._log, self.trouble = kept, log, trouble
        self.ledger.apply(entries, result)
        if entries:
            self.used = monotonic()
        anew = self.match is not match or host is not None
        if anew or news or troubled:
            self._tell(anew, news, author)

    async def _reload(self) -> None:
        """Another server on the same store has played this match, and was first."""
        log = await self._store.log(self.kept.id)
        self.ledger, self._log = await asyncio.to_thread(self.ledger.replay, log), log
        self.trouble = None
        self._tell(anew=True)

    def _summary(self, match: Match) -> str | None:
        if not match.history and match.state.round == 1:
            return NOT_STARTED if self.kept.host else None
        names = ", ".join(match.names)
        if self.kept.board == OWN:
            names = f"{match.game.title} · {names}"
        return None if ended(match.state) else f"Round {match.state.round} · {names}"

    def _tell(self, anew: bool, news: str | None = None, author: Watcher | None = None) -> None:
        for watcher in list(self.watchers):
            own = author is not None and watcher.visitor == author.visitor
            watcher.changed(anew=anew, news=None if own else news)
