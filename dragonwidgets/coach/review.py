"""`dw.review`: what was luck in a match, and what was a mistake."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dragonwidgets.chances.evaluator import Evaluator, Prospects, outcomes
from dragonwidgets.coach.advice import grade
from dragonwidgets.coach.expert import evaluator_for
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import Move, State
from dragonwidgets.match.match import Match
from dragonwidgets.report.display import Tabular, axes
from dragonwidgets.rulebook.wording import move_words
from dragonwidgets.slow import Slow, finish

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WORST_SHOWN = 3

_ROLLS_AT_ONCE = 32


class ReviewedRoll(NamedTuple):
    """One of `review.rolls`. Figures are win chances, from 0 to 1.

    luck    the roller's chance after the roll, if best played, less the chance before it
    loss    the chance after the best move, less that after the one played
    played  the move, or None for a pass, and for a last roll that still waits
    state   the position with this roll waiting
    number  counts the rolls from 1
    """

    seat: int
    luck: float
    loss: float
    played: Move | None
    best: Move | None
    state: State
    number: int

    @property
    def verdict(self) -> str | None:
        """From 2, 4 and 8 points lost: "doubtful", "bad" and "very bad"."""
        return grade(self.loss)


def _turns(match: Match) -> Iterator[tuple[State, Move | None]]:
    """Each roll up to the first win, with the move that was played."""
    for step in match.history:
        if not step.is_roll and step.before.winner is None:
            yield step.before, step.move
    if match.state.die is not None and match.state.winner is None:
        yield match.state, None


class Review(Tabular):
    """The result of `review`. It shows itself as a table.

    rolls     a row a roll, with `seat`, `luck`, `loss`, `played`, `best` and `verdict`
    luck      for each seat, the luck of all its rolls, as a win chance from 0 to 1
    loss      for each seat, what all its moves gave away
    luck_from_others, gifts    for each seat, what the others' rolls, and their mistakes, gave it.
              Its chance at the start, plus both kinds of luck and its gifts, less its loss, is
              its chance now.
    mistakes  the rolls that lost two points or more, the worst first
    chances   [n, seat]: the chances at the start, and after each roll has been played
    exact     whether the figures are true ones or estimates; `by` is their Evaluator
    """

    def __init__(self, match: Match, by: Evaluator, found: Sequence[Prospects]) -> None:
        self.by, self.exact = by, by.exact
        self._rules, self._names = match.rules, match.names
        start = match.history[0].before if match.history else match.state
        turns = list(_turns(match))
        chances, rolls = [np.array(by.chances(start))], []
        from_others, gifts = np.zeros((2, self._rules.players))
        for (state, played), after in zip(turns, found, strict=True):
            seat, best = state.turn, next(iter(after))
            by_start = {move.start: row for move, row in after.items() if move}
            reached = after[best] if played is None else by_start[played.start]
            luck, loss = after[best][seat] - chances[-1][seat], after[best][seat] - reached[seat]
            others = np.arange(len(reached)) != seat
            from_others += (after[best] - chances[-1]) * others
            gifts += (reached - after[best]) * others
            best = played if played and not loss else best
            rolls.append(
                ReviewedRoll(seat, float(luck), float(loss), played, best, state, len(chances))
            )
            chances.append(reached)
        self.rolls, self.chances = tuple(rolls), np.array(chances)
        seats = range(self._rules.players)
        self.luck = tuple(float(sum(r.luck for r in rolls if r.seat == seat)) for seat in seats)
        self.loss = tuple(float(sum(r.loss for r in rolls if r.seat == seat)) for seat in seats)
        self.luck_from_others, self.gifts = tuple(from_others.tolist()), tuple(gifts.tolist())
        self.mistakes = tuple(sorted((r for r in rolls if r.verdict), key=lambda r: -r.loss))

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each seat's chance over the match, with the worst mistakes marked."""
        from matplotlib.patheffects import withStroke
        from matplotlib.ticker import PercentFormatter

        plot, edge = axes(ax, 3.6), [withStroke(linewidth=2.6, foreground="#000000b0")]
        lines = [
            plot.plot(chances, color=side.colour, linewidth=1.6, path_effects=edge)[0]
            for chances, side in zip(self.chances.T, sides_of(self._rules), strict=True)
        ]
        words = [name[:20] for name in self._names]
        for roll, shape in zip(self.mistakes[:WORST_SHOWN], cycle("vsD")):
            at = (roll.number, self.chances[roll.number, roll.seat])
            lines += plot.plot(*at, shape, color="#8c1400")
            words.append(f"Roll {roll.number}: {roll.verdict}")
        legend = plot.legend(
            lines,
            words,
            frameon=False,
            loc="upper left",
            bbox_to_anchor=(1, 1),
        )
        for text in legend.get_texts():
            text.set_parse_math(False)
        plot.set_title(self._caption.replace(" (", "\n("), parse_math=False)
        plot.set(xlabel="Rolls", ylabel="Chance to win", ylim=(-0.02, 1.02), xmargin=0)
        plot.yaxis.set_major_formatter(PercentFormatter(1))
        return plot

    @property
    def _caption(self) -> str:
        return f"{self._rules.spec.title}: {len(self.rolls):,} rolls ({self.by.basis})"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        rows = (
            [
                name,
                f"{self.chances[0, seat]:.1%}",
                f"{100 * self.luck[seat]:+.1f}",
                f"{100 * self.luck_from_others[seat]:+.1f}",
                f"{100 * self.loss[seat]:.1f}",
                f"{100 * self.gifts[seat]:+.1f}",
                sum(roll.seat == seat for roll in self.mistakes),
                f"{self.chances[-1, seat]:.1%}",
            ]
            for seat, name in enumerate(self._names)
        )
        headings = ["Seat", "At the start", "Luck (points)", "Others' rolls", "Loss (points)"]
        headings += ["Others' mistakes", "Mistakes", "Now"]
        return self._caption, headings, rows

    def _notes(self) -> list[str]:
        if self._rules.tokens == 1:
            return ["This game has no choices, so it was all luck."]
        return [
            f"Roll {roll.number}, {roll.verdict}: {self._names[roll.seat]} played "
            f"{move_words(self._rules, roll.played)}, and lost {100 * roll.loss:.1f} points "
            f"against {move_words(self._rules, roll.best)}."
            for roll in self.mistakes[:WORST_SHOWN]
        ]


def reviewing(match: Match, by: Evaluator) -> Slow[Review]:
    states, found = [state for state, _ in _turns(match)], list[Prospects]()
    for start in range(0, len(states), _ROLLS_AT_ONCE):
        found += outcomes(by, states[start : start + _ROLLS_AT_ONCE])
        yield len(found) / len(states)
    return Review(match, by, found)


def review(match: Match, *, by: Evaluator | None = None) -> Review:
    """Split what happened in a match, up to its first winner, into luck and mistakes.

    `by` is the Evaluator to ask. Without it, that is the expert, which for a new game takes
    some seconds to prepare.

    Returns a Review, with `rolls`, `luck`, `loss`, `mistakes`, `exact` and `plot()`.
    Raises OptionError if this is no match, or if `by` knows another game.
    """
    if not isinstance(match, Match):
        raise OptionError(f"review() takes a Match, such as board.match, not {quote(match)}.")
    return finish(reviewing(match, evaluator_for(match.rules, by)))
