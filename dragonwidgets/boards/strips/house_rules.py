"""A line that states the house rules, when there are any."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.state import Rules
from dragonwidgets.markup import tag
from dragonwidgets.rulebook.wording import changes_in_words
from dragonwidgets.scene.scope import set_class
from dragonwidgets.words import _, _c, in_a_row

_SEMICOLON = _c("between phrases", "; ")


class HouseRulesStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-note dw-house-rules dw-hidden")
        self._stated: Rules | None = None

    def update(self, moment: Moment) -> None:
        if moment.state.rules is self._stated:
            return
        self._stated = moment.state.rules
        phrases = changes_in_words(self._stated)
        rules = _("{sentence}.", sentence=in_a_row(*phrases, between=_SEMICOLON))
        line = tag("p", tag("b", _("House rules:")), " ", rules)
        self.widget.value = line if phrases else ""
        set_class(self.widget, "dw-hidden", not phrases)
