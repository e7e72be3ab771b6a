"""`dw.Puzzle`: a position that takes one move, and then says what every move was worth."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import ipywidgets
import traitlets

from dragonwidgets.boards.common.traits import Checked, TraitRefusedError
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.puzzle import PuzzleStrip
from dragonwidgets.boards.views import view_for
from dragonwidgets.chances.evaluator import Evaluator
from dragonwidgets.coach.advice import advise
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.engine.state import Move, State, checked, legal_moves
from dragonwidgets.hosts.notebook.boards import NotebookBoard, for_people
from dragonwidgets.hosts.notebook.host import NotebookPage
from dragonwidgets.match.match import Match
from dragonwidgets.table.changes import Action


class _Solver(Viewer):
    """Notes the move that is chosen, and does not play it."""

    def __init__(self, match: Match, puzzle: "Puzzle") -> None:
        page = NotebookPage()
        super().__init__(page.table_for(match), page)
        self._puzzle = puzzle

    @property
    def in_charge(self) -> bool:
        return False

    def plays(self, seat: int) -> bool:
        return self._puzzle.value is None

    def play(self, action: Action) -> None:
        action(draft := self.match.copy())
        if draft.history:
            self._puzzle.value = draft.history[0].move


def _check_answer(puzzle: "Puzzle", _name: str, move: Any) -> Move | None:
    moves = puzzle.match.legal_moves()
    if move is not None and not (isinstance(move, tuple) and move in moves):
        raise OptionError(f"value must be None or one of state.legal_moves(), not {quote(move)}.")
    return None if move is None else moves[moves.index(move)]


class Puzzle(NotebookBoard):
    """A position with a roll waiting. It takes one move, and then shows every move's chance.

    `by` is the Evaluator to ask, as for `advise`. Besides a board's traits, it has:

    value  the Move that was chosen, or None while it waits for one
    loss   what that move gives away against the best, as a win chance from 0 to 1; or None

    Raises OptionError if the position has no choice of moves.
    """

    value = Checked(None, _check_answer)
    loss = traitlets.Float(None, allow_none=True, read_only=True)

    def __init__(
        self,
        state: State,
        *,
        by: Evaluator | None = None,
        names: Iterable[str | None] | None = None,
        layout: dict[str, str] | ipywidgets.Layout | None = None,
        disabled: bool = False,
        language: str = "en",
    ) -> None:
        state = checked(state)
        if len(legal_moves(state)) < 2 or state.winner is not None:
            raise OptionError(
                f"A puzzle needs a roll with a choice of moves, and no winner yet: {state!r}."
            )
        match = for_people(state, names)
        self._advice = advise(state, by=by)
        self._view_type = view_for(state.rules)
        again: Callable[[], None] = partial(setattr, self, "value", None)
        strip = partial(PuzzleStrip, self._advice, lambda: self.value, again)
        options = {"hud": False, "layout": layout, "disabled": disabled, "language": language}
        super().__init__(_Solver(match, self), options, [strip])
        self.add_class("dw-puzzle")

    def __repr__(self) -> str:
        return f"<Puzzle on {self.state!r}>"

    @traitlets.validate("match", "toolbar", "odds", "coach", "hud")
    def _stay_a_puzzle(self, proposal: Any) -> object:
        name, value = proposal["trait"].name, proposal["value"]
        if self._viewer and value is not getattr(self, name):
            raise TraitRefusedError(f"A puzzle's {name} cannot change. Make another dw.Puzzle.")
        return value

    @traitlets.observe("value")
    def _mark(self, _change: object) -> None:
        chances = {move.start: chance for move, chance in self._advice}
        loss = self.value and max(chances.values()) - chances[self.value.start]
        self.set_trait("loss", loss)
        if self._presenter:
            self._presenter.attempt(self._presenter.redraw)
