"""One match that is open on the server, with every board that shows it."""

import asyncio
import json
import logging
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import time
from typing import NamedTuple, Protocol

from dragonwidgets.app.live.attendance import Attendance, Presence, now
from dragonwidgets.app.live.resources import Resources
from dragonwidgets.app.store.kept import Kept, Saved, StoreError
from dragonwidgets.app.store.ledger import Entry, Ledger, entries_between
from dragonwidgets.boards.catalogue import OWN, board_for
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.table.clock import Clock
from dragonwidgets.boards.table.table import Action, Table
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import ended
from dragonwidgets.match.match import Match

NOT_STARTED = "Not started"  # a room's summary
PROMPT_SECONDS = 0.2  # how long a move on one device waits for the disk

_MOST_WAITING = 10  # changes of one author
_RETRY_SECONDS = 3


class Change(NamedTuple):
    entries: Sequence[Entry]
    result: Match  # as it will stand: a copy, or the new match that the entries open
    news: str | None = None  # for everybody but its author


Decide = Callable[[], Change | None]


class Author(Protocol):
    visitor: str

    def refused(self, reason: str) -> None: ...


class Watcher(Author, Protocol):
    presence: Presence

    def changed(self, *, anew: bool, news: str | None) -> None:
        """`anew` if the match is another one. Steps come from the match itself."""

    def dismiss(self, reason: str) -> None: ...


@dataclass
class Errand:
    """Stands in for the author of a change that no visitor makes."""

    on_refusal: Callable[[str], None]
    visitor: str = ""

    def refused(self, reason: str) -> None:
        self.on_refusal(reason)


def begin(
    match: Match, entries: list[Entry], settings: Settings, host: str | None
) -> tuple[Kept, list[str], Ledger]:
    """What a new table is made of."""
    ledger = Ledger()
    ledger.apply(entries, match)
    board, view = board_for(match.rules.game), settings.chosen()
    kept = Kept(secrets.token_hex(16), board, view, host, time())
    return kept, list(map(json.dumps, entries)), ledger


