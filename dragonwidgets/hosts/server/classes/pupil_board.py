"""The line that says where a pupil sits. The teacher may look at any table, with no seat."""

from functools import partial
from pathlib import Path

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.hosts.server.live.room_banner import TurnBanner
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.seatings.school import InAClass


class PupilStrip(Strip):
    folds = False

    def __init__(self, group: SchoolClass, viewer: Guest[InAClass], presenter: Presenter) -> None:
        super().__init__(presenter)
        self._group, self._viewer, scope = group, viewer, self.scope
        self._words = scope.html("dw-place")
        self._bots = self._button("dw-add-bots dw-on", "Play with bots", self._add_bots)
        self._leave = self._button("dw-leave", "Leave", self._leave_class)
        pause = tag("div", tag("h2", "Paused"), tag("p", "Look at your teacher."), role="alert")
        self._veil = scope.html("dw-paused dw-hidden", pause)
        parts = [self._words, self._bots, self._leave, self._veil]
        self._assemble("dw-pupil", Path(__file__).with_name("pupil.css"), parts)

    def update(self, moment: Moment) -> None:
        viewer = self._viewer
        waiting = bool(viewer.seating.empty_seats) and viewer.seat is not None
        self._words.value = tag("p", self._place(moment))
        set_class(self._bots, "dw-hidden", not waiting)
        set_class(self._leave, "dw-hidden", not self._may_leave)
        set_class(self._veil, "dw-hidden", not self._group.plan.paused)

    @property
    def _may_leave(self) -> bool:
        """Whether they are the class's only pupil, as when a phone is tried before the lesson."""
        return self._group.only_pupil == self._viewer.visitor

    def _place(self, moment: Moment) -> Markup:
        viewer, table, plan = self._viewer, self._viewer.seating, self._group.plan
        place = f"Table {self._group.number_of(viewer.table)}"
        news = f"Round {table.ledger.round}" + (f" · {plan.timer} s a turn" if plan.timer else "")
        if table.empty_seats:
            news = f"Waiting for {len(table.empty_seats)} more"
        elif table.match.state.over and moment.outcome.is_final:
            news = "Wait for the next round"
        if viewer.seat is None:
            return join(f"{place} · {news}")
        you = tag("b.dw-chip", moment.name(viewer.seat), style=moment.tint(viewer.seat))
        return join(you, f" · {place} · {news}")

    def _leave_class(self) -> None:
        self._viewer.page.clock.start(partial(self._group.leave, self._viewer.visitor))

    def _add_bots(self) -> None:
        """Fills the table with bots, whose seats go to classmates who come later."""
        if self._viewer.seat is not None:
            seating = self._viewer.seating
            self._viewer.submit(seating.unless_paused(seating.fill))


def pupil_strips(group: SchoolClass, guest: Guest[InAClass]) -> list[StripMaker]:
    return [partial(PupilStrip, group, guest), partial(TurnBanner, guest, None)]
