"""The one table, for a notebook, a room, a class or a site."""

import asyncio
import logging
from collections import deque
from typing import Generic, TypeVar

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.match.match import Match
from dragonwidgets.table.alerts import Retries
from dragonwidgets.table.attendance import now
from dragonwidgets.table.changes import Action, Author, Change, Decide, Errand, Watcher
from dragonwidgets.table.host import Host
from dragonwidgets.table.keeper import Keeper
from dragonwidgets.table.keeping.kept import Kept, StoreError
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.turns import Turns
from dragonwidgets.words import _, reason

S = TypeVar("S", bound=OneDevice, covariant=True)

_MOST_WAITING = 10  # changes of one author


class Table(Generic[S]):
    """One match, with every board that shows it.

    With a keeper, a change is made on a copy, then stored, and only then played on `match`.
    Changes wait their turn, so each is decided on what the one before it left.
    With none, the match is its user's own, and is played on directly.
    """

    def __init__(
        self, host: Host, seating: S, keeper: Keeper | None = None, owner: str = ""
    ) -> None:
        """The table's work counts as `owner`'s."""
        self.host, self.seating, self.keeper, self.owner = host, seating, keeper, owner
        self.turns = Turns(host, seating, owner, self._play_unasked)
        self.watchers: list[Watcher] = []
        self.used = now()
        self._waiting: deque[tuple[Decide, Author | None]] = deque()
        self._worker: asyncio.Task[None] | None = None
        self._retries = Retries()
        self._told: object = None
        if keeper:
            keeper.on_trouble = self.refresh

    @property
    def match(self) -> Match:
        return self.seating.match

    @property
    def kept(self) -> Kept:
        assert self.keeper is not None
        return self.keeper.kept

    @property
    def busy(self) -> bool:
        return self._worker is not None or bool(self.keeper and self.keeper.busy)

    @property
    def unsaved(self) -> bool:
        return bool(self.keeper and self.keeper.unsaved)

    def join(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.seating.attendance.arrive(watcher.presence)
        self.used = now()
        self.take_attendance()
        self.touch()

    def leave(self, watcher: Watcher) -> None:
        self.seating.attendance.leave(watcher.presence)
        self.watchers.remove(watcher)

    def play(self, action: Action, author: Author) -> None:
        """Rolls, moves or undoes, unless the match has moved on by the time of its turn."""
        if self.keeper is None:
            action(self.match)
        else:
            self.submit(self.seating.playing(action), author)

    def submit(self, decide: Decide, author: Author | None = None) -> None:
        """Queues a change at a table that has a keeper. Its author is told of a refusal."""
        if sum(other is author for _decide, other in self._waiting) < _MOST_WAITING:
            self._waiting.append((decide, author))
            self._worker = self._worker or asyncio.create_task(self._work())

    def switch(self, name: str, on: bool, author: Author | None = None) -> None:
        """Switches the coach, the odds or the toolbar for every board, and has that stored."""
        self.submit(self.switching(name, on), author)

    def switching(self, name: str, on: bool) -> Decide:
        def decide() -> Change:
            others = {key: value for key, value in self.kept.view.items() if key != name}
            return Change([], self.match, view=others | ({name: True} if on else {}))

        return decide

    async def make(self, decide: Decide) -> None:
        """Waits for a change to be made. Raises StoreError if it cannot be."""
        refusals: list[str] = []
        self.submit(decide, Errand(refusals.append))
        await self.settled()
        if refusals:
            raise StoreError(refusals[0])

    async def settled(self) -> None:
        if self._worker:
            await asyncio.shield(self._worker)

    def touch(self) -> None:
        """Notes who is here, and saves whatever is not saved yet."""
        self.submit(lambda: Change([], self.match))

    def sweep(self) -> None:
        """Notes who is away, and tries again whatever has failed. Call it every second."""
        self.take_attendance()
        self.turns.plan()
        if self.busy:
            return
        if self.keeper and self.keeper.is_due():
            self.touch()
        elif overdue := self.seating.overdue():
            self.submit(overdue)
        elif not self.turns.own_bots.thinking:
            self._retries.sweep(self.turns.alert)

    def take_attendance(self) -> None:
        if announcement := self.seating.take_attendance():
            self._tell(False, *announcement)
        if self._told != (situation := self.seating.situation):
            self._told = situation
            self.refresh()

    def refresh(self) -> None:
        """Has every board look again at what it may do."""
        self._tell(anew=False)

    def _play_unasked(self, action: Action) -> None:
        self.play(action, Errand(self.turns.fail))

    async def _work(self) -> None:
        while self._waiting:
            decide, author = self._waiting.popleft()
            try:
                await self._commit(decide, author.visitor if author else None)
            except DragonError as error:
                if author:
                    author.refused(reason(error))
            except Exception:
                logging.getLogger(__name__).exception("A change to a match failed.")
                if author:
                    author.refused(_("Something went wrong. Reload the page."))
        self._worker = None

    async def _commit(self, decide: Decide, author: str | None) -> None:
        keeper, seating = self.keeper, self.seating
        assert keeper is not None
        with self.host.counting(author or self.owner):
            if seating.is_closed or (change := decide()) is None:
                return
            saved = keeper.draft(change, seating)
        await keeper.save(saved, or_refuse=seating.is_shared)
        with self.host.counting(author or self.owner):
            before = self.match
            if change.entries:
                self.used = now()
                seating.note_change(change.entries)
            seating.ledger.apply(change.entries, change.result)
            if self.match is not before or change.news or change.view is not None:
                self._tell(self.match is not before, change.news, author)
            self.turns.plan()

    def _tell(self, anew: bool, news: str | None = None, but: str | None = None) -> None:
        for watcher in list(self.watchers):
            watcher.changed(anew=anew, news=None if watcher.visitor == but else news)
