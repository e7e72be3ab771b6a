"""A room's strip, which shows who is there, and its panel, with the seats and the invitation."""

from functools import partial
from pathlib import Path

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.seatings.room import Room


class Lobby(Strip):
    def __init__(self, viewer: Guest[Room], invitation: Markup, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._viewer, room, scope = viewer, viewer.seating, self.scope
        seats = range(len(room.ledger.first_sides))
        button = self._button
        self._name = scope.make(
            ipywidgets.Text, "dw-your-name", placeholder="Your name", continuous_update=False
        )
        self._name.observe(lambda _: presenter.attempt(self._rename), "value")
        self._labels = [scope.html("dw-sitter") for _ in seats]
        # A button has one meaning for good, so that a doubled or late click cannot mean another.
        self._offers = [
            [
                button("dw-sit dw-on", "Take seat", partial(self._sit, seat)),
                button("dw-leave", "Leave", partial(viewer.ask, room.free, seat)),
                button("dw-to-bot", "Seat a bot", partial(viewer.ask, room.seat_bots, [seat])),
                button("dw-from-bot", "Free seat", partial(viewer.ask, room.free, seat)),
            ]
            for seat in seats
        ]
        self._rows = [scope.box("dw-seat", [self._labels[s], *self._offers[s]]) for s in seats]
        self._rematch = button("dw-rematch", "Rematch", self._start_again)
        self._reopen = button("dw-reopen", "Rematch, all seats", self._reopen_seats)
        self._done = button("dw-done", "Play", partial(self._show_panel, False))
        card = [
            scope.html("dw-lobby-title", tag("h2", "Play with friends")),
            scope.html("dw-invitation", invitation),
            scope.box("dw-seats", [self._name, *self._rows]),
            scope.box("dw-lobby-buttons", [self._rematch, self._reopen, self._done]),
        ]
        self._panel = scope.box("dw-lobby dw-hidden", [scope.box("dw-lobby-card", card)])
        self._company = scope.html("dw-company")
        opener = button("dw-open-lobby", "Seats and invite", partial(self._show_panel, True))
        self._assemble(
            "dw-room", Path(__file__).with_name("lobby.css"), [self._company, opener, self._panel]
        )
        self._written: object = None
        presenter.attempt(self._welcome)

    def update(self, moment: Moment) -> None:
        viewer, room, chips = self._viewer, self._viewer.seating, []
        standings = [self._standing(seat) for seat in range(len(moment.names))]
        watching = len(room.onlookers)
        set_class(self._rematch, "dw-hidden", not (viewer.in_charge and moment.last))
        set_class(self._reopen, "dw-hidden", not (viewer.in_charge and room.has_closed_seats))
        # Most moves change none of this.
        shown = (standings, watching, moment.names, moment.marks, viewer.in_charge)
        if shown == self._written:
            return
        self._written = shown
        for seat, standing in enumerate(standings):
            sitter = (moment.name(seat), " ", tag("small", standing))
            self._labels[seat].value = tag("p.dw-chip", *sitter, style=moment.tint(seat))
            chips.append(tag("li.dw-chip", *sitter, style=moment.tint(seat)))
            offered = [
                viewer.seat is None and standing == "free",
                standing == "you",
                viewer.in_charge and standing in ("free", "away"),
                viewer.in_charge and standing == "bot",
            ]
            for offer, on in zip(self._offers[seat], offered, strict=True):
                set_class(offer, "dw-hidden", not on)
        for seat, row in enumerate(self._rows):
            set_class(row, "dw-hidden", seat >= len(standings))
        audience = tag("li", tag("small", f"{watching} watching")) if watching else None
        self._company.value = tag("ul", *chips, audience)
        self._done.description = "Watch" if viewer.seat is None else "Play"
        set_class(self._done, "dw-on", viewer.seat is not None or "free" not in standings)

    def _standing(self, seat: int) -> str:
        viewer = self._viewer
        if not viewer.match.seats[seat].is_human:
            return "bot"
        if absence := viewer.seating.absence(viewer.visitor, seat):
            return "free" if absence == "empty" else "away"
        return "you" if viewer.plays(seat) else "here"

    def _welcome(self) -> None:
        viewer, room = self._viewer, self._viewer.seating
        stranger = viewer.seat is None and viewer.visitor not in room.returned.values()
        inviting = viewer.in_charge and not room.match.history
        self._show_panel((stranger or inviting) and bool(room.empty_seats))

    def _show_panel(self, shown: bool) -> None:
        set_class(self._panel, "dw-hidden", not shown)

    def _sit(self, seat: int) -> None:
        self._viewer.ask(self._viewer.seating.sit, seat, self._name.value)
        self._show_panel(False)

    def _rename(self) -> None:
        if (seat := self._viewer.seat) is not None:
            self._viewer.ask(self._viewer.seating.sit, seat, self._name.value)

    def _start_again(self) -> None:
        self._viewer.start_again()
        self._show_panel(False)

    def _reopen_seats(self) -> None:
        self._viewer.ask_first(partial(self._viewer.seating.reopen_seats, self._viewer.visitor))
        self._show_panel(False)
