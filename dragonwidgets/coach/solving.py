"""`dw.solve`: exact chances and best play for two."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Unpack

from dragonwidgets.chances.evaluator import Evaluator, evaluator_of
from dragonwidgets.chances.evaluator_file import SOLVED, Knowledge
from dragonwidgets.chances.exact.in_memory import best_values, is_small
from dragonwidgets.chances.exact.numbering import count_positions
from dragonwidgets.chances.exact.on_disk import MAX_STAGE, layout_within_reach, solve_on_disk
from dragonwidgets.chances.exact.stages import MAX_HANDS
from dragonwidgets.engine.errors import OptionError, check_names
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import describe, rules_for
from dragonwidgets.slow import finish
from dragonwidgets.work.pyodide import need_a_computer


def _too_large(rules: Rules) -> OptionError:
    fewer = range(rules.tokens - 1, 0, -1)
    tokens = next((n for n in fewer if layout_within_reach(replace(rules, tokens=n))), None)
    smaller = f", or solve it with tokens={tokens}" if tokens else ""
    return OptionError(
        f"{describe(rules)} has {count_positions(rules):,} positions, which is too large to solve: "
        f"the limits are {MAX_STAGE:,} in one stage, and {MAX_HANDS:,} ways to place one side's "
        f"tokens. Learn it with dw.train instead{smaller}."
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
    is cached on disk. A game of over ten million positions, such as Ur with all seven tokens,
    takes minutes: it first says what it needs, and if it is stopped, the next call goes on.

    Returns an Evaluator, which is also a bot.
    Raises OptionError for a bad option, for more than two `players`, and for a game that is too
    large for the solver, or for this machine's memory or disk.
    """
    check_names(house_rules, ("players", "sides", *RULE_OPTIONS))
    unsaid = players is None and sides is None and not isinstance(game, Rules)
    rules = rules_for(game, 2 if unsaid else players, sides, house_rules)
    if rules.players != 2:
        raise OptionError(
            f"Only a game for two has one best way to play, and this has {rules.players} players. "
            "dw.train learns it for any number."
        )
    if is_small(rules):
        with progress_bar(f"Solving {count_positions(rules):,} positions") as show:
            values = finish(best_values(rules), lambda share: show(100 * share))
        return evaluator_of(Knowledge(rules, SOLVED, values))
    need_a_computer(f"Solving {count_positions(rules):,} positions")
    if (layout := layout_within_reach(rules)) is None:
        raise _too_large(rules)
    return evaluator_of(Knowledge.stored(solve_on_disk(layout)))
