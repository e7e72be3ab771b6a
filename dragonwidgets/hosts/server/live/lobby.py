"""A room's panel, with the seats and the invitation, and the strip that opens it."""

from functools import partial
from pathlib import Path

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.hosts.server.live.company import sitters, standings
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.changes import Errand
from dragonwidgets.table.seatings.room import Room
from dragonwidgets.words import _, _c, local

_PLAY, _WATCH = _c("start a game", "Play"), _("Watch")


class Lobby(Strip):
    def __init__(self, viewer: Guest[Room], invitation: Markup, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._viewer, room, scope = viewer, viewer.seating, self.scope
        seats = range(len(room.ledger.first_sides))
        button = self._button
        self._name = scope.make(
            ipywidgets.Text,
            "dw-your-name",
            placeholder=local(_("Your name")),
            continuous_update=False,
        )
        self._name.observe(lambda change: presenter.attempt(self._rename), "value")
        self._refusal = scope.html("dw-refusal")
        self._asker = Errand(self._refuse, viewer.visitor)
        self._labels = [scope.html("dw-sitter") for seat in seats]
        # A button has one meaning for good, so that a doubled or late click cannot mean another.
        self._offers = [
            [
                button("dw-sit dw-on", _("Take seat"), partial(self._sit, seat)),
                button(
                    "dw-leave", _c("give up a seat", "Leave"), partial(viewer.ask, room.free, seat)
                ),
                button("dw-to-bot", _("Seat a bot"), partial(viewer.ask, room.seat_a_bot, seat)),
                button(
                    "dw-from-bot",
                    _c("button that sends a bot away", "Free seat"),
                    partial(viewer.ask, room.free, seat),
                ),
            ]
            for seat in seats
        ]
        self._rows = [scope.box("dw-seat", [self._labels[s], *self._offers[s]]) for s in seats]
        self._rematch = button("dw-rematch", _("Rematch"), self._start_again)
        self._reopen = button("dw-reopen", _("Rematch, all seats"), self._reopen_seats)
        self._done = button("dw-done", _PLAY, partial(self._show_panel, False))
        card = [
            scope.html("dw-lobby-title", tag("h2", _("Play with friends"))),
            scope.html("dw-invitation", invitation),
            scope.box("dw-seats", [self._name, self._refusal, *self._rows]),
            scope.box("dw-lobby-buttons", [self._rematch, self._reopen, self._done]),
        ]
        self._panel = scope.box("dw-lobby dw-hidden", [scope.box("dw-lobby-card", card)])
        opener = button("dw-open-lobby", _("Seats and invite"), self.open)
        self._assemble("dw-room", Path(__file__).with_name("lobby.css"), [opener, self._panel])
        self._seat = viewer.seat
        self._written: object = None
        presenter.attempt(self._welcome)

    def open(self) -> None:
        self._refusal.value = ""
        self._show_panel(True)

    def update(self, moment: Moment) -> None:
        viewer, room = self._viewer, self._viewer.seating
        set_class(self._rematch, "dw-hidden", not (viewer.may_start_again and moment.last))
        set_class(self._reopen, "dw-hidden", not (viewer.in_charge and room.has_closed_seats))
        if self._seat is None and viewer.seat is not None:
            self._show_panel(False)
        self._seat, seats, labels = viewer.seat, standings(viewer), sitters(viewer, moment)
        # Most moves change none of this.
        if (shown := (labels, viewer.in_charge)) == self._written:
            return
        self._written = shown
        for seat, (sitter, standing) in enumerate(zip(labels, seats, strict=False)):
            self._labels[seat].value = tag("p.dw-chip", sitter, style=moment.tint(seat))
            offered = [
                viewer.seat is None and standing == "empty",
                standing == "own",
                viewer.in_charge and standing in ("empty", "away"),
                viewer.in_charge and standing == "bot",
            ]
            for offer, on in zip(self._offers[seat], offered, strict=True):
                set_class(offer, "dw-hidden", not on)
        for seat, row in enumerate(self._rows):
            set_class(row, "dw-hidden", seat >= len(labels))
        joining = viewer.seat is None and "empty" in seats
        self._done.description = local(_WATCH if viewer.seat is None else _PLAY)
        set_class(self._done, "dw-on", not joining)
        set_class(self._panel, "dw-joining", joining and not viewer.in_charge)

    def _welcome(self) -> None:
        viewer, room = self._viewer, self._viewer.seating
        stranger = viewer.seat is None and viewer.visitor not in room.returned.values()
        inviting = viewer.in_charge and not room.match.history
        self._show_panel((stranger or inviting) and bool(room.empty_seats))

    def _show_panel(self, shown: bool) -> None:
        set_class(self._panel, "dw-hidden", not shown)

    def _sit(self, seat: int) -> None:
        """Asks for a seat. The panel stays open until that is given, to show a refusal."""
        viewer, self._refusal.value = self._viewer, ""
        sit = partial(viewer.seating.sit, viewer.visitor, seat, self._name.value)
        viewer.table.submit(sit, self._asker)

    def _rename(self) -> None:
        if (seat := self._viewer.seat) is not None:
            self._sit(seat)

    def _refuse(self, reason: str) -> None:
        def show() -> None:
            self._refusal.value = tag("p", reason, role="alert")
            self._show_panel(True)  # a new name is sent as Play closes the panel

        self.presenter.attempt(show)

    def _start_again(self) -> None:
        self._viewer.start_again()
        self._show_panel(False)

    def _reopen_seats(self) -> None:
        self._viewer.ask_first(partial(self._viewer.seating.reopen_seats, self._viewer.visitor))
        self._show_panel(False)
