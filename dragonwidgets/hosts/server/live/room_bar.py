"""The bar above a room's board: who is there, the score, the reactions and the banner."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.hosts.server.live.company import sitters
from dragonwidgets.hosts.server.live.lobby import Lobby
from dragonwidgets.hosts.server.live.room_banner import RoomBanner
from dragonwidgets.hosts.virtual.banner import Earlier
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import grey_out, set_class
from dragonwidgets.table.seatings.reactions import EMOJI
from dragonwidgets.table.seatings.room import Room
from dragonwidgets.words import _, _c, _n, local

_MUTED = "no_reactions"  # what the browser remembers it by
# Translators: these hide and show the friends' emoji.
_MUTE, _UNMUTE = _c("reactions", "Mute"), _c("reactions", "Unmute")


class RoomBar(Strip):
    """It holds the banner, so that the board keeps its size as that comes and goes."""

    folds = False

    def __init__(
        self,
        viewer: Guest[Room],
        earlier: Earlier | None,
        lobby: Callable[[Presenter], Lobby],
        presenter: Presenter,
    ) -> None:
        super().__init__(presenter)
        self._viewer, scope, button = viewer, self.scope, self._button
        open_lobby = lobby(presenter).open
        self._banner = RoomBanner(viewer, earlier, open_lobby, presenter)
        self._company = scope.html("dw-company")
        self._emoji = [button("dw-emoji", each, partial(self._react, each)) for each in EMOJI]
        for each, meaning in zip(self._emoji, EMOJI.values(), strict=True):
            each.tooltip = local(meaning)
        self._mute = button("dw-mute-reactions", _MUTE, self._toggle_mute)
        self._tray = scope.box("dw-tray dw-hidden", [*self._emoji, self._mute])
        self._opener = button("dw-react", _("React"), self._toggle_tray)
        invite = button("dw-invite", _("Seats and invite"), open_lobby)
        parts = [self._company, self._banner.widget, invite, self._tray, self._opener]
        self._assemble("dw-room-bar", Path(__file__).with_name("room_bar.css"), parts)
        self._muted = self._choosing = False
        # As at the board's last rest: a reaction during a move must not give its result away.
        self._chips: list[tuple[Markup, str]] = []
        self._written: object = None
        self._on_reaction = partial(presenter.attempt, self._write)
        viewer.seating.reactions.listeners.append(self._on_reaction)

    def update(self, moment: Moment) -> None:
        self._banner.update(moment)
        seats = enumerate(sitters(self._viewer, moment))
        self._chips = [(sitter, moment.tint(seat)) for seat, sitter in seats]
        self._write()

    def receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        if sent.get("action") == "recall" and sent.get(_MUTED) is True:
            self._muted = True
            self._write()

    def send_changes(self) -> None:
        super().send_changes()
        self._banner.send_changes()

    def close(self) -> None:
        self._viewer.seating.reactions.listeners.remove(self._on_reaction)
        super().close()
        self._banner.close()

    def _write(self) -> None:
        viewer, room = self._viewer, self._viewer.seating
        reactions = {
            seat: emoji
            for seat, who in room.ledger.holders.items()
            if (emoji := room.reactions.of(who)) and (who == viewer.visitor or not self._muted)
        }
        watching, seat = len(room.onlookers), viewer.seat
        # Most moves change none of this.
        shown = (self._chips, reactions, watching, seat, self._muted, self._choosing)
        if shown == self._written:
            return
        self._written = shown
        chips = (_chip(*chip, reactions.get(at)) for at, chip in enumerate(self._chips))
        onlookers = _n("{count} watching", "{count} watching", watching)
        audience = tag("li", tag("small", onlookers)) if watching else None
        self._company.value = tag("ul", *chips, audience)
        for each in self._emoji:
            set_class(each, "dw-hidden", seat is None)
        self._mute.description = local(_UNMUTE if self._muted else _MUTE)
        set_class(self._opener, "dw-muted", self._muted)
        set_class(self._opener, "dw-on", self._choosing)
        set_class(self._tray, "dw-hidden", not self._choosing)
        grey_out(self._opener, _("One reaction at a time.") if seat in reactions else None)

    def _react(self, emoji: str) -> None:
        self._choosing = False
        self._viewer.seating.react(self._viewer.visitor, emoji)
        self._write()

    def _toggle_tray(self) -> None:
        self._choosing = not self._choosing
        self._write()

    def _toggle_mute(self) -> None:
        if self._choosing:  # else it is a doubled click
            self._muted, self._choosing = not self._muted, False
            self.presenter.view.stage.remember(_MUTED, self._muted)
            self._write()


def _chip(sitter: Markup, tint: str, emoji: str | None) -> Markup:
    if emoji is None:
        return tag("li.dw-chip", sitter, style=tint)
    reaction = tag("span.dw-reaction", emoji, role="img", aria_label=EMOJI[emoji])
    return tag("li.dw-chip.dw-reacting", sitter, reaction, style=tint)


def room_strips(
    guest: Guest[Room], invitation: Markup, earlier: Earlier | None
) -> list[StripMaker]:
    lobby = cache(partial(Lobby, guest, invitation))  # so that the bar opens that very one
    return [lobby, partial(RoomBar, guest, earlier, lobby)]
