"""Exact win chances when tokens never touch: each seat runs its own race."""

from functools import lru_cache

import numpy as np

from dragonwidgets.batch.positions import streaks
from dragonwidgets.chances.chain import NEGLIGIBLE, Floats, chain, count_states, row_of
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.errors import OptionError
from dragonwidgets.engine.limits import MAX_ROLLS
from dragonwidgets.engine.state import Rules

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


def chances(rules: Rules, states: States) -> Floats:
    """With its first argument, a Model."""
    progress, turn, sixes = states.from_the_mover()[:, 0], states.turn, states.sixes
    # Seats differ only in where they roll again.
    kinds = np.array([rules.again.index(again) for again in rules.again])
    turns = {kind: _whole_turns(rules, kind) for kind in kinds.tolist()}
    rows = progress.astype(np.intp) + 1
    rows[0] += sixes.astype(np.intp) % len(streaks(rules)) * (rules.last + 2)
    whose = kinds[(turn + np.arange(rules.players)[:, None]) % rules.players], rows
    running = np.ones((rules.players, count_states(rules)))  # the chance of not having finished
    before, wins = np.ones(rows.shape), np.zeros(rows.shape)
    for _ in range(MAX_ROLLS):
        for kind, matrix in turns.items():
            running[kind] = matrix @ running[kind]
        after = running[whose]
        # A seat wins this round if it finishes, those before it do not, and those after have not.
        for place in range(rules.players):
            others = after[:place].prod(axis=0) * before[place + 1 :].prod(axis=0)
            wins[place] += (before[place] - after[place]) * others
        if after.prod(axis=0).max() < NEGLIGIBLE:
            return wins.T.clip(0, 1)
        before = after
    raise OptionError(f"This match would last over {MAX_ROLLS:,} rounds: too long to work out.")
