"""A line over the top of a served board: news, or a question that one tap answers."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ipywidgets

from dragonwidgets.app.live.notes import address_of
from dragonwidgets.app.live.viewers import RoomViewer
from dragonwidgets.app.store.database import Kept
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class

_CSS = Path(__file__).with_name("banner.css")


class _Banner(Strip):
    folds = False

    def _lay_out(self, parts: Sequence[ipywidgets.Widget]) -> None:
        self.widget = self.scope.box("dw-banner dw-hidden", [self.scope.style(_CSS), *parts])


class ResumeBanner(_Banner):
    """Somebody who comes by the same link again may have meant to go on with their match."""

    def __init__(self, base_url: str, earlier: Kept, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._dismissed = False
        words = tag("p", "You have an unfinished match: ", tag("bdi", earlier.summary))
        link = tag("a.dw-button.dw-tool.dw-on", "Resume it", href=base_url + address_of(earlier))
        self._lay_out(
            [
                self.scope.html("dw-words", words),
                self.scope.html("dw-resume", link),
                self._button("dw-stay", "No, thanks", self._dismiss),
            ]
        )

    def update(self, moment: Moment) -> None:
        self._dismissed |= moment.last is not None
        set_class(self.widget, "dw-hidden", self._dismissed)

    def _dismiss(self) -> None:
        self._dismissed = True
        self.update(self.presenter.moment())


class RoomBanner(_Banner):
    def __init__(self, viewer: RoomViewer, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._viewer, room, ask = viewer, viewer.table, viewer.ask
        self._news_of: tuple[str, int] | None = None
        self._words = self.scope.html("dw-words")
        # A button has one meaning for good, so that a doubled or late click cannot mean another.
        buttons: dict[str, tuple[str, Callable[[], None]]] = {
            "confirm": ("Start again", partial(viewer.answer, True)),
            "decline": ("Keep playing", partial(viewer.answer, False)),
            "take-back": ("Take it back", partial(ask, room.give_back, viewer.visitor)),
            "give-back": ("Give it back", self._give_back),
            "close-seats": ("Play without", partial(ask, room.close_empty_seats)),
            "add-bots": ("Add bots", lambda: ask(room.seat_bots, room.empty_seats)),
            "stand-in": ("Seat a bot", lambda: ask(room.seat_bots, [room.match.state.turn])),
            "noted": ("OK", self._forget_news),
        }
        self._buttons = {
            name: self._button(f"dw-{name}{'' if name in ('decline', 'noted') else ' dw-on'}", *it)
            for name, it in buttons.items()
        }
        self._lay_out([self._words, *self._buttons.values()])

    def update(self, moment: Moment) -> None:
        self._age_news()
        words, offered = self._most_pressing(moment)
        self._words.value = tag("p", words, role="status") if words else ""
        for name, button in self._buttons.items():
            set_class(button, "dw-hidden", name not in offered)
        set_class(self.widget, "dw-hidden", not words)

    def _most_pressing(self, moment: Moment) -> tuple[Markup | str | None, Sequence[str]]:
        viewer, room, turn = self._viewer, self._viewer.table, moment.state.turn
        if viewer.asking and viewer.in_charge:
            return "This ends the match for everybody.", ["confirm", "decline"]
        if viewer.visitor in room.returned.values():
            return "A bot took your seat while you were away.", ["take-back"]
        if viewer.news:
            return viewer.news, ["noted"]
        if not viewer.in_charge or moment.decided:
            return None, []
        if room.returned:
            name = moment.name(min(room.returned))
            return join(name, " is back, and a bot has their seat."), ["give-back"]
        empty = room.empty_seats
        if empty and (turn in empty or not room.match.history):
            words = "One seat is empty." if len(empty) == 1 else f"{len(empty)} seats are empty."
            enough = len(room.match.seats) - len(empty) > 1
            return words, ["close-seats", "add-bots"] if enough else ["add-bots"]
        if room.is_away(turn):
            return join(moment.name(turn), " is away."), ["stand-in"]
        return None, []

    def _age_news(self) -> None:
        """News goes by itself when play has moved on."""
        news, steps = self._viewer.news, len(self._viewer.match.history)
        if news is None:
            self._news_of = None
        elif self._news_of is None or self._news_of[0] != news:
            self._news_of = (news, steps)
        elif steps - self._news_of[1] > 2 * len(self._viewer.match.seats):
            self._viewer.news = self._news_of = None

    def _forget_news(self) -> None:
        self._viewer.news = None
        self.update(self.presenter.moment())

    def _give_back(self) -> None:
        room = self._viewer.table
        if room.returned:
            self._viewer.ask(room.give_back, room.returned[min(room.returned)])
