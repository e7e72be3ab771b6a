"""How a network got better as it trained."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dragonwidgets.batch.runner import Fixtures, play, simple_player
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.learnt.network import Network
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.report.display import axes
from dragonwidgets.report.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GAMES = 1_000  # at each point, always with the same dice


class Checkpoint(NamedTuple):
    """A point of a learning curve.

    games     how many it had played by then
    error     how far its chances were, on average, from what looking ahead made of them
    win_rate  its share of 1,000 games against "hunter" in every other seat
    """

    games: int
    error: float
    win_rate: float


class Curve:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._stages: list[tuple[int, float, Network]] = []

    def note(self, games: int, error: float, network: Network) -> None:
        self._stages.append((games, error, network.copy()))

    @cached_property
    def checkpoints(self) -> tuple[Checkpoint, ...]:
        """Played out only when asked for, so that training has all of its seconds."""
        rules, points = self._rules, []
        seats = np.arange(_GAMES) % rules.players
        seating = (seats == np.arange(rules.players)[:, None]).astype(np.uint8)
        fixtures = Fixtures(opening(rules), 0, range(_GAMES), seating)
        with progress_bar("Measuring the curve", len(self._stages)) as show:
            for games, error, network in self._stages:
                pupil = lookahead.player("pupil", network)
                winners = play(fixtures, [simple_player("hunter"), pupil]).winners
                points.append(Checkpoint(games, error, float(np.mean(winners == seats))))
                show(len(points))
        return tuple(points)

    def plot(self, given: "Axes | None") -> "Axes":
        from matplotlib.ticker import PercentFormatter

        plot, rules = axes(given), self._rules
        games, errors, rates = zip(*self.checkpoints, strict=True)
        if rules.tokens > 1:
            plot.plot(games, rates, "o-", color="#9f70f5")
            plot.axhline(1 / rules.players, color="#555555", linestyle=":", label="an even share")
            plot.set(ylabel='Win rate against "hunter"')
            plot.legend(frameon=False, loc="lower right")
        else:  # every player is as good as any other
            plot.plot(games, errors, "o-", color="#9f70f5")
            plot.set(ylabel="Error of its chances")
        plot.set_title(f"Learning {rules.spec.title}", parse_math=False)
        plot.set(xlabel="Games of self-play")
        plot.yaxis.set_major_formatter(PercentFormatter(1))
        return plot
