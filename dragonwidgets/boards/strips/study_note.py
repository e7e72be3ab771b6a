"""A line that says when the expert or the coach is not ready yet."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import tag
from dragonwidgets.scene.scope import set_class


class StudyNote(Strip):
    folds = False

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-note dw-studying dw-hidden")

    def update(self, moment: Moment) -> None:
        note = self.presenter.table.turns.coaching.note
        self.widget.value = tag("p", note) if note else ""
        set_class(self.widget, "dw-hidden", not note)
