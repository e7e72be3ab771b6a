"""Bots against each other, with every bot in every seat equally often."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Unpack

import numpy as np

from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.display import Tabular, plot_chances, span, wilson
from dragonwidgets.analysis.playouts import Conduct, Seating
from dragonwidgets.analysis.policies import policy_of
from dragonwidgets.analysis.seatings import seat_entrants
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.play.dice import seed_or_fresh
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import check_names, make_rules
from dragonwidgets.play.options import HOUSE_RULES, HouseRules
from dragonwidgets.play.presets import find_game
from dragonwidgets.play.seats import Seat, check_name, make_seat, read_sides

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MAX_ENTRANTS = 200


class Tournament(Tabular):
    """The result of `tournament`. It shows itself as a table.

    win_rate   each entrant's share of its games that it won, best first
    intervals  the 95% confidence interval of each win rate
    games      how many games each entrant played
    faults     the first error of each entrant that had one
    seed       repeats the tournament
    """

    def __init__(
        self, whole: jobs.Job, seating: Seating, winners: Seating, conduct: Conduct
    ) -> None:
        """`winners` has the entrant that won each game."""
        self._title, self.seed = whole.rules.design.title, whole.seed
        self._even, self._total = 1 / whole.rules.players, len(winners)
        self._conduct, self.faults = conduct, conduct.faults
        names = [seat.name for seat in whole.entrants]
        played = sum(np.bincount(seat, minlength=len(names)) for seat in seating)
        games = dict(zip(names, map(int, np.asarray(played)), strict=True))
        wins = dict(zip(names, map(int, np.bincount(winners, minlength=len(names))), strict=True))
        ranking = sorted(names, key=lambda name: -wins[name] / games[name])
        self.games = {name: games[name] for name in ranking}
        self.win_rate = {name: wins[name] / games[name] for name in ranking}
        self.intervals = {name: wilson(wins[name], games[name]) for name in ranking}

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Each entrant's win rate, with its 95% interval. Beside a faulty bot, it says so."""
        bars = [
            (name, rate, self.intervals[name], "#b5b5b5" if name in self.faults else "#9f70f5")
            for name, rate in self.win_rate.items()
        ]
        notes = {name: self._excuse(name, "\n") for name in self.faults}
        return plot_chances(ax, self._caption, bars, self._even, notes=notes)

    @property
    def _caption(self) -> str:
        return f"{self._title}: {self._total:,} games; an even share is {self._even:.0%}"

    def _excuse(self, name: str, gap: str) -> str:
        faults, asked = self._conduct.fault_counts[name], self._conduct.asked[name]
        share = "every move" if faults == asked else f"{faults:,} of {asked:,} moves"
        return f"faulted on {share}:{gap}random moves were played for it"

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def row(name: str) -> list[str]:
            faults = f"{self._conduct.fault_counts[name]:,}"
            rate, interval = self.win_rate[name], self.intervals[name]
            return [name, f"{self.games[name]:,}", f"{rate:.1%}", span(interval), faults]

        headings = ["Bot", "Games", "Win rate", "95% interval", "Faults"]
        return self._caption, headings, map(row, self.games)

    def _notes(self) -> list[str]:
        return [
            note
            for name, message in self.faults.items()
            for note in (f"{name} {self._excuse(name, ' ')}.", f"First fault: {message}")
        ]


def _entrant(name: object, bot: object) -> Seat:
    name = check_name(name)
    try:
        seat = make_seat(name, bot)
    except OptionError as error:
        raise OptionError(f"The entrant {quote(name)} cannot play. {error}") from None
    if seat.is_human:
        raise OptionError(f'The entrant {quote(name)} is no bot: a tournament has no "human" seat.')
    return seat


def tournament(
    bots: Mapping[str, str | Bot],
    games: int = 2_000,
    *,
    game: str | Game = "royal-race",
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    **house_rules: Unpack[HouseRules],
) -> Tournament:
    """Find out which bot is best, with each in each seat equally often.

    bots      2 to 200 entrants by name, such as {"mine": my_bot, "rival": "hunter"}
    games     how many games are played in all
    game      a Game or its name, as for `Match`
    sides     the colours in play, such as [0, 2]; otherwise each table is as full as it can be
    seed      a whole number that repeats the result, also for bots that use random or np.random
    executor  a concurrent.futures executor, to share out the work

    Any other keyword is a house rule: see `help(dw.HouseRules)`.

    Returns a Tournament, with `win_rate`, `intervals`, `faults` and `plot()`. When a bot raises
    or returns an illegal move, a random move is played for it, and the fault is reported.
    Raises OptionError for a bad option, and IllegalActionError if a game does not end.
    """
    preset = find_game(game)
    check_names(house_rules, ("games", "game", "sides", "seed", "executor", *HOUSE_RULES))
    if not isinstance(bots, Mapping) or not 2 <= len(bots) <= MAX_ENTRANTS:
        raise OptionError(f"bots must map 2 to {MAX_ENTRANTS} names to bots, not {quote(bots)}.")
    entrants = tuple(_entrant(name, bot) for name, bot in bots.items())
    games, seed = whole_number("games", games, len(bots), jobs.MAX_GAMES), seed_or_fresh(seed)
    full = preset.usual_sides(min(len(preset.sides), len(bots)))
    colours = read_sides(preset, full if sides is None else sides)
    if len(colours) > len(bots):
        raise OptionError(f"There are {len(bots)} entrants but {len(colours)} sides.")
    rules = make_rules(preset, colours, house_rules)
    seating = seat_entrants(len(bots), len(colours), games, seed)
    whole = jobs.Job(rules, entrants, seed, range(games), forgiving=True)
    # The games between built-in bots alone are batched, whoever else has entered.
    custom = np.array([policy_of(seat) is None for seat in entrants])[seating].any(axis=0)
    groups = [np.flatnonzero(custom == kind).astype(np.uint32) for kind in (True, False)]
    outcome = jobs.run((whole._replace(games=g, seating=seating[:, g]) for g in groups), executor)
    winners = seating[outcome.winners, np.concatenate(groups)]
    return Tournament(whole, seating, winners, outcome.conduct)
