"""Which rules a call means, and how to name them."""

from collections.abc import Iterable, Mapping

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.seats import sides_in_play
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.making import new_rules
from dragonwidgets.rulebook.presets import find_game


def rules_for(
    game: str | Game | Rules,
    players: int | None,
    sides: Iterable[int] | None,
    house_rules: Mapping[str, object],
) -> Rules:
    if not isinstance(game, Rules):
        spec = find_game(game)
        return new_rules(spec, sides_in_play(spec, players, sides), house_rules)
    if players is not None or sides is not None or house_rules:
        raise OptionError("Rules are complete as they are. To change them, start from their game.")
    return game


def describe(rules: Rules) -> str:
    tokens = f"{rules.tokens} token{'s' * (rules.tokens > 1)}"
    return f"{rules.spec.title} for {rules.players} players with {tokens} each"
