"""A room's strip, which shows who is there, and its panel, with the seats and the invitation."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets
import segno

from dragonwidgets.app.live.room import Room
from dragonwidgets.boards.common.clock import Timer
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class

_PRESENCE_SECONDS = 1.0


def _invitation(link: str, reaches_others: bool) -> Markup:
    code = segno.make(link, error="l").svg_data_uri(border=3, light="#fff", omitsize=True)
    advice = "Friends scan this code, or open the link."
    if not reaches_others:
        advice = "This link works only on this computer. For others, serve with --host 0.0.0.0."
    return join(
        tag("img", src=code, alt="The invitation as a QR code"),
        tag("p", advice),
        tag("input.dw-link", value=link, readonly="", aria_label="Invitation link"),
        tag("button.dw-button.dw-tool.dw-copy", "Copy link", type="button"),
    )


class Lobby(Strip):
    def __init__(self, presenter: Presenter, room: Room, link: str, reaches_others: bool) -> None:
        super().__init__(presenter)
        self._room, self._timer, scope = room, Timer(presenter.clock), self.scope
        seats = range(room.rules.players)

        def button(classes: str, text: str, action: Callable[[], None]) -> ipywidgets.Button:
            return scope.button(f"dw-tool {classes}", text, partial(presenter.attempt, action))

        self._name = scope.make(
            ipywidgets.Text, "dw-your-name", placeholder="Your name", continuous_update=False
        )
        self._name.observe(lambda _: presenter.attempt(self._rename), "value")
        self._labels = [scope.html("dw-sitter") for _ in seats]
        # A button has one meaning for good, so that a doubled or late click cannot mean another.
        self._offers = [
            [
                button("dw-sit dw-on", "Take seat", partial(self._sit, seat)),
                button("dw-leave", "Leave", partial(room.free, seat)),
                button("dw-to-bot", "Seat a bot", partial(room.hand_to_bot, seat)),
                button("dw-from-bot", "Free seat", partial(room.free, seat)),
            ]
            for seat in seats
        ]
        rows = [scope.box("dw-seat", [self._labels[seat], *self._offers[seat]]) for seat in seats]
        self._rematch = button("dw-rematch", "Rematch", self._start_again)
        self._done = button("dw-done dw-on", "Play", partial(self._show_panel, False))
        card = [
            scope.html("dw-lobby-title", tag("h2", "Play with friends")),
            scope.html("dw-invitation", _invitation(link, reaches_others)),
            scope.box("dw-seats", [self._name, *rows]),
            scope.box("dw-lobby-buttons", [self._rematch, self._done]),
        ]
        self._panel = scope.box("dw-lobby", [scope.box("dw-lobby-card", card)])
        self._company = scope.html("dw-company")
        opener = button("dw-open-lobby", "Seats and invite", partial(self._show_panel, True))
        self._assemble(
            "dw-room", Path(__file__).with_name("lobby.css"), [self._company, opener, self._panel]
        )
        newcomer = room.my_seat is None or (room.is_host and not room.history)
        self._show_panel(newcomer and any(map(room.is_free, seats)))
        self._refresh()

    def update(self, moment: Moment) -> None:
        room, chips = self._room, []
        for seat, label in enumerate(self._labels):
            standing, human = self._standing(seat), room.seats[seat].is_human
            sitter = (moment.name(seat), " ", tag("small", standing))
            label.value = tag("p.dw-chip", *sitter, style=moment.tint(seat))
            chips.append(tag("li.dw-chip", *sitter, style=moment.tint(seat)))
            offered = [
                room.my_seat is None and room.is_free(seat),
                room.my_seat == seat,
                room.is_host and room.is_abandoned(seat),
                room.is_host and not human,
            ]
            for offer, shown in zip(self._offers[seat], offered, strict=True):
                set_class(offer, "dw-hidden", not shown)
        watching = len(room.present - set(room.holders.values()))
        audience = tag("li", tag("small", f"{watching} watching")) if watching else None
        self._company.value = tag("ul", *chips, audience)
        self._done.description = "Watch" if room.my_seat is None else "Play"
        set_class(self._rematch, "dw-hidden", not (room.is_host and room.history))

    def close(self) -> None:
        self._timer.cancel()
        super().close()

    def _standing(self, seat: int) -> str:
        room = self._room
        if not room.seats[seat].is_human:
            return "bot"
        if room.is_free(seat):
            return "free"
        return "you" if room.my_seat == seat else "away" if room.is_abandoned(seat) else "here"

    def _refresh(self) -> None:
        self._timer.set(_PRESENCE_SECONDS, self._refresh)
        self.update(self.presenter.moment())

    def _show_panel(self, shown: bool) -> None:
        set_class(self._panel, "dw-hidden", not shown)

    def _sit(self, seat: int) -> None:
        self._room.sit(seat, self._name.value)
        self._show_panel(False)

    def _rename(self) -> None:
        if self._room.my_seat is not None:
            self._room.sit(self._room.my_seat, self._name.value)

    def _start_again(self) -> None:
        self._room.reset()
        self._show_panel(False)
