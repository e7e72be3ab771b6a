"""`dw.expert`: the evaluator that plays as "expert", and gives the hints and reviews."""

from collections.abc import Iterable
from typing import Unpack

from dragonwidgets.chances.evaluator import Evaluator, expert_for
from dragonwidgets.engine.errors import OptionError, check_names, quote
from dragonwidgets.engine.state import Rules
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import rules_for


def expert(
    game: str | Game | Rules,
    *,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    **house_rules: Unpack[HouseRules],
) -> Evaluator:
    """The Evaluator behind "expert", and behind `advise` and `review` without `by`.

    The options are those of `train`. For new rules it takes some seconds to prepare, once.
    Raises OptionError for a bad option.
    """
    check_names(house_rules, ("players", "sides", *RULE_OPTIONS))
    return expert_for(rules_for(game, players, sides, house_rules))


def evaluator_for(rules: Rules, by: object) -> Evaluator:
    """The one that the user gave, or else the expert."""
    if not isinstance(by, Evaluator | None):
        raise OptionError(f"by must be an Evaluator, from dw.solve or dw.train, not {quote(by)}.")
    return expert_for(rules) if by is None else by
