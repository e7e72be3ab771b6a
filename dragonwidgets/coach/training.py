"""`dw.train`: win chances for any game, learnt by self-play."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import Unpack

from dragonwidgets.chances.evaluator import Evaluator, evaluator_of
from dragonwidgets.chances.evaluator_file import Knowledge
from dragonwidgets.chances.learnt.self_play import SelfPlay, learn
from dragonwidgets.engine.errors import OptionError, check_names, number, whole_number
from dragonwidgets.engine.limits import MAX_GAMES, seed_or_fresh
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import describe, rules_for
from dragonwidgets.slow import finish

USUAL_SECONDS = 30
MAX_SECONDS = 86_400

_LEAST_PATIENCE = 3  # seconds for a first game to end, however short the training


def _length(rules: Rules, seconds: object, games: object) -> Callable[[SelfPlay], float]:
    if games is not None:
        if seconds is not None:
            raise OptionError("Give either seconds or games, not both.")
        count = whole_number("games", games, 1, MAX_GAMES)
        return lambda play: play.games / count
    length = number("seconds", USUAL_SECONDS if seconds is None else seconds, 0.001, MAX_SECONDS)
    start = monotonic()

    def share_done(play: SelfPlay) -> float:
        spent = monotonic() - start
        if not play.games and spent > max(length, _LEAST_PATIENCE):
            raise OptionError(
                f"seconds={length:g} is too short for {describe(rules)}: not one game has ended. "
                "Give it more seconds, or say games=."
            )
        return spent / length if play.games else min(spent / length, 0.99)

    return share_done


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
    Raises OptionError for a bad option, and if not one game ends within its seconds.
    """
    check_names(house_rules, ("seconds", "games", "seed", "players", "sides", *RULE_OPTIONS))
    rules, seed = rules_for(game, players, sides, house_rules), seed_or_fresh(seed)
    length = _length(rules, seconds, games)
    with progress_bar("Training") as show:
        play = finish(learn(rules, seed, length), lambda share: show(100 * share))
    return evaluator_of(Knowledge.learnt(play.network, play.games), play.curve)
