"""What a class should expect of its game with a fair die: how long it takes, and who wins."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.batch import Batch
from dragonwidgets.analysis.odds import work_out
from dragonwidgets.analysis.policies import POLICIES
from dragonwidgets.analysis.streams import game_keys
from dragonwidgets.app.live.room import STAND_IN
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.rules import digest
from dragonwidgets.engine.state import Rules, opening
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


class _TooLongError(Exception):
    pass


def _simulate(rules: Rules, games: int) -> Batch:
    """Games that pass the limit of rolls count as that long, and have no winner."""
    batch = Batch(opening(rules), [POLICIES[STAND_IN]] * rules.players, game_keys(0, range(games)))

    def watch() -> None:
        if batch.rolls.max(initial=0) > MOST_ROLLS:
            raise _TooLongError

    try:
        batch.run(watch)
    except _TooLongError:
        batch.lengths[batch.winners < 0] = MOST_ROLLS
    return batch


def _duration(rules: Rules) -> Duration:
    lengths = _simulate(rules, _GLIMPSE_GAMES).lengths
    if np.median(lengths) >= MOST_ROLLS:
        raise OptionError(f"A game would take over {MOST_ROLLS:,} rolls: too long for a class.")
    if np.median(lengths) < 100:  # then more games are cheap, and the last digit shows
        lengths = _simulate(rules, GAMES).lengths
    usual, long = np.quantile(lengths, [0.5, 0.9]).tolist()
    minutes = (max(1, round(rolls * SECONDS_A_ROLL / 60)) for rolls in (usual, long))
    return Duration(int(float(f"{usual:.2g}")), *minutes)


def duration(rules: Rules) -> Job[Duration]:
    return Job(partial(_duration, rules), Lane.CHANCES, ("duration", digest(rules)))


def _forecast(rules: Rules) -> Forecast:
    batch = _simulate(rules, GAMES)
    if rules.tokens == 1 and (batch.winners >= 0).all():
        odds = work_out(opening(rules), [STAND_IN] * rules.players, GAMES, lambda share: None)
        return Forecast(batch.lengths, tuple(odds), odds.exact)
    wins = np.bincount(batch.winners[batch.winners >= 0], minlength=rules.players)
    return Forecast(batch.lengths, tuple((wins / wins.sum()).tolist()), False)


def forecast(rules: Rules) -> Job[Forecast]:
    return Job(partial(_forecast, rules), Lane.STUDY, ("forecast", digest(rules)))
