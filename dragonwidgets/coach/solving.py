"""`dw.solve`: exact chances and best play for two."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import prod
from typing import Unpack

from dragonwidgets.analysis.cache import cached, fingerprint, kept
from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.coach import table
from dragonwidgets.coach.evaluator import Evaluator, evaluator_of
from dragonwidgets.coach.evaluator_file import SOLVED, Knowledge
from dragonwidgets.coach.identity import describe, rules_for
from dragonwidgets.coach.value_iteration import best_values
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.options import HOUSE_RULES, HouseRules

MAX_POSITIONS = 10_000_000
MAX_ROLLS = 60_000_000  # positions times faces, which is what the memory goes by

_MOST_NUMBERS = 16_000_000  # of its table, which has gaps where tokens may not share a cell


def can_solve(rules: Rules, share: float = 1) -> bool:
    """Whether the game is for two, and within that share of the limits."""
    if rules.players != 2 or prod(table.shape(rules)) > share * _MOST_NUMBERS:
        return False
    count = table.count_positions(rules)
    return count <= share * MAX_POSITIONS and count * len(rules.rolls) <= share * MAX_ROLLS


def _key(rules: Rules) -> str:
    return f"best play 1 {fingerprint(rules)}"


def solved_before(rules: Rules) -> Evaluator | None:
    values = kept(_key(rules)) if can_solve(rules) else None
    return None if values is None else evaluator_of(Knowledge(rules, SOLVED, values))


def solved(rules: Rules, report: Callable[[float], None]) -> Evaluator:
    values = cached(_key(rules), lambda: best_values(rules, report))
    return evaluator_of(Knowledge(rules, SOLVED, values))


def _too_large(rules: Rules) -> OptionError:
    fewer = (n for n in range(rules.tokens - 1, 0, -1) if can_solve(replace(rules, tokens=n)))
    smaller = f", or solve it with tokens={tokens}" if (tokens := next(fewer, None)) else ""
    return OptionError(
        f"{describe(rules)} has {table.count_positions(rules):,} positions and "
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
    check_names(house_rules, ("players", "sides", *HOUSE_RULES))
    unsaid = players is None and sides is None and not isinstance(game, Rules)
    rules = rules_for(game, 2 if unsaid else players, sides, house_rules)
    if rules.players != 2:
        raise OptionError(
            f"Only a game for two has one best way to play, and this has {rules.players} players. "
            "dw.train learns it for any number."
        )
    if not can_solve(rules):
        raise _too_large(rules)
    with progress_bar(f"Solving {table.count_positions(rules):,} positions") as show:
        return solved(rules, lambda share: show(100 * share))
