"""`dw.train`: win chances for any game, learnt by self-play."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from time import monotonic
from typing import Unpack

import numpy as np

from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.analysis.jobs import MAX_GAMES
from dragonwidgets.coach.curve import Curve
from dragonwidgets.coach.evaluator import Evaluator, evaluator_of
from dragonwidgets.coach.evaluator_file import TRAINED, Knowledge
from dragonwidgets.coach.features import Rows
from dragonwidgets.coach.identity import rules_for
from dragonwidgets.coach.network import Network, first_weights, one_core
from dragonwidgets.coach.self_play import SelfPlay
from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.dice import seed_or_fresh
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.options import HOUSE_RULES, HouseRules

USUAL_SECONDS = 30
MAX_SECONDS = 86_400

_NOTED_AT = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # shares of the training


def learn(
    rules: Rules,
    seed: int,
    share_done: Callable[[SelfPlay], float],
    report: Callable[[float], None],
    weights: Rows | None = None,
    rivals: Sequence[str] = (),
) -> Evaluator:
    """Train until `share_done` reaches 1, from `weights` or from none.

    `report` is called all along with that share, and may raise to stop the work.
    """
    chance, curve = np.random.default_rng(seed), Curve(rules)
    with one_core():
        network = Network(
            rules, first_weights(rules, chance) if weights is None else weights.copy()
        )
        play, untrained = SelfPlay(network, chance, rivals), network.weights.copy()
        share, noted = 0.0, -1
        while share < 1:
            error = play.learn(share, lambda: report(min(1, share_done(play))))
            if noted < 0:
                curve.note(0, error, untrained)
            share = share_done(play)
            if share >= 1 or sum(share >= at for at in _NOTED_AT) > max(noted, 0):
                curve.note(play.games, error, network.weights)
            noted = sum(share >= at for at in _NOTED_AT)
    return evaluator_of(Knowledge(rules, TRAINED, network.weights, play.games), curve)


def _length(seconds: object, games: object) -> Callable[[SelfPlay], float]:
    if games is not None:
        if seconds is not None:
            raise OptionError("Give either seconds or games, not both.")
        count = whole_number("games", games, 1, MAX_GAMES)
        return lambda play: play.games / count
    seconds = USUAL_SECONDS if seconds is None else seconds
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, Real)
        or not 0 < float(seconds) <= MAX_SECONDS
    ):
        raise OptionError(
            f"seconds must be a number above 0, up to {MAX_SECONDS:,}, not {quote(seconds)}."
        )
    start, length = monotonic(), float(seconds)
    return lambda play: (monotonic() - start) / length


def train(
    game: str | Game | Rules,
    *,
    seconds: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    **house_rules: Unpack[HouseRules],
) -> Evaluator:
    """Learn a game's win chances by self-play, on one core.

    game     a Game, its name, or a match's `rules`
    seconds  how long to train: 30 unless you say otherwise, and a day at most
    games    how many games to train on instead; with a `seed`, that repeats exactly
    players  how many take part; the game's usual number, unless this or `sides` is given

    Any other keyword is a house rule: see `help(dw.HouseRules)`.

    Returns an Evaluator, which is also a bot. Its `plot()` draws the learning curve.
    Raises OptionError for a bad option.
    """
    check_names(house_rules, ("seconds", "games", "seed", "players", "sides", *HOUSE_RULES))
    rules, seed = rules_for(game, players, sides, house_rules), seed_or_fresh(seed)
    length = _length(seconds, games)
    with progress_bar("Training") as show:
        return learn(rules, seed, length, lambda share: show(100 * share))
