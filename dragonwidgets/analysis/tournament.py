"""Bots against each other, with every bot in every seat equally often."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.display import Tabular, plot_chances, span, wilson
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.games import find_game
from dragonwidgets.play.dice import seed_or_fresh
from dragonwidgets.play.house_rules import HOUSE_RULES, check_names, make_rules
from dragonwidgets.play.seats import check_name, make_bot_seats

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ENTRANTS = 200

_MOST_ORDERS = 24


class Tournament(Tabular):
    """Each result is a dict by entrant, best first. `faults` has a faulty bot's first error."""

    def __init__(self, title: str, seed: int, played: list[tuple[jobs.Job, jobs.Outcome]]) -> None:
        self._title, self.seed = title, seed
        self._even = 1 / len(played[0][0].seats)
        self._total = sum(len(job.games) for job, _ in played)
        self._fault_counts: Counter[str] = Counter()
        self.faults: dict[str, str] = {}
        games: Counter[str] = Counter()
        wins: Counter[str] = Counter()
        for job, outcome in played:
            for index, seat in enumerate(job.seats):
                games[seat.name] += len(job.games)
                wins[seat.name] += int(np.count_nonzero(outcome.winners == index))
                if index in outcome.faults:
                    count, first = outcome.faults[index]
                    self._fault_counts[seat.name] += count
                    self.faults.setdefault(seat.name, first)
        ranking = sorted(games, key=lambda name: -wins[name] / games[name])
        self.games = {name: games[name] for name in ranking}
        self.win_rate = {name: wins[name] / games[name] for name in ranking}
        self.intervals = {name: wilson(wins[name], games[name]) for name in ranking}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each entrant's win rate, with its 95% interval. A bot that had faults is grey."""
        bars = [
            (name, rate, self.intervals[name], "#b5b5b5" if name in self.faults else "#9f70f5")
            for name, rate in self.win_rate.items()
        ]
        return plot_chances(ax, self._caption, bars, self._even)

    @property
    def _caption(self) -> str:
        return f"{self._title}: {self._total:,} games; an even share is {self._even:.0%}"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def row(name: str) -> list[str]:
            faults = f"{self._fault_counts[name]:,}"
            rate, interval = self.win_rate[name], self.intervals[name]
            return [name, f"{self.games[name]:,}", f"{rate:.1%}", span(interval), faults]

        headings = ["Bot", "Games", "Win rate", "95% interval", "Faults"]
        return self._caption, headings, map(row, self.games)

    def _notes(self) -> list[str]:
        return [f"First fault: {message}" for message in self.faults.values()]


def _lineups(names: list[str], size: int, games: int, seed: int) -> Iterator[list[str]]:
    """The entrants stand in a circle, and each run of neighbours is a table. Then they shuffle."""
    first, *others = names
    random = Random(seed)
    if len(names) <= 5:
        circles = [[first, *order] for order in permutations(others)]
    else:
        circles = [random.sample(names, len(names)) for _ in range(_MOST_ORDERS)]
    for circle in circles[: games // len(names)]:
        for start in range(len(circle)):
            yield (circle * 2)[start : start + size]


def tournament(
    bots: Mapping[str, str | Bot],
    games: int = 2_000,
    *,
    game: str = "royal-race",
    seed: int | None = None,
    executor: Executor | None = None,
    **house_rules: object,
) -> Tournament:
    """Play `games` games in all, at tables as full as the entrants can make them.

    When a bot raises or returns an illegal move, a random move is played for it, and the fault
    is reported.
    """
    preset = find_game(game)
    check_names(house_rules, ("games", "game", "seed", "executor", *HOUSE_RULES))
    if not isinstance(bots, Mapping) or not 2 <= len(bots) <= MAX_ENTRANTS:
        raise OptionError(f"bots must map 2 to {MAX_ENTRANTS} names to bots, not {quote(bots)}.")
    names = [check_name(name) for name in bots]
    games, seed = whole_number("games", games, len(names), jobs.MAX_GAMES), seed_or_fresh(seed)
    size = min(len(names), len(preset.sides))
    rules = make_rules(preset, size, house_rules)
    lineups = list(_lineups(names, size, games, seed))
    work: list[jobs.Job] = []
    for index, lineup in enumerate(lineups):
        table = make_bot_seats(preset, [bots[name] for name in lineup], lineup, "tournament")
        share = range(games * index // len(lineups), games * (index + 1) // len(lineups))
        work += jobs.split(jobs.Job(rules, table, seed, share, forgiving=True))
    return Tournament(preset.title, seed, list(zip(work, jobs.run(work, executor), strict=True)))
