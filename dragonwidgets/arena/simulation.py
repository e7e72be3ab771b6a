"""Many games between bots."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Unpack

import numpy as np

from dragonwidgets.arena.executors import lineup_of, run
from dragonwidgets.batch.runner import Fixtures, Results
from dragonwidgets.engine.errors import OptionError, check_names, whole_number
from dragonwidgets.engine.limits import MAX_GAMES, seed_or_fresh
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.engine.state import opening
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import Seat, make_seating
from dragonwidgets.report.display import Tabular, plot_chances, span, wilson
from dragonwidgets.report.sheets import write_csv
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import find_game

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Simulation(Tabular):
    """The result of `simulate`. It shows itself as a table.

    winners    the seat that won each game
    rolls      how many rolls each game took
    win_rate   each seat's share of the wins
    intervals  the 95% confidence interval of each win rate
    seed       repeats the simulation
    """

    def __init__(self, seats: Sequence[Seat], fixtures: Fixtures, results: Results) -> None:
        rules = fixtures.start.rules
        self._seats, self._sides, self._title = seats, sides_of(rules), rules.spec.title
        self.winners, self.rolls, self.seed = results.winners, results.rolls, fixtures.seed
        wins = [int(np.count_nonzero(self.winners == seat)) for seat in range(len(self._seats))]
        self.win_rate = np.array(wins) / len(self.winners)
        self.intervals = tuple(wilson(count, len(self.winners)) for count in wins)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each seat's win rate, with its 95% interval."""
        return plot_chances(ax, self._caption, list(self._bars()), 1 / len(self._seats))

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write a row a game: its number, the winner's seat and name, and its rolls.

        Raises RecordError if the file cannot be written.
        """
        played = enumerate(zip(self.winners.tolist(), self.rolls.tolist(), strict=True))
        rows = ((game, seat, self._seats[seat].name, rolls) for game, (seat, rolls) in played)
        write_csv(path, ["game", "winner", "name", "rolls"], rows)

    @property
    def _caption(self) -> str:
        return f"{self._title}: {len(self.rolls):,} games, {self.rolls.mean():.1f} rolls a game"

    def _bars(self) -> Iterator[tuple[str, float, tuple[float, float], str]]:
        for index, seat in enumerate(self._seats):
            rate, colour = float(self.win_rate[index]), self._sides[index].colour
            yield f"{seat.name} ({seat.player})", rate, self.intervals[index], colour

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        rows = ([name, f"{rate:.2%}", span(interval)] for name, rate, interval, _ in self._bars())
        return self._caption, ["Seat", "Win rate", "95% interval"], rows


def simulate(
    game: str | Game,
    games: int = 10_000,
    *,
    seats: Iterable[str | Bot] | None = None,
    names: Iterable[str | None] | None = None,
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    **house_rules: Unpack[HouseRules],
) -> Simulation:
    """Let bots play many games, each to its first winner.

    game      a Game, or a name in `dw.games`, such as "ludo", "ur" or "royal-race"
    games     how many to play, up to ten million
    seats     who plays, in order: a built-in bot such as "hunter" or "hard", or a function
              (state, moves) -> move. They are all "furthest" unless you say otherwise. One
              seat races alone.
    names     a name for each seat
    sides     which of the board's colours each seat takes; [0, 2] sits two players opposite
    seed      a whole number that repeats the result, also for bots that use random or np.random
    executor  a concurrent.futures executor, to share out the work; the result is the same

    Any other keyword is a house rule: see `help(dw.HouseRules)`.

    Returns a Simulation, with `win_rate`, `intervals`, `winners`, `rolls`, `plot()` and `to_csv()`.
    Raises OptionError for a bad option, BotError for a bot's fault, and IllegalActionError if a
    game has no winner after 100,000 rolls.
    """
    preset = find_game(game)
    check_names(
        house_rules, ("games", "seats", "names", "sides", "seed", "executor", *RULE_OPTIONS)
    )
    all_bots = replace(preset, seats=("furthest",) * len(preset.seats))
    seating = make_seating(all_bots, seats, names, sides, fewest=1)
    if any(seat.is_human for seat in seating.seats):
        raise OptionError('A simulation has no "human" seat: name a bot, or pass a callable.')
    count = whole_number("games", games, 1, MAX_GAMES)
    rules = new_rules(preset, seating.sides, house_rules)
    fixtures = Fixtures(opening(rules), seed_or_fresh(seed), range(count))
    results = run(fixtures, lineup_of(rules, seating.seats), executor)
    return Simulation(seating.seats, fixtures, results)
