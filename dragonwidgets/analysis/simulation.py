"""Many games between bots."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING

import numpy as np

from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.display import Tabular, plot_chances, span, wilson
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.errors import whole_number
from dragonwidgets.engine.games import GAMES, find_game
from dragonwidgets.play.dice import seed_or_fresh
from dragonwidgets.play.house_rules import HOUSE_RULES, check_names, make_rules
from dragonwidgets.play.seats import make_bot_seats

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Simulation(Tabular):
    """`winners` and `rolls` have an entry a game; `win_rate` and `intervals` (95%) one a seat."""

    def __init__(self, whole: jobs.Job, outcomes: list[jobs.Outcome]) -> None:
        self._seats, self._game = whole.seats, GAMES[whole.rules.game]
        self.seed = whole.seed
        self.winners = np.concatenate([outcome.winners for outcome in outcomes])
        self.rolls = np.concatenate([outcome.rolls for outcome in outcomes])
        wins = [int(np.count_nonzero(self.winners == seat)) for seat in range(len(self._seats))]
        self.win_rate = np.array(wins) / len(self.winners)
        self.intervals = tuple(wilson(count, len(self.winners)) for count in wins)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each seat's win rate, with its 95% interval."""
        return plot_chances(ax, self._caption, list(self._bars()), 1 / len(self._seats))

    @property
    def _caption(self) -> str:
        return (
            f"{self._game.title}: {len(self.rolls):,} games, {self.rolls.mean():.1f} rolls a game"
        )

    def _bars(self) -> Iterator[tuple[str, float, tuple[float, float], str]]:
        for index, seat in enumerate(self._seats):
            rate, colour = float(self.win_rate[index]), self._game.sides[index].colour
            yield f"{seat.name} ({seat.player})", rate, self.intervals[index], colour

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        rows = ([name, f"{rate:.2%}", span(interval)] for name, rate, interval, _ in self._bars())
        return self._caption, ["Seat", "Win rate", "95% interval"], rows


def simulate(
    game: str,
    games: int = 10_000,
    *,
    seats: Iterable[str | Bot] | None = None,
    names: Iterable[str | None] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    **house_rules: object,
) -> Simulation:
    """Play each game to its first winner. The seats are all "furthest" unless you say otherwise.

    Built-in bots play in NumPy batches, and callables in the plain engine. The same seed gives
    the same result on any `executor`.
    """
    preset = find_game(game)
    check_names(house_rules, ("games", "seats", "names", "seed", "executor", *HOUSE_RULES))
    table = make_bot_seats(preset, seats, names, "simulation")
    count = whole_number("games", games, 1, jobs.MAX_GAMES)
    rules = make_rules(preset, len(table), house_rules)
    whole = jobs.Job(rules, table, seed_or_fresh(seed), range(count))
    return Simulation(whole, jobs.run(list(jobs.split(whole)), executor))
