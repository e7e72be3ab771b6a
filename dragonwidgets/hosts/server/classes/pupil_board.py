"""The line that says where a pupil sits. The teacher may look at any table, with no seat."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.hosts.server.classes.pupil import ClassTable
from dragonwidgets.hosts.server.classes.roster import Roster
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.hosts.server.live.room_banner import TurnBanner
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.hosts.virtual.visit import Visit
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.seatings.school import InAClass
from dragonwidgets.words import _, _c, _n, in_a_row


class ClassGuest(Guest[InAClass]):
    """A visitor at a class's table. If the class sends them away, they are offered the way in."""

    def __init__(self, table: ClassTable, visit: Visit, show_out: Callable[[str], None]) -> None:
        self._show_out = show_out
        super().__init__(table, visit)

    def dismiss(self, reason: str) -> None:
        self._show_out(reason)


class _Place(NamedTuple):
    own_seat: tuple[Markup, str] | None  # its name and its tint
    table: int
    round: int
    timer: int
    empty_seats: int
    is_over: bool


def _in_words(place: _Place) -> Markup:
    you = place.own_seat and tag("b.dw-chip", place.own_seat[0], style=place.own_seat[1])
    news = [_("Round {number}", number=place.round)]
    if place.empty_seats:
        # Translators: more pupils, to fill a table.
        news = [_n("Waiting for {count} more", "Waiting for {count} more", place.empty_seats)]
    elif place.is_over:
        news = [_("Wait for the next round")]
    elif place.timer:
        news.append(_("{seconds} s a turn", seconds=place.timer))
    return tag("p", in_a_row(you, _("Table {number}", number=place.table), *news, between=" · "))


class PupilStrip(Strip):
    folds = False

    def __init__(self, group: SchoolClass, viewer: Guest[InAClass], presenter: Presenter) -> None:
        super().__init__(presenter)
        self._group, self._viewer, scope = group, viewer, self.scope
        self._words = scope.html("dw-place")
        self._bots = self._button("dw-add-bots dw-on", _("Play with bots"), self._add_bots)
        self._leave = self._button("dw-leave", _c("give up a seat", "Leave"), self._leave_class)
        pause = tag(
            "div", tag("h2", _("Paused")), tag("p", _("Look at your teacher.")), role="alert"
        )
        self._veil = scope.html("dw-paused dw-hidden", pause)
        parts = [self._words, self._bots, self._leave, self._veil]
        self._assemble("dw-pupil", Path(__file__).with_name("pupil.css"), parts)
        self._written: _Place | None = None

    def update(self, moment: Moment) -> None:
        viewer = self._viewer
        waiting = bool(viewer.seating.empty_seats) and viewer.seat is not None
        if (place := self._place(moment)) != self._written:  # most moves change none of it
            self._written, self._words.value = place, _in_words(place)
        set_class(self._bots, "dw-hidden", not waiting)
        set_class(self._leave, "dw-hidden", not self._may_leave)
        set_class(self._veil, "dw-hidden", not self._group.plan.paused)

    @property
    def _may_leave(self) -> bool:
        """Whether they are the class's only pupil, as when a phone is tried before the lesson."""
        return self._group.only_pupil == self._viewer.visitor

    def _place(self, moment: Moment) -> _Place:
        viewer, table, seat = self._viewer, self._viewer.seating, self._viewer.seat
        return _Place(
            None if seat is None else (moment.name(seat), moment.tint(seat)),
            self._group.number_of(viewer.table),
            table.ledger.round,
            self._group.plan.timer,
            len(table.empty_seats),
            table.match.state.over and moment.outcome.is_final,
        )

    def _leave_class(self) -> None:
        self._viewer.page.clock.start(partial(Roster(self._group).leave, self._viewer.visitor))

    def _add_bots(self) -> None:
        """Fills the table with bots, whose seats go to classmates who come later."""
        if self._viewer.seat is not None:
            seating = self._viewer.seating
            self._viewer.submit(seating.unless_paused(seating.fill))


def pupil_strips(group: SchoolClass, guest: Guest[InAClass]) -> list[StripMaker]:
    return [partial(PupilStrip, group, guest), partial(TurnBanner, guest, None)]
