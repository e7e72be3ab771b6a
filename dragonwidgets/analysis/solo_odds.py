"""Exact win chances when tokens never touch: each seat runs its own race."""

from functools import lru_cache

import numpy as np

from dragonwidgets.analysis.chain import NEGLIGIBLE, Floats, chain, row_of
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules, State
from dragonwidgets.play.dice import MAX_ROLLS


@lru_cache(maxsize=8)
def _whole_turns(rules: Rules, seat: int) -> Floats:
    """The transitions of a turn with all its extra rolls. Finishing leaves the matrix."""
    again, onward = chain(rules, seat)
    onward = onward.copy()
    onward[:, row_of(rules, rules.last, 0)] = 0
    # On an unreachable square, sixes could lead round for ever; the pseudo-inverse bears that.
    turns: Floats = np.linalg.pinv(np.eye(len(again)) - again) @ onward if again.any() else onward
    return turns


def solo_odds(state: State) -> Floats:
    """For a state with no roll waiting and no winner."""
    rules = state.rules
    order = np.roll(np.arange(rules.players), -state.turn)
    # Seats differ only in where they roll again.
    turns = [_whole_turns(rules, rules.again.index(rules.again[seat])) for seat in order]
    rows = [row_of(rules, state.positions[s][0], state.sixes * (s == state.turn)) for s in order]
    running = np.eye(len(turns[0]))[rows]
    before, chances = np.ones(rules.players), np.zeros(rules.players)
    for _ in range(MAX_ROLLS):
        running = np.stack([row @ turn for row, turn in zip(running, turns, strict=True)])
        after = running.sum(axis=1)
        # A seat wins this round if it finishes, those before it do not, and those after have not.
        for place, seat in enumerate(order):
            others = after[:place].prod() * before[place + 1 :].prod()
            chances[seat] += (before[place] - after[place]) * others
        if after.prod() < NEGLIGIBLE:
            return chances.clip(0, 1)
        before = after
    raise OptionError(f"This match would last over {MAX_ROLLS:,} rounds: too long to work out.")
