"""The way to the PettingZoo environments, which says so if that optional library is missing."""

from typing import Any

from dragonwidgets.engine.errors import DragonError, unknown, whole_number
from dragonwidgets.engine.games import find_game
from dragonwidgets.play.house_rules import make_rules


def aec_env(
    game: str, *, players: int | None = None, render_mode: str | None = None, **house_rules: object
) -> Any:
    """A PettingZoo AEC environment with action masks. An episode ends at the first winner."""
    preset = find_game(game)
    most = len(preset.sides)
    count = most if players is None else whole_number("players", players, 2, most)
    if render_mode not in (None, "ansi"):
        raise unknown("render_mode", render_mode, ["ansi"])
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from dragonwidgets.analysis.race_env import RaceEnv
    except ImportError as error:
        raise DragonError(
            'aec_env needs PettingZoo. In your clone of dragonwidgets, run: pip install ".[rl]"'
        ) from error
    return OrderEnforcingWrapper(RaceEnv(make_rules(preset, count, house_rules), render_mode))
