"""The ways to the environments, which say so if their optional libraries are missing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Unpack

from dragonwidgets.chances.evaluator import player_of
from dragonwidgets.engine.errors import DragonError, OptionError, check_names, unknown, whole_number
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import Seat, bot_seat
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import rules_for
from dragonwidgets.rulebook.presets import find_game

Rivals = str | Bot | Sequence[str | Bot]

MAX_ENVS = 100_000

_OPTIONS = ("players", "sides", *RULE_OPTIONS)
_LIBRARIES = {"gymnasium": "Gymnasium", "pettingzoo": "PettingZoo"}


@contextmanager
def _needing_the_libraries() -> Iterator[None]:
    """Says how to get a library that is missing. One that is broken raises its own error."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (library := _LIBRARIES.get(error.name or "")) is None:
            raise
        raise DragonError(
            f'This needs {library}. In your clone of dragonwidgets, run: pip install ".[rl]"'
        ) from error


def _table(
    game: str | Game | Rules,
    against: Rivals,
    players: int | None,
    sides: Iterable[int] | None,
    house_rules: HouseRules,
) -> tuple[Rules, list[Seat]]:
    listed = list(against) if isinstance(against, list | tuple) else None
    if listed and players is None and sides is None and not isinstance(game, Rules):
        players = min(len(listed) + 1, len(find_game(game).sides))
    rules = rules_for(game, players, sides, house_rules)
    bots = [against] * (rules.players - 1) if listed is None else listed
    if len(bots) != rules.players - 1:
        raise OptionError(
            f"There are {rules.players - 1} other seats, but against has {len(bots)}."
        )
    return rules, [bot_seat(f"Rival {number}", bot) for number, bot in enumerate(bots, 1)]


def gym_env(
    game: str | Game | Rules,
    *,
    against: Rivals = "hunter",
    players: int | None = None,
    sides: Iterable[int] | None = None,
    render_mode: str | None = None,
    **house_rules: Unpack[HouseRules],
) -> Any:
    """A Gymnasium environment for one agent, with a step for each of its own rolls.

    `against` is the bot in every other seat, or a list of them in their order after the agent,
    who takes the next seat in each episode. The other options are those of `aec_env`.

    An observation is `observe(state)`. An action is a token's index, or the last one to pass.
    `action_masks()` and `info["action_mask"]` say which are legal; any other loses the game, and
    sets `info["illegal_action"]`. The winner gets 1, and the others share -1.

    Raises OptionError for a bad option, and DragonError if Gymnasium is not installed.
    """
    check_names(house_rules, ("against", "render_mode", *_OPTIONS))
    rules, rivals = _table(game, against, players, sides, house_rules)
    if render_mode not in (None, "ansi"):
        raise unknown("render_mode", render_mode, ["ansi"])
    with _needing_the_libraries():
        from dragonwidgets.learning.single import SingleEnv
    return SingleEnv(rules, rivals, render_mode)


def vector_env(
    game: str | Game | Rules,
    num_envs: int = 1_024,
    *,
    against: Rivals = "hunter",
    players: int | None = None,
    sides: Iterable[int] | None = None,
    **house_rules: Unpack[HouseRules],
) -> Any:
    """A `gymnasium.vector.VectorEnv` of `num_envs` games, each like a `gym_env`.

    Against built-in bots and evaluators they are played in one batch. A function is asked about
    one game after another, at the speed of `gym_env`.

    Raises OptionError for a bad option, and DragonError if Gymnasium is not installed.
    """
    check_names(house_rules, ("num_envs", "against", *_OPTIONS))
    rules, rivals = _table(game, against, players, sides, house_rules)
    count = whole_number("num_envs", num_envs, 1, MAX_ENVS)
    with _needing_the_libraries():
        from dragonwidgets.learning.vector import BatchEnv, OneByOne
    batched = all(player_of(rival).policy for rival in rivals)
    return (BatchEnv if batched else OneByOne)(rules, rivals, count)


def aec_env(
    game: str | Game | Rules,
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
    check_names(house_rules, ("render_mode", *_OPTIONS))
    rules = rules_for(game, players, sides, house_rules)
    if render_mode not in (None, "ansi", "human"):
        raise unknown("render_mode", render_mode, ["ansi", "human"])
    with _needing_the_libraries():
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper

        from dragonwidgets.learning.aec import RaceEnv
    return OrderEnforcingWrapper(RaceEnv(rules, render_mode))
