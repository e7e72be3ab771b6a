"""One open page: its kernel, its board, and its place at a table."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic

from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.app.live.banner import ResumeBanner, RoomBanner
from dragonwidgets.app.live.lobby import Lobby
from dragonwidgets.app.live.notes import GalleryLink, UnsavedNote
from dragonwidgets.app.live.room import Room
from dragonwidgets.app.live.table import Table
from dragonwidgets.app.live.viewers import RoomViewer, TableViewer
from dragonwidgets.app.store.database import Kept
from dragonwidgets.boards.board import Board, StripMaker
from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.show import build_board
from dragonwidgets.markup import Markup

BROKEN = "Something went wrong with this board. Reload the page: the match is safe."

# A board takes a tenth of a second to build, for which everybody else's clicks would wait.
_BUILDER = ThreadPoolExecutor(1, "dragonwidgets-builder")


class _VisitClock(Clock):
    """Runs a board's work in its own kernel, whoever's click set it off, once it is built."""

    def __init__(self, run: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._run = run
        self._held: list[Callable[[], object]] | None = []

    def call(self, work: Callable[[], object]) -> None:
        super().call(lambda: self._run(work) if self._held is None else self._held.append(work))

    def later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle | None:
        return super().later(seconds, partial(self._run, work))

    def start(self) -> None:
        held, self._held = self._held or [], None
        for work in held:
            self._run(work)


class Visit:
    def __init__(self, visitor: str, kernel: VirtualKernel, end: Callable[[str], None]) -> None:
        """`end` hangs up on the page, with a reason to show there or with none."""
        self.visitor, self.kernel, self.end = visitor, kernel, end
        self.heard = monotonic()
        self._viewer: TableViewer | None = None
        self._board: Board | None = None
        self._closed = self._building = False

    @property
    def table(self) -> Table | None:
        return self._viewer.table if self._viewer else None

    async def sit_at(
        self, table: Table, base_url: str, invitation: Markup | None, earlier: Kept | None
    ) -> None:
        """`earlier` is an unfinished match to offer in place of this new one."""
        if self._closed:
            return
        clock = _VisitClock(self._run)
        strips: list[StripMaker] = []
        if isinstance(table, Room):
            assert invitation is not None
            viewer: TableViewer = (guest := RoomViewer(table, self.visitor, clock))
            strips += [partial(Lobby, guest, invitation), partial(RoomBanner, guest)]
        else:
            viewer = TableViewer(table, self.visitor, clock)
            strips.append(partial(UnsavedNote, table))
        if earlier:
            strips.append(partial(ResumeBanner, base_url, earlier))
        strips.append(partial(GalleryLink, base_url, table.kept))
        self._viewer = viewer
        table.join(viewer)

        def build() -> None:
            if not self._closed:
                self._board = build_board(viewer, Settings(**table.kept.view), strips)
                self.kernel.show(self._board)

        self._building = True
        try:
            await asyncio.wrap_future(_BUILDER.submit(self.kernel.run, build))
        finally:
            self._building = False
            if self._closed:
                self._free()
        clock.start()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.kernel.mute()
            if self._viewer:
                self._viewer.table.leave(self._viewer)
            if not self._building:
                self._free()

    def _free(self) -> None:
        try:
            if self._board:
                self.kernel.run(self._board.close)
        finally:
            self.kernel.close()
            self._board = self._viewer = None

    def _run(self, work: Callable[[], object]) -> None:
        """An error ends this page, and no other."""
        try:
            if not self._closed:
                self.kernel.run(work)
        except Exception:
            logging.getLogger(__name__).exception("A board failed.")
            self.end(BROKEN)
