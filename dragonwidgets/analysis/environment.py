"""The way to the PettingZoo environments, which says so if that optional library is missing."""

from collections.abc import Iterable
from typing import Any, Unpack

from dragonwidgets.engine.errors import DragonError, unknown
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import make_rules
from dragonwidgets.play.options import HouseRules
from dragonwidgets.play.presets import find_game
from dragonwidgets.play.seats import sides_in_play


def aec_env(
    game: str | Game,
    *,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    render_mode: str | None = None,
    **house_rules: Unpack[HouseRules],
) -> Any:
    """A PettingZoo AEC environment with action masks. An episode ends at the first winner.

    `players` is how many take part; `game`, `sides` and the house rules are those of `Match`.
    With the `render_mode` "ansi", `render()` returns the position, and with "human" it prints it.

    Raises OptionError for a bad option, and DragonError if PettingZoo is not installed.
    """
    preset = find_game(game)
    colours = sides_in_play(preset, players, sides)
    if render_mode not in (None, "ansi", "human"):
        raise unknown("render_mode", render_mode, ["ansi", "human"])
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from dragonwidgets.analysis.race_env import RaceEnv
    except ImportError as error:
        raise DragonError(
            'aec_env needs PettingZoo. In your clone of dragonwidgets, run: pip install ".[rl]"'
        ) from error
    return OrderEnforcingWrapper(RaceEnv(make_rules(preset, colours, house_rules), render_mode))
