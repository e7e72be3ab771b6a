"""The one line above a served board: news, or a question that one tap answers."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.scene.scope import set_class
from dragonwidgets.words import _


class Prompt(NamedTuple):
    words: Markup | str
    buttons: Sequence[str] = ()


class Earlier(NamedTuple):
    """An unfinished match, which somebody who comes by the same link may have meant."""

    words: str
    address: str


class Banner(Strip):
    """Shows only the most pressing of its prompts, so none can cover another."""

    folds = False

    def __init__(self, earlier: Earlier | None, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._earlier, self._words = earlier, self.scope.html("dw-words")
        self._buttons: dict[str, ipywidgets.Widget] = {}
        if earlier:
            link = tag("a.dw-button.dw-tool.dw-on", _("Resume it"), href=earlier.address)
            self._buttons["resume"] = self.scope.html("dw-resume dw-hidden", link)
            self._offer("stay", _("No, thanks"), self._forget_earlier, gold=False)
        self._add_buttons()
        style = self.scope.style(Path(__file__).with_name("banner.css"))
        parts = [style, self._words, *self._buttons.values()]
        self.widget = self.scope.box("dw-banner dw-hidden", parts)
        self._shown = Prompt("")

    def update(self, moment: Moment) -> None:
        if moment.last is not None and moment.mine[moment.last.before.turn]:
            self._earlier = None
        if (prompt := next(self._prompts(moment), Prompt(""))) != self._shown:
            self._shown = words, offered = prompt
            self._words.value = tag("p", words, role="status") if words else ""
            for name, button in self._buttons.items():
                set_class(button, "dw-hidden", name not in offered)
            set_class(self.widget, "dw-hidden", not words)

    def _add_buttons(self) -> None:
        """Adds its own buttons. Each has one meaning, so that a late tap cannot mean another."""

    def _offer(self, name: str, text: str, action: Callable[[], None], gold: bool = True) -> None:
        self._buttons[name] = self._button(f"dw-{name} dw-hidden{' dw-on' * gold}", text, action)

    def _prompts(self, moment: Moment) -> Iterator[Prompt]:
        """Gives what there is to say, the most pressing first."""
        if self._earlier:
            words = join(
                _("You have an unfinished match: {match}", match=tag("bdi", self._earlier.words))
            )
            yield Prompt(words, ["resume", "stay"])

    def _forget_earlier(self) -> None:
        self._earlier = None
        self.update(self.presenter.moment())
