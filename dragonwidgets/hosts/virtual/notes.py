"""The notes that a stored match can have below its board."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import Markup, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.words import _


def _unsaved(cause: str) -> Markup:
    # Translators: {cause} is such as "the disk is full".
    news = _("This match is not being saved ({cause}).", cause=cause)
    advice = _("You can play on, and it is saved as soon as that is possible.")
    return tag("p", tag("b", news), " ", advice, role="alert")


class UnsavedNote(Strip):
    folds = False

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._table = presenter.table
        self.widget = self.scope.html("dw-strip dw-note dw-unsaved dw-hidden")

    def update(self, moment: Moment) -> None:
        trouble = self._table.keeper and self._table.keeper.trouble
        self.widget.value = _unsaved(trouble) if trouble else ""
        set_class(self.widget, "dw-hidden", not trouble)


class MendedNote(Strip):
    """Says that the match has lost some of its play."""

    folds = False

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._table = presenter.table
        text = _("It goes on from what could be read.")
        note = tag(
            "p", tag("b", _("This match was damaged on the server.")), " ", text, role="alert"
        )
        self.widget = self.scope.html("dw-strip dw-note dw-mended", note)

    def update(self, moment: Moment) -> None:
        set_class(self.widget, "dw-hidden", not self._table.seating.ledger.mended)
