"""Exact win chances when tokens never touch: each seat runs its own race."""

from functools import lru_cache

import numpy as np

from dragonwidgets.analysis.chain import NEGLIGIBLE, Floats, chain, count_states, row_of
from dragonwidgets.analysis.positions import Small, streaks
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.dice import MAX_ROLLS

_MOST_STATES = 1_100  # with more, each position would take many seconds


@lru_cache(maxsize=8)
def _whole_turns(rules: Rules, seat: int) -> Floats:
    """The transitions of a turn with all its extra rolls. Finishing leaves the matrix."""
    again, onward = chain(rules, seat)
    onward = onward.copy()
    onward[:, row_of(rules, rules.last, 0)] = 0
    # On an unreachable square, sixes could lead round for ever; the pseudo-inverse bears that.
    turns: Floats = np.linalg.pinv(np.eye(len(again)) - again) @ onward if again.any() else onward
    return turns


def solvable(rules: Rules) -> bool:
    apart = rules.tokens == 1 and not rules.captures and rules.stacking
    return apart and count_states(rules) <= _MOST_STATES


def from_the_mover(rules: Rules, progress: Small, turn: Small, sixes: Small) -> Floats:
    """[position, seat from the mover on], where `progress` is [seat from the mover on, position].

    Nobody has won in any of them, and no roll is waiting.
    """
    # Seats differ only in where they roll again.
    kinds = np.array([rules.again.index(again) for again in rules.again])
    turns = {kind: _whole_turns(rules, kind) for kind in kinds.tolist()}
    rows = progress.astype(np.intp) + 1
    rows[0] += sixes.astype(np.intp) % len(streaks(rules)) * (rules.last + 2)
    whose = kinds[(turn + np.arange(rules.players)[:, None]) % rules.players], rows
    running = np.ones((rules.players, count_states(rules)))  # the chance of not having finished
    before, chances = np.ones(rows.shape), np.zeros(rows.shape)
    for _ in range(MAX_ROLLS):
        for kind, matrix in turns.items():
            running[kind] = matrix @ running[kind]
        after = running[whose]
        # A seat wins this round if it finishes, those before it do not, and those after have not.
        for place in range(rules.players):
            others = after[:place].prod(axis=0) * before[place + 1 :].prod(axis=0)
            chances[place] += (before[place] - after[place]) * others
        if after.prod(axis=0).max() < NEGLIGIBLE:
            return chances.T.clip(0, 1)
        before = after
    raise OptionError(f"This match would last over {MAX_ROLLS:,} rounds: too long to work out.")
