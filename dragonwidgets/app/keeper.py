"""Keeps a served board in step with the store, and says when its moves are not being saved."""

from dragonwidgets.app.stored_match import StoredMatch
from dragonwidgets.boards.clock import Timer
from dragonwidgets.boards.host import Host
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import tag
from dragonwidgets.scene.kit import set_class

_ROOM_SECONDS = 0.1
_ALONE_SECONDS = 1.0


class Keeper(Strip):
    def __init__(self, host: Host, trouble: str | None) -> None:
        """`trouble` is why the match never got into the store, if it did not."""
        super().__init__(host)
        self.widget = self.kit.html("dw-strip dw-note dw-unsaved dw-hidden")
        self._trouble = trouble
        self._timer = Timer(host.clock)
        self._poll()

    def update(self, moment: Moment) -> None:
        match = self.host.match
        trouble = match.trouble if isinstance(match, StoredMatch) else self._trouble
        text = f" ({trouble}). You can play on, but a reload would lose your moves."
        note = tag("p", tag("b", "This match is not being saved"), text, role="alert")
        self.widget.value = note if trouble else ""
        set_class(self.widget, "dw-hidden", not trouble)

    def close(self) -> None:
        self._timer.cancel()
        super().close()

    def _poll(self) -> None:
        match = self.host.match
        if isinstance(match, StoredMatch):
            self._timer.set(_ROOM_SECONDS if match._is_shared else _ALONE_SECONDS, self._poll)
            self.host.attempt(match.poll)
