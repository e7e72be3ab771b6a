"""What a pupil may do on their board, and the line that says where they sit."""

from functools import partial
from pathlib import Path

from dragonwidgets.app.classes.class_table import ClassTable
from dragonwidgets.app.classes.school_class import SchoolClass
from dragonwidgets.app.live.room_banner import TurnBanner
from dragonwidgets.app.live.table import Decide
from dragonwidgets.app.live.viewers import RoomViewer
from dragonwidgets.app.live.visit import Visit
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class


class PupilViewer(RoomViewer):
    """The teacher may look at any table, and has no seat there."""

    table: ClassTable
    host_title = "teacher"

    def __init__(self, group: SchoolClass, table: ClassTable, visit: Visit) -> None:
        super().__init__(table, visit.presence, visit.clock)
        self.group = group

    @property
    def round(self) -> int:
        """To a class, a round is a whole game."""
        return self.table.ledger.round

    def submit(self, decide: Decide) -> None:
        super().submit(self.table.unless_paused(decide))


class PupilStrip(Strip):
    folds = False

    def __init__(self, viewer: PupilViewer, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._viewer, scope = viewer, self.scope
        self._words = scope.html("dw-place")
        self._bots = self._button("dw-add-bots dw-on", "Play with bots", self._add_bots)
        self._leave = self._button("dw-leave", "Leave", self._leave_class)
        pause = tag("div", tag("h2", "Paused"), tag("p", "Look at your teacher."), role="alert")
        self._veil = scope.html("dw-paused dw-hidden", pause)
        parts = [self._words, self._bots, self._leave, self._veil]
        self._assemble("dw-pupil", Path(__file__).with_name("pupil.css"), parts)

    def update(self, moment: Moment) -> None:
        viewer = self._viewer
        waiting = bool(viewer.table.empty_seats) and viewer.seat is not None
        self._words.value = tag("p", self._place(moment))
        set_class(self._bots, "dw-hidden", not waiting)
        set_class(self._leave, "dw-hidden", not self._may_leave)
        set_class(self._veil, "dw-hidden", not viewer.group.plan.paused)

    @property
    def _may_leave(self) -> bool:
        """Only the class's one pupil, as when a phone is tried before the lesson."""
        return self._viewer.group.only_pupil == self._viewer.visitor

    def _place(self, moment: Moment) -> Markup:
        viewer, table, plan = self._viewer, self._viewer.table, self._viewer.group.plan
        place = f"Table {plan.tables.index(table.kept.id) + 1}"
        news = f"Round {table.ledger.round}" + (f" · {plan.timer} s a turn" if plan.timer else "")
        if table.empty_seats:
            news = f"Waiting for {len(table.empty_seats)} more"
        elif table.match.state.over and moment.decided:
            news = "Wait for the next round"
        if viewer.seat is None:
            return join(f"{place} · {news}")
        you = tag("b.dw-chip", moment.name(viewer.seat), style=moment.tint(viewer.seat))
        return join(you, f" · {place} · {news}")

    def _leave_class(self) -> None:
        self._viewer.clock.start(partial(self._viewer.group.leave, self._viewer.visitor))

    def _add_bots(self) -> None:
        """Classmates who come later take the bots' seats."""
        if self._viewer.seat is not None:
            self._viewer.submit(self._viewer.table.fill)


def join_class(group: SchoolClass, table: ClassTable, visit: Visit) -> list[StripMaker]:
    """Returns the strips of a pupil's board."""
    visit.join(viewer := PupilViewer(group, table, visit))
    return [partial(PupilStrip, viewer), partial(TurnBanner, viewer, None)]
