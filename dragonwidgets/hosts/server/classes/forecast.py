"""What a class should expect of its game with a fair die: how long it takes, and who wins."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.runner import Fixtures, Results, play, simple_player
from dragonwidgets.chances.odds import work_out
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.rules import digest
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.slow import finish
from dragonwidgets.table.seatings.shared import STAND_IN
from dragonwidgets.words import _
from dragonwidgets.work.jobs import Job, Lane

SECONDS_A_ROLL = 4  # a guess: the animations take about two, and a pupil as long again
GAMES = 4_000
MOST_ROLLS = 5_000

_GLIMPSE_GAMES = 400


class Forecast(NamedTuple):
    lengths: NDArray[np.int32]  # of simulated games
    wins: tuple[float, ...]
    exact: bool  # of the wins


class Duration(NamedTuple):
    rolls: int  # the median
    minutes: int
    nine_in_ten: int  # the minutes within which that many games end


def _simulate(rules: Rules, games: int) -> Results:
    """Games that pass the limit of rolls count as that long, and have no winner."""
    fixtures = Fixtures(opening(rules), 0, range(games), give_up=MOST_ROLLS)
    return play(fixtures, [simple_player(STAND_IN)] * rules.players)


def _duration(rules: Rules) -> Duration:
    lengths = _simulate(rules, _GLIMPSE_GAMES).rolls
    if np.median(lengths) >= MOST_ROLLS:
        words = _("A game would take over {most} rolls: too long for a class.", most=MOST_ROLLS)
        raise OptionError(words)
    if np.median(lengths) < 100:  # then more games are cheap, and the last digit shows
        lengths = _simulate(rules, GAMES).rolls
    usual, long = np.quantile(lengths, [0.5, 0.9]).tolist()
    minutes = (max(1, round(rolls * SECONDS_A_ROLL / 60)) for rolls in (usual, long))
    return Duration(int(float(f"{usual:.2g}")), *minutes)


def duration(rules: Rules) -> Job[Duration]:
    return Job(partial(_duration, rules), Lane.CHANCES, ("duration", digest(rules)))


def _forecast(rules: Rules) -> Forecast:
    winners, lengths, _rest = _simulate(rules, GAMES)
    if rules.tokens == 1 and (winners >= 0).all():
        odds = finish(work_out(opening(rules), [STAND_IN] * rules.players, GAMES))
        return Forecast(lengths, tuple(odds), odds.exact)
    wins = np.bincount(winners[winners >= 0], minlength=rules.players)
    return Forecast(lengths, tuple((wins / wins.sum()).tolist()), False)


def forecast(rules: Rules) -> Job[Forecast]:
    return Job(partial(_forecast, rules), Lane.STUDY, ("forecast", digest(rules)))
