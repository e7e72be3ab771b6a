"""`dw.advise`: what each move is worth."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from dragonwidgets.chances.evaluator import Evaluator, outcomes
from dragonwidgets.coach.expert import evaluator_for
from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Move, State, checked
from dragonwidgets.report.display import Tabular, plot_chances
from dragonwidgets.rulebook.wording import move_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GRADES = ((0.08, "very bad"), (0.04, "bad"), (0.02, "doubtful"))


def grade(loss: float) -> str | None:
    return next((words for least, words in GRADES if loss >= least), None)


class Advice(Tabular, list[tuple[Move, float]]):
    """The result of `advise`: a list of (move, the mover's chance after it), best first.

    Tokens that stand together make one move, which is listed with the lowest of them.
    It shows itself as a table. `by` is the Evaluator behind it, and `exact` says whether the
    chances are true ones or estimates.
    """

    def __init__(self, state: State, by: Evaluator) -> None:
        self._state, self.by, self.exact = state, by, by.exact
        found = outcomes(by, [state])[0].items()
        super().__init__((move, float(chances[state.turn])) for move, chances in found if move)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """A bar for the chance after each move."""
        colour = sides_of(self._state.rules)[self._state.turn].colour
        bars = [
            (
                move_words(self._state.rules, move),
                chance,
                (chance, chance),
                colour if chance == self[0][1] else "#b5b5b5",
            )
            for move, chance in self
        ]
        caption = self._caption.replace(" (", "\n(")
        return plot_chances(ax, caption, bars, 1 / self._state.rules.players, "Chance to win")

    @property
    def _caption(self) -> str:
        state = self._state
        return f"{sides_of(state.rules)[state.turn].name} rolled {state.die} ({self.by.basis})"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def row(move: Move, chance: float) -> list[str]:
            loss = self[0][1] - chance
            words = move_words(self._state.rules, move)
            return [words, f"{chance:.2%}", f"{100 * loss:.2f}", grade(loss) or ""]

        return (
            self._caption,
            ["Move", "Chance to win", "Points lost", "Verdict"],
            (row(*r) for r in self),
        )

    def _notes(self) -> list[str]:
        return [] if self else ["There is no move, so the roll is passed."]


def advise(state: State, *, by: Evaluator | None = None) -> Advice:
    """Each distinct move for the waiting roll, with the mover's chance to win after it.

    `by` is the Evaluator to ask. Without it, that is the expert, which for a new game takes
    some seconds to prepare.

    Returns Advice: a list of (move, chance), best first, with `exact`, `by` and `plot()`.
    Raises IllegalActionError if no roll is waiting or somebody has won, and OptionError if `by`
    knows another game.
    """
    state = checked(state)
    if state.winner is not None:
        raise IllegalActionError(f"Seat {state.winner} has won, so no move changes the chances.")
    if state.die is None:
        raise IllegalActionError(
            "No roll is waiting. Call match.roll() first, or advise on state.rolled(die)."
        )
    return Advice(state, evaluator_for(state.rules, by))
