"""One open page: its kernel, its board, and its place at a table."""

from collections.abc import Callable, Sequence
from functools import partial

from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.app.live.attendance import Presence
from dragonwidgets.app.live.notes import GalleryLink
from dragonwidgets.app.live.table import StoredTable
from dragonwidgets.app.live.viewers import TableViewer
from dragonwidgets.app.live.visit_clock import VisitClock
from dragonwidgets.boards.board import Board
from dragonwidgets.boards.show import build_board, scenery_for
from dragonwidgets.boards.strips.strips import StripMaker


class Visit:
    def __init__(
        self,
        visitor: str,
        owner: str,
        kernel: VirtualKernel,
        end: Callable[[str], None],
        pulse: Callable[[], None],
    ) -> None:
        """Limits count against `owner`. `end` hangs up on the page, with a reason or with none,
        and `pulse` asks it for a sign of life."""
        self.visitor, self.owner, self.kernel, self.end = visitor, owner, kernel, end
        self.presence, self.clock, self.pulse = Presence(visitor), VisitClock(kernel, end), pulse
        self._viewer: TableViewer | None = None
        self._board: Board | None = None

    @property
    def table(self) -> StoredTable | None:
        return self._viewer.table if self._viewer else None

    def join(self, viewer: TableViewer) -> None:
        self._viewer = viewer
        viewer.table.join(viewer)

    def show_board(self, strips: Sequence[StripMaker], base_url: str) -> None:
        """It comes when its scenery is ready."""
        viewer = self._viewer
        assert viewer is not None
        table = viewer.table

        def build() -> None:
            more: list[StripMaker] = [*strips, partial(GalleryLink, base_url, table.kept)]
            self._board = build_board(viewer, table.kept.view, more)
            self.kernel.show(self._board)

        viewer.with_scenery(partial(scenery_for, viewer), build)

    def close(self) -> None:
        self.kernel.mute()
        viewer, board, self._viewer, self._board = self._viewer, self._board, None, None
        try:
            if viewer:
                viewer.table.leave(viewer)
            if board:
                self.kernel.run(board.close)
        finally:
            self.clock.stop()
            self.kernel.close()
