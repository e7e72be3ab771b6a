"""One player's race as a Markov chain."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Real
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Positions, streaks
from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.limits import MAX_ROLLS, too_long
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.display import Tabular, axes
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import HouseRules
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import find_game

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Floats = NDArray[np.float64]

NEGLIGIBLE = 1e-15
MAX_STATES = 3_100
_QUICK_STATES = 400
_BYTES_KEPT = 20_000_000  # a chain of 1,100 states, or many small ones
_SURELY_SOME = 20  # where this many are expected, the chance of none is 2e-9
_LONGEST_MEAN = 1e9  # beyond this, rounding swamps the solution


class Chain(NamedTuple):
    """A lone token's rolls. A row is `sixes * (last + 2) + progress + 1`."""

    again: Floats  # the rolls after which the same player rolls
    onward: Floats  # the rolls that end the turn
    missed: NDArray[np.int8]  # [face, row]: the turns that each roll costs
    ends: NDArray[np.intp]  # [face, row]: the row that it leads to

    @property
    def matrix(self) -> Floats:
        return self.again + self.onward


def row_of(rules: Rules, progress: int, sixes: int) -> int:
    return min(sixes, 2 * rules.three_sixes) % len(streaks(rules)) * (rules.last + 2) + progress + 1


def count_states(rules: Rules) -> int:
    return (rules.last + 2) * len(streaks(rules))


@cached(LRUCache(_BYTES_KEPT, lambda both: 2 * both.again.nbytes), lock=Lock())
def chain(rules: Rules, seat: int = 0) -> Chain:
    """The fast engine plays each roll from each place, with every rival in its yard."""
    size = count_states(rules)
    if size > MAX_STATES:
        raise OptionError(f"This race has {size:,} states, and a chain can have {MAX_STATES:,}.")
    rows = np.arange(size)
    sixes, places = np.divmod(rows, rules.last + 2)
    both = np.zeros((2, size, size))
    missed, ends = np.zeros((len(rules.rolls), size), np.int8), []
    for face, (die, chance) in enumerate(rules.chances.items()):
        positions = np.full((rules.players, 1, size), YARD)
        positions[seat, 0] = places - 1
        games = Positions(rules, positions, seat, np.take(streaks(rules), sixes))
        won = games.play_alone(seat, die)
        again, place = games.turn == seat, np.where(won, rules.last, games.positions[seat, 0])
        streak = (games.sixes * again).astype(int) % len(streaks(rules))
        ends.append(streak * (rules.last + 2) + place + 1)
        both[1 - again, rows, ends[-1]] += chance
        missed[face] = games.misses[seat] * ~won if rules.most_missed else 0
    return Chain(_frozen(both[0]), _frozen(both[1]), missed, np.array(ends))


