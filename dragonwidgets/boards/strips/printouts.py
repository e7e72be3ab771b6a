"""What the user's own code prints on a board, and the lines at which it fails."""

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import join, tag
from dragonwidgets.players.asking import users_lines
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.alerts import in_words
from dragonwidgets.words import _


class _Printout(Strip):
    kind: str

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self.widget = self.scope.html(f"dw-strip dw-printout {self.kind} dw-hidden")

    def _write(self, title: str, output: str) -> None:
        # A lone surrogate could not be sent.
        text = tag("samp", output.rstrip("\n").encode(errors="replace").decode())
        lines = tag("div.dw-lines.tex2jax_ignore.mathjax_ignore", text, tabindex=0, dir="ltr")
        self.widget.value = join(tag("b", title), lines)
        set_class(self.widget, "dw-hidden", False)


class BotOutput(_Printout):
    kind = "dw-bot-output"

    def update(self, moment: Moment) -> None:
        if output := self.presenter.table.turns.own_bots.output:
            self._write(_("Bot output"), output)


class ObserverFault(_Printout):
    kind, folds = "dw-fault", False

    def show(self, trait: str, error: Exception) -> None:
        lines = [in_words(error), *(f"  {line}" for line in users_lines(error)[-3:])]
        self._write(f"An observer of {trait} failed", "\n".join(lines))
