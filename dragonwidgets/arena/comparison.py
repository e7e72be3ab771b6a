"""`dw.compare`: which of two bots is better, on the same dice."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from typing import Unpack

import numpy as np

from dragonwidgets.arena.executors import lineup_of, run
from dragonwidgets.batch.positions import Flags
from dragonwidgets.batch.runner import Fixtures
from dragonwidgets.engine.errors import check_names, whole_number
from dragonwidgets.engine.limits import MAX_GAMES, seed_or_fresh
from dragonwidgets.engine.state import opening
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import bot_seat
from dragonwidgets.report.display import Z_95, Tabular
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import rules_for


class Comparison(Tabular):
    """The result of `compare`. It shows itself as a table.

    difference  the first bot's win rate less the second's
    interval    its 95% confidence interval; if that holds 0, the two cannot be told apart yet
    win_rate    each one's share of its games that it won
    seed        repeats the comparison
    """

    def __init__(self, caption: str, names: Sequence[str], won: Flags, seed: int) -> None:
        """`won` is [bot, game]."""
        self._caption, self._names, self.seed = caption, names, seed
        self.win_rate = (float(won[0].mean()), float(won[1].mean()))
        self.difference = self.win_rate[0] - self.win_rate[1]
        # Agresti and Min's interval for pairs, which stays sound where few games differ.
        ahead, behind = (int((one & ~other).sum()) + 0.5 for one, other in (won, won[::-1]))
        games, lead = won.shape[1] + 2, ahead - behind
        reach = Z_95 * (ahead + behind - lead**2 / games) ** 0.5
        self.interval = (max(-1.0, (lead - reach) / games), min(1.0, (lead + reach) / games))

    def _table(self) -> tuple[str, Sequence[str], Iterable[Sequence[object]]]:
        rows = (
            [name, f"{rate:.1%}"] for name, rate in zip(self._names, self.win_rate, strict=True)
        )
        return self._caption, ["Bot", "Win rate"], rows

    def _notes(self) -> list[str]:
        low, high = self.interval
        verdict = "These games cannot tell them apart."
        if low > 0 or high < 0:
            verdict = f"The {'first' if low > 0 else 'second'} is better."
        figures = f"{100 * self.difference:+.1f} points ({100 * low:+.1f} to {100 * high:+.1f}"
        return [f"The difference is {figures}, with 95% confidence). {verdict}"]


def compare(
    a: str | Bot,
    b: str | Bot,
    games: int = 2_000,
    *,
    game: str | Game = "royal-race",
    against: str | Bot = "hunter",
    sides: Iterable[int] | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    **house_rules: Unpack[HouseRules],
) -> Comparison:
    """The difference between two bots' win rates, on the same dice.

    Each plays the same `games` games, from each seat in turn, with `against` in the other seats.
    The other options are those of `tournament`.

    Returns a Comparison, with `difference`, `interval` and `win_rate`.
    Raises OptionError for a bad option, and BotError for a bot's fault.
    """
    check_names(
        house_rules, ("games", "game", "against", "sides", "seed", "executor", *RULE_OPTIONS)
    )
    rules, seed = rules_for(game, None, sides, house_rules), seed_or_fresh(seed)
    count = whole_number("games", games, 1, MAX_GAMES // 2)
    seats = [bot_seat("The first", a), bot_seat("The second", b), bot_seat("The rival", against)]
    numbers = np.arange(2 * count, dtype=np.uint32) // 2
    tested, its_seat = np.arange(2 * count) % 2, numbers % rules.players
    seating = np.where(its_seat == np.arange(rules.players)[:, None], tested, 2).astype(np.uint8)
    results = run(
        Fixtures(opening(rules), seed, numbers, seating), lineup_of(rules, seats), executor
    )
    caption = (
        f"{rules.spec.title}: {count:,} games each against {seats[2].player}, on the same dice"
    )
    won = (results.winners == its_seat).reshape(count, 2).T
    return Comparison(caption, [seat.player for seat in seats[:2]], won, seed)
