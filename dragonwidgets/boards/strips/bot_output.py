"""What the user's bots print, and the lines at which they fail."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import join, tag
from dragonwidgets.scene.scope import set_class


class BotOutput(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html("dw-strip dw-bot-output dw-hidden")
        self._written = ""

    def update(self, moment: Moment) -> None:
        if (output := self.presenter.table.own_bots.output) and output != self._written:
            self._written = output
            # A lone surrogate could not be sent.
            text = tag("samp", output.rstrip("\n").encode(errors="replace").decode())
            lines = tag("div.dw-lines.tex2jax_ignore.mathjax_ignore", text, tabindex=0)
            self.widget.value = join(tag("b", "Bot output"), lines)
            set_class(self.widget, "dw-hidden", False)
