"""Keeps a served board in step with the store, and says when its moves are not being saved."""

from dragonwidgets.app.live.room import Room
from dragonwidgets.app.store.stored_match import StoredMatch
from dragonwidgets.boards.common.clock import Timer
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import tag
from dragonwidgets.scene.scope import set_class

_ROOM_SECONDS = 0.1
_ALONE_SECONDS = 1.0


class StoreSync(Strip):
    folds = False

    def __init__(self, presenter: Presenter, trouble: str | None) -> None:
        """`trouble` is why the match never got into the store, if it did not."""
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-note dw-unsaved dw-hidden")
        self._trouble = trouble
        self._timer = Timer(presenter.clock)
        self._in_room = isinstance(presenter.match, Room)
        self._poll()
        match = presenter.match
        # The last kernel may have stopped between a roll and its move.
        cut_off = presenter.view.moves_alone and match.state.die and len(match.legal_moves()) < 2
        if cut_off and presenter.listening:
            presenter.attempt(match.move)

    def update(self, moment: Moment) -> None:
        match = self.presenter.match
        trouble = match.trouble if isinstance(match, StoredMatch) else self._trouble
        text = f" ({trouble}). You can play on, but a reload would lose your moves."
        note = tag("p", tag("b", "This match is not being saved"), text, role="alert")
        self.widget.value = note if trouble else ""
        set_class(self.widget, "dw-hidden", not trouble)

    def close(self) -> None:
        self._timer.cancel()
        super().close()

    def _poll(self) -> None:
        match = self.presenter.match
        if isinstance(match, StoredMatch):
            self._timer.set(_ROOM_SECONDS if self._in_room else _ALONE_SECONDS, self._poll)
            self.presenter.attempt(match.poll)