def refuse_endless(rules: Rules, games: int) -> None:
    """Refuse at once a board on which some of the games are all but sure to pass the limit."""
    large = count_states(rules) > _QUICK_STATES
    hindered = rules.captures or rules.blockades or not rules.stacking or rules.goal_cells
    if not (rules.jumps or rules.sends_back) or hindered or large:
        return  # it is short, or the seats hold each other up: only play can tell
    # Each seat needs at least its lone token's rolls, and has its share of the limit for them.
    one_race = replace(rules, tokens=1)
    after = np.linalg.matrix_power(chain(one_race).matrix, MAX_ROLLS // rules.players)
    after = after[int(rules.start_on_board)]
    endless = (1 - after[row_of(rules, rules.last, 0)]) ** rules.players
    if endless * games > _SURELY_SOME:
        raise too_long(f"On this board about {endless:.1%} of them would: take some snakes away.")


def _frozen(array: Floats) -> Floats:
    array.flags.writeable = False
    return array


class Analysis(Tabular):
    """The result of `analyze`: the exact race of one player, alone on the board.

    `mean_rolls` and `std_rolls` are the mean and the standard deviation of its length.
    `mean_turns` counts its turns instead, the missed ones too.

    `matrix[i, j]` is the chance of going from state i to state j in one roll. State 0 is the yard
    and state n is progress n - 1, which in Snakes & Ladders is square n. With `three_sixes` the
    states repeat twice more, for one and for two sixes just rolled, and with `tries` once more
    for each try that can fail.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.matrix = _frozen(chain(rules).matrix)
        self._finish = row_of(rules, rules.last, 0)
        # Squares that no pawn can reach may be traps, which would make the system singular.
        self._start = int(rules.start_on_board)
        reached = fresh = np.arange(len(self.matrix)) == self._start
        while (fresh := self.matrix[fresh].any(axis=0) & ~reached).any():
            reached = reached | fresh
        reached[self._finish] = False
        leaving = np.eye(reached.sum()) - self.matrix[np.ix_(reached, reached)]
        start = (np.flatnonzero(reached) == self._start).astype(float)
        try:
            means = np.linalg.solve(leaving, np.ones(len(leaving)))
        except np.linalg.LinAlgError:
            means = np.zeros(len(leaving))
        self.mean_rolls = float(start @ means)
        if not 0 < self.mean_rolls < _LONGEST_MEAN:
            raise OptionError(
                "This race takes over a billion rolls on average, which is too long to analyse "
                "exactly, or to simulate."
            )
        visits = np.linalg.solve(leaving.T, start)  # how many rolls are made from each state
        costs = list(rules.chances.values()) @ chain(rules).missed
        self.mean_turns = float(visits @ (chain(rules).onward.sum(axis=1) + costs)[reached])
        second_moment = visits @ (2 * means - 1)
        self.std_rolls = float(max(0, second_moment - self.mean_rolls**2) ** 0.5)

    @cached_property
    def pmf(self) -> Floats:
        """`pmf[n]` is the chance of finishing on roll n, until what is left is below 1e-15."""
        running = np.eye(len(self.matrix))[self._start]
        chances = [0.0]
        while running.sum() > NEGLIGIBLE and len(chances) <= MAX_ROLLS:
            running = running @ self.matrix
            chances.append(running[self._finish])
            running[self._finish] = 0
        return _frozen(np.array(chances))

    def quantile(self, share: float) -> int:
        """The fewest rolls within which this share of all races is over."""
        if not isinstance(share, Real) or not 0 <= share < 1:
            raise OptionError(f"A quantile must be at least 0 and below 1, not {quote(share)}.")
        over = np.cumsum(self.pmf)
        enough = np.flatnonzero((over >= share - 1e-12) & (over > 0))
        if not len(enough):
            raise OptionError(f"That quantile lies beyond the limit of {MAX_ROLLS:,} rolls.")
        return int(enough[0])

    def occupancy(self, rolls: int) -> Floats:
        """The chance of each place after these rolls: the yard (0), then each progress plus one."""
        power = np.linalg.matrix_power(self.matrix, whole_number("rolls", rolls, 0, MAX_ROLLS))
        chances: Floats = power[self._start].reshape(-1, self.rules.last + 2).sum(axis=0)
        return chances

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The distribution of the race's length."""
        plot = axes(ax)
        shown = self.pmf[: np.searchsorted(np.cumsum(self.pmf), 0.998) + 1]
        plot.stairs(shown, np.arange(len(shown) + 1) - 0.5, fill=True, color="#9f70f5")
        plot.axvline(self.mean_rolls, color="#e8481a", label=f"mean {self.mean_rolls:.1f}")
        plot.set_title(self.rules.spec.title, parse_math=False)
        plot.set(xlabel="Rolls to finish", ylabel="Chance")
        plot.legend(frameon=False)
        return plot

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        def within(share: float) -> str:
            return f"{self.quantile(share):,}" if self.pmf.sum() > share else f"over {MAX_ROLLS:,}"

        headings = ["Mean", "Spread (SD)", "Fewest", "Likeliest", "Median", "9 in 10 within"]
        row = [f"{self.mean_rolls:.3f}", f"{self.std_rolls:.3f}", within(0), self.pmf.argmax()]
        caption = f"{self.rules.spec.title}: rolls for one player to finish (exact)"
        return caption, headings, [[*row, within(0.5), within(0.9)]]


def analyze(game: str | Game, **house_rules: Unpack[HouseRules]) -> Analysis:
    """Work out exactly how long one player's race takes, as a Markov chain.

    `game` and the house rules are those of `Match`, with a single token.

    Returns an Analysis, with `mean_rolls`, `pmf`, `matrix`, `occupancy(rolls)` and `plot()`.
    Raises OptionError for a bad option, for several tokens, and for a race that hardly ever ends.
    """
    preset = find_game(game)
    rules = new_rules(preset, preset.usual_sides(len(preset.seats)), house_rules)
    if rules.tokens > 1:
        raise OptionError(
            f"With {rules.tokens} tokens the race depends on the player's choices, so it has no "
            "one Markov chain. Use dw.simulate, or analyse it with tokens=1."
        )
    return Analysis(rules)
