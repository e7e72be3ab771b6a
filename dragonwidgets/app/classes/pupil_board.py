"""What a pupil may do on their board, and the line that says where they sit."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from dragonwidgets.app.classes.class_table import ClassTable
from dragonwidgets.app.classes.school_class import SchoolClass
from dragonwidgets.app.live.table import Change
from dragonwidgets.app.live.viewers import RoomViewer
from dragonwidgets.boards.board import StripMaker
from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class


class PupilViewer(RoomViewer):
    """The teacher may look at any table, and has no seat there."""

    table: ClassTable
    host_title = "teacher"

    def __init__(self, group: SchoolClass, table: ClassTable, visitor: str, clock: Clock) -> None:
        super().__init__(table, visitor, clock)
        self.group = group

    def submit(self, decide: Callable[[], Change | None]) -> None:
        group = self.group
        super().submit(lambda: None if group.plan.paused or group.deleted else decide())


class PupilStrip(Strip):
    folds = False

    def __init__(
        self, viewer: PupilViewer, end: Callable[[str], None], presenter: Presenter
    ) -> None:
        """`end` hangs up on the page, with a reason."""
        super().__init__(presenter)
        self._viewer, scope = viewer, self.scope
        self._words = scope.html("dw-place")
        self._bots = self._button("dw-add-bots dw-on", "Play with bots", self._add_bots)
        self._help_out = self._button("dw-help-out dw-on", "Play their turn", self._play_for_them)
        pause = tag("div", tag("h2", "Paused"), tag("p", "Look at your teacher."), role="alert")
        self._veil = scope.html("dw-paused dw-hidden", pause)
        parts = [self._words, self._bots, self._help_out, self._veil]
        self._assemble("dw-pupil", Path(__file__).with_name("pupil.css"), parts)
        viewer.group.dismissals[self] = (viewer.visitor, end)

    def update(self, moment: Moment) -> None:
        viewer = self._viewer
        waiting = bool(viewer.table.empty_seats) and viewer.seat is not None
        self._words.value = tag("p", self._place(moment))
        set_class(self._bots, "dw-hidden", not waiting)
        away = viewer.table.is_away(moment.state.turn) and not moment.decided
        set_class(self._help_out, "dw-hidden", not away)
        set_class(self._veil, "dw-hidden", not viewer.group.plan.paused)

    def close(self) -> None:
        del self._viewer.group.dismissals[self]
        super().close()

    def _place(self, moment: Moment) -> Markup:
        viewer, table = self._viewer, self._viewer.table
        place = f"Table {viewer.group.plan.tables.index(table.kept.id) + 1}"
        news = f"Round {table.ledger.round}"
        if table.empty_seats:
            news = f"Waiting for {len(table.empty_seats)} more"
        elif table.match.state.over and moment.decided:
            news = "Wait for the next round"
        if viewer.seat is None:
            return join(f"{place} · {news}")
        you = tag("b.dw-chip", moment.name(viewer.seat), style=moment.tint(viewer.seat))
        return join(you, f" · {place} · {news}")

    def _play_for_them(self) -> None:
        table = self._viewer.table
        self._viewer.submit(partial(table.play_for_absentee, table.match.state))

    def _add_bots(self) -> None:
        """Classmates who come later take the bots' seats."""
        if self._viewer.seat is not None:
            self._viewer.submit(self._viewer.table.fill)


def in_class(
    group: SchoolClass, table: ClassTable, visitor: str, end: Callable[[str], None], clock: Clock
) -> tuple[PupilViewer, list[StripMaker]]:
    viewer = PupilViewer(group, table, visitor, clock)
    return viewer, [partial(PupilStrip, viewer, end)]
