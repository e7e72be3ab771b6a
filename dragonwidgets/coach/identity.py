"""Which rules a call means, and how to name them."""

from collections.abc import Iterable, Mapping

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import make_rules
from dragonwidgets.play.presets import find_game
from dragonwidgets.play.seats import sides_in_play


def rules_for(
    game: str | Game | Rules,
    players: int | None,
    sides: Iterable[int] | None,
    house_rules: Mapping[str, object],
) -> Rules:
    if not isinstance(game, Rules):
        design = find_game(game)
        return make_rules(design, sides_in_play(design, players, sides), house_rules)
    if players is not None or sides is not None or house_rules:
        raise OptionError("Rules are complete as they are. To change them, start from their game.")
    return game


def describe(rules: Rules) -> str:
    tokens = f"{rules.tokens} token{'s' * (rules.tokens > 1)}"
    return f"{rules.design.title} for {rules.players} players with {tokens} each"
