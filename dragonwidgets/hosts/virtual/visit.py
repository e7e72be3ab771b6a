"""One open page: its kernel, its board, and its place at a table."""

from collections.abc import Callable, Sequence
from functools import partial

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.common.page import Page
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.boards.views import view_for
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.hosts.virtual.page_strip import PageStrip
from dragonwidgets.hosts.virtual.visit_clock import VisitClock
from dragonwidgets.pages.home import Home
from dragonwidgets.table.attendance import Presence
from dragonwidgets.table.changes import Watcher
from dragonwidgets.table.host import Host
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table


class Visit(Page):
    clock: VisitClock
    offers_review = True

    def __init__(
        self,
        host: Host,
        visitor: str,
        kernel: VirtualKernel,
        end: Callable[[str], None],
        language: str = "en",
    ) -> None:
        """`end` hangs up on the page, with none or with a reason, which it has yet to word."""
        super().__init__(host, VisitClock(kernel, end))
        self.visitor, self.kernel, self.end, self.presence = visitor, kernel, end, Presence(visitor)
        self.language = language
        self.table: Table[OneDevice] | None = None
        self._leave: Callable[[], None] = lambda: None
        self._board: Board | None = None
        kernel.on_use = self.presence.note_use

    def join(self, table: Table[OneDevice], watcher: Watcher) -> None:
        self.table, self._leave = table, partial(table.leave, watcher)
        table.join(watcher)

    def show_board(self, viewer: Viewer, strips: Sequence[StripMaker], home: Home) -> None:
        """Has the board built and shown, once its scenery is ready."""
        table = viewer.table

        def build() -> None:
            more: list[StripMaker] = [*strips, partial(PageStrip, home, viewer)]
            self._board = Board(viewer, view_for(viewer.match.rules), table.kept.view, more)
            self.kernel.show(self._board)

        self.with_scenery(lambda: view_for(viewer.match.rules).scenery(viewer), build)

    def close(self) -> None:
        self.kernel.mute()
        leave, board = self._leave, self._board
        self._leave, self._board, self.table = lambda: None, None, None
        try:
            leave()
            if board:
                self.kernel.run(board.close)
        finally:
            self.clock.stop()
            self.kernel.close()
