"""A puzzle's question, and then its answer."""

from collections.abc import Callable
from pathlib import Path

from dragonwidgets.boards.common.moment import Moment, Pointer
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips import coach_words
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.coach.advice import Advice
from dragonwidgets.engine.state import Move
from dragonwidgets.markup import join, tag
from dragonwidgets.scene.scope import grey_out, set_class
from dragonwidgets.words import (
    _,
)


class PuzzleStrip(Strip):
    folds = False

    def __init__(
        self,
        advice: Advice,
        answer: Callable[[], Move | None],
        start_again: Callable[[], None],
        presenter: Presenter,
    ) -> None:
        super().__init__(presenter)
        self._advice, self._answer = advice, answer
        self._words, self._rows = self.scope.html("dw-question"), self.scope.html("dw-answers")
        self._again = self._button(
            "dw-another-try dw-on",
            _("Try again"),
            lambda: None if presenter.settings.disabled else start_again(),
        )
        parts = [self._words, self._again, self._rows]
        self._assemble("dw-asking", Path(__file__).with_name("puzzle.css"), parts)

    def update(self, moment: Moment) -> None:
        state, played = moment.state, self._answer()
        pointers: tuple[Pointer, ...] = ()
        if played is None:
            who = tag("b.dw-chip", moment.name(state.turn), style=moment.tint(state.turn))
            question = _(
                "{name} rolled {die}. Tap the best token to move.", name=who, die=state.die
            )
            words, rows = join(question), join()
        else:
            words, rows, pointers = coach_words.marked(self._advice, played, moment)
        self._words.value, self._rows.value = tag("p", words, role="status"), rows
        set_class(self._again, "dw-hidden", played is None)
        grey_out(self._again, moment.why_disabled)
        if pointers != moment.pointers:
            self.presenter.review(None, pointers)