class StoredTable(Table):
    """A change is made on a copy, then written to disk, and only then played on `match`.

    Changes wait their turn, so each is decided on what the one before it left.
    """

    def __init__(
        self, resources: Resources, kept: Kept, log: list[str], ledger: Ledger, owner: str
    ) -> None:
        super().__init__(ledger.match, Clock(), resources.workers, owner)
        self.resources, self.kept, self.ledger = resources, kept, ledger
        self.watchers: list[Watcher] = []
        self.attendance = Attendance()
        self.trouble: str | None = None  # why the latest moves are not in the store
        self.used = self._retried = now()
        self._log, self._losses = log, resources.store.losses
        self._waiting: deque[tuple[Decide, Author | None]] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._saving: set[asyncio.Task[None]] = set()
        self._abandoned: list[Saved] = []  # that are not in the store yet
        self._told: object = None

    @property
    def busy(self) -> bool:
        return self._worker is not None or bool(self._saving)

    @property
    def unsaved(self) -> bool:
        return self.trouble is not None or self._losses != self.resources.store.losses

    def join(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.attendance.arrive(watcher.presence)
        self.used = now()
        self.take_attendance()
        self.touch()

    def leave(self, watcher: Watcher) -> None:
        self.attendance.leave(watcher.presence)
        self.watchers.remove(watcher)

    def sweep(self) -> None:
        """Called every second: notes who is away, and tries again whatever has failed."""
        self.take_attendance()
        if not self.busy and now() - self._retried > _RETRY_SECONDS:
            if self.unsaved:
                self._retried = now()
                self.touch()
            elif self._alert:
                self._retried = now()
                self.try_again()

    def take_attendance(self) -> None:
        self.attendance.update()
        if self._told != (situation := self._situation()):
            self._told = situation
            self._tell(anew=False)

    def touch(self) -> None:
        """Note who is here, and save whatever is not saved yet."""
        self.submit(lambda: Change([], self.match))

    def play(self, action: Action) -> None:
        self.submit(self.playing(action), Errand(lambda why: self._warn(why, "Try again")))

    def playing(self, action: Action) -> Decide:
        """The change that the action makes, unless the match has moved on by its turn."""
        state = self.match.state

        def decide() -> Change | None:
            if self.match.state is not state:  # a doubled click
                return None
            action(draft := self.match.copy())
            entries = entries_between(self.match, draft)
            return Change(entries, draft) if entries else None

        return decide

    def submit(self, decide: Decide, author: Author | None = None) -> None:
        """`decide` may raise a DragonError, which is told to the author."""
        if sum(other is author for _, other in self._waiting) < _MOST_WAITING:
            self._waiting.append((decide, author))
            self._worker = self._worker or asyncio.create_task(self._work())

    def _situation(self) -> object:
        """What the boards show that changes with time alone."""
        return None

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        super()._later(max(seconds, self.resources.loop_time.debt(self.owner)), action)

    async def _work(self) -> None:
        while self._waiting:
            decide, author = self._waiting.popleft()
            try:
                await self._commit(decide, author)
            except DragonError as error:
                if author:
                    author.refused(str(error))
            except Exception:
                logging.getLogger(__name__).exception("A change to a match failed.")
                if author:
                    author.refused("Something went wrong. Reload the page.")
        self._worker = None

    async def _commit(self, decide: Decide, author: Author | None) -> None:
        who, counting = author.visitor if author else None, self.resources.loop_time.counting
        with counting(who or self.owner):
            if (change := decide()) is None:
                return
            entries, result, news = change
            log = [*self._log, *map(json.dumps, entries)]
            kept = self.kept._replace(touched=time(), summary=self._summary(result))
            abandoned = self._abandoned_by(entries)
        await self._save(Saved(kept, log, list(self.attendance.seen)), abandoned)
        with counting(who or self.owner):
            match, self.kept, self._log = self.match, kept, log
            if entries:
                self._note_change(entries)
            self.ledger.apply(entries, result)
            self._match = self.ledger.match
            if self.match is not match or news:
                self._tell(self.match is not match, news, who)
            self.plan()

    def _note_change(self, entries: Sequence[Entry]) -> None:
        self.used = now()

    async def _save(self, saved: Saved, abandoned: list[Saved]) -> None:
        """On one device, play goes on while the store is slow, locked or full."""
        behind = self._saving or self.trouble
        self._abandoned += abandoned
        self._saving.add(saving := asyncio.create_task(self._save_or_say(saved)))
        saving.add_done_callback(self._saving.discard)
        if not behind:
            await asyncio.wait([saving], timeout=PROMPT_SECONDS)

    async def _save_or_say(self, saved: Saved) -> None:
        abandoned, trouble = list(self._abandoned), None
        try:
            self._losses = await self.resources.store.save(*abandoned, saved)
            self._abandoned = [later for later in self._abandoned if later not in abandoned]
        except StoreError as error:
            trouble = str(error)
        if trouble != self.trouble:
            self.trouble = trouble
            self._tell(anew=False)

    def _abandoned_by(self, entries: Sequence[Entry]) -> list[Saved]:
        """A match in progress that another replaces stays, as one more of the unfinished."""
        match = self.match
        if not entries or entries[0]["do"] != "open" or not match.history or ended(match.state):
            return []
        log = [*self._log[self.ledger.opened_at :], *map(json.dumps, self.ledger.seating())]
        kept = self.kept._replace(id=secrets.token_hex(16), touched=time())
        return [Saved(kept._replace(summary=self._summary(match)), log, list(self.attendance.seen))]

    def _summary(self, match: Match) -> str | None:
        if not match.history and match.state.round == 1:
            return NOT_STARTED if self.kept.host else None
        names = ", ".join(match.names)
        if self.kept.board == OWN:
            names = f"{match.game.title} · {names}"
        return None if ended(match.state) else f"Round {match.state.round} · {names}"

    def _tell(self, anew: bool, news: str | None = None, author: str | None = None) -> None:
        for watcher in list(self.watchers):
            watcher.changed(anew=anew, news=None if watcher.visitor == author else news)
