"""One open page: its kernel, its board, and its place at a table."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any, TypeVar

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

T = TypeVar("T")

BROKEN = "Something went wrong with this board. Reload the page: the match is safe."

# New scenery takes tenths of a second to build, for which everybody else's clicks would wait.
_BUILDER = ThreadPoolExecutor(1, "dragonwidgets-builder")


class _VisitClock(Clock):
    """Runs a board's work in its own kernel, whoever's click set it off."""

    def __init__(self, kernel: VirtualKernel, on_error: Callable[[], None]) -> None:
        super().__init__()
        self._kernel, self._on_error = kernel, on_error
        self._held: deque[Callable[[], object]] = deque()
        self._stopped = False
        self.building: asyncio.Future[Any] | None = None

    def call(self, work: Callable[[], object]) -> None:
        super().call(lambda: self._held.append(work) if self.building else self._run(work))

    def later(self, seconds: float, work: Callable[[], None]) -> asyncio.TimerHandle | None:
        return super().later(seconds, partial(self.call, work))

    def aside(self, slow: Callable[[], T], then: Callable[[T], object]) -> None:
        def go_on(built: asyncio.Future[T]) -> None:
            self.building = None
            self._held.appendleft(lambda: then(built.result()))
            while self._held and not self.building:
                self._run(self._held.popleft())

        self.building = asyncio.wrap_future(_BUILDER.submit(self._kernel.run, slow))
        self.building.add_done_callback(go_on)

    def stop(self) -> None:
        self._stopped = True

    def _run(self, work: Callable[[], object]) -> None:
        """An error ends this page, and no other."""
        try:
            if not self._stopped:
                self._kernel.run(work)
        except Exception:
            logging.getLogger(__name__).exception("A board failed.")
            self.stop()
            self._on_error()


class Visit:
    def __init__(self, visitor: str, kernel: VirtualKernel, end: Callable[[str], None]) -> None:
        """`end` hangs up on the page, with a reason to show there or with none."""
        self.visitor, self.kernel, self.end = visitor, kernel, end
        self.heard = monotonic()
        self._viewer: TableViewer | None = None
        self._board: Board | None = None
        self._clock = _VisitClock(kernel, lambda: end(BROKEN))
        self._closed = False

    @property
    def table(self) -> Table | None:
        return self._viewer.table if self._viewer else None

    async def sit_at(
        self, table: Table, base_url: str, invitation: Markup | None, earlier: Kept | None
    ) -> None:
        """`earlier` is an unfinished match to offer in place of this new one."""

        def seat(clock: Clock) -> tuple[TableViewer, list[StripMaker]]:
            strips: list[StripMaker] = [partial(ResumeBanner, base_url, earlier)] if earlier else []
            if not isinstance(table, Room):
                return TableViewer(table, self.visitor, clock), [
                    partial(UnsavedNote, table),
                    *strips,
                ]
            assert invitation is not None
            guest = RoomViewer(table, self.visitor, clock)
            return guest, [partial(Lobby, guest, invitation), partial(RoomBanner, guest), *strips]

        await self.sit_down(seat, base_url)

    async def sit_down(
        self, seat: Callable[[Clock], tuple[TableViewer, list[StripMaker]]], base_url: str
    ) -> None:
        """`seat` gives what this visitor may do, and the strips that go with that."""
        if self._closed:
            return
        clock = self._clock
        viewer, strips = seat(clock)
        table = viewer.table
        strips.append(partial(GalleryLink, base_url, table.kept))
        self._viewer = viewer
        table.join(viewer)

        def build() -> None:
            if not self._closed:
                self._board = build_board(viewer, Settings(**table.kept.view), strips)
                self.kernel.show(self._board)

        clock.aside(build, lambda _: None)
        assert clock.building is not None
        await asyncio.wait([clock.building])

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._clock.stop()
            self.kernel.mute()
            if self._viewer:
                self._viewer.table.leave(self._viewer)
            if building := self._clock.building:
                building.add_done_callback(lambda _: self._free())
            else:
                self._free()

    def _free(self) -> None:
        try:
            if self._board:
                self.kernel.run(self._board.close)
        finally:
            self.kernel.close()
            self._board = self._viewer = None
