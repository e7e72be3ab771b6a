"""A visitor at a table that has a keeper, where each change waits its turn."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import Rules
from dragonwidgets.hosts.virtual.uploads import read_upload
from dragonwidgets.hosts.virtual.visit import Visit
from dragonwidgets.match.match import Match
from dragonwidgets.table.changes import Action, Change, Decide
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table
from dragonwidgets.words import reason

S = TypeVar("S", bound=OneDevice, covariant=True)


class Guest(Viewer, Generic[S]):
    table: Table[S]
    page: Visit

    def __init__(self, table: Table[S], visit: Visit) -> None:
        """Sits down at the table, until the visit closes."""
        super().__init__(table, visit, visit.visitor)
        self.seating, self.presence = table.seating, visit.presence
        self.news: str | None = None
        self.asked: Decide | None = None  # a new start, which waits for a yes as it ends the match
        self._uploading = False
        visit.join(table, self)

    @property
    def seat(self) -> int | None:
        """The seat that they hold, at a table of several devices."""
        return self.seating.seat_of(self.visitor)

    def submit(self, decide: Decide) -> None:
        self.table.submit(decide, self)

    def ask(self, change: Callable[..., Change | None], *arguments: object) -> None:
        """Has the seating make one of its changes for this visitor."""
        self.submit(partial(change, self.visitor, *arguments))

    def undo(self, usual: Action) -> None:
        self.submit(self.seating.undoing(self.visitor, usual))

    def start_again(self, rules: Rules | None = None) -> None:
        self.ask_first(partial(self.seating.start_again, self.visitor, rules))

    def ask_first(self, start: Decide) -> None:
        """Starts another match, but only after a yes if that ends one for other people."""
        if self.may_start_again:
            self.asked = start
            self.on_news() if self.seating.is_shared and self.seating.is_on else self.answer(True)

    def answer(self, yes: bool) -> None:
        if (start := self.asked) and yes:
            ended = self.match  # once, however many taps are on their way
            self.submit(lambda: start() if self.match is ended else None)
        self.asked = None
        self.on_news()

    def open_record(self, data: bytes, check: Callable[[Match], None]) -> None:
        async def upload() -> None:
            assert self.table.keeper is not None
            storage, workers = self.table.keeper.storage, self.table.host.workers
            try:
                change, _ = await read_upload(data, storage, workers, self.visitor)
                check(change.result)
                self.submit(lambda: change)
            except DragonError as error:
                self.refused(reason(error))
            self._uploading = False

        if not self._uploading:
            self._uploading = True
            self.page.clock.start(upload)

    def changed(self, *, anew: bool, news: str | None) -> None:
        self.news = news or self.news
        self.on_new_match() if anew else self.on_news()

    def dismiss(self, reason: str) -> None:
        self.page.end(reason)
