"""`dw.solve`: exact chances and best play for two."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from dragonwidgets.chances.evaluator import Evaluator, evaluator_of
from dragonwidgets.chances.evaluator_file import SOLVED, Knowledge
from dragonwidgets.chances.exact.numbering import count_positions
from dragonwidgets.chances.exact.value_iteration import MAX_POSITIONS, best_values, can_solve
from dragonwidgets.engine.errors import OptionError, check_names
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import describe, rules_for
from dragonwidgets.slow import finish


def _too_large(rules: Rules) -> OptionError:
    fewer = (n for n in range(rules.tokens - 1, 0, -1) if can_solve(replace(rules, tokens=n)))
    smaller = f", or solve it with tokens={tokens}" if (tokens := next(fewer, None)) else ""
    return OptionError(
        f"{describe(rules)} has {count_positions(rules):,} positions and "
        f"{len(rules.rolls)} rolls in each, which is too large to solve: the limit is about "
        f"{MAX_POSITIONS:,} positions with six rolls. Learn it with dw.train instead{smaller}."
    )


def solve(
    game: str | Game | Rules,
    *,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    **house_rules: Unpack[HouseRules],
) -> Evaluator:
    """Find best play, and the exact win chances, in a game for two.

    `game`, `sides` and the house rules are those of `Match`; a match's `rules` do too. The result
    is cached on disk. An interrupt stops the work, and keeps nothing of it.

    Returns an Evaluator, which is also a bot.
    Raises OptionError for a bad option, for more than two `players`, and for a game of over ten
    million positions.
    """
    check_names(house_rules, ("players", "sides", *RULE_OPTIONS))
    unsaid = players is None and sides is None and not isinstance(game, Rules)
    rules = rules_for(game, 2 if unsaid else players, sides, house_rules)
    if rules.players != 2:
        raise OptionError(
            f"Only a game for two has one best way to play, and this has {rules.players} players. "
            "dw.train learns it for any number."
        )
    if not can_solve(rules):
        raise _too_large(rules)
    with progress_bar(f"Solving {count_positions(rules):,} positions") as show:
        values = finish(best_values(rules), lambda share: show(100 * share))
    return evaluator_of(Knowledge(rules, SOLVED, values))
