"""The "easy" and "medium" bots: they know what the expert knows, but see it through a haze.

A move is played the less often, the more it gives away. So they mix up moves that are close, as a
beginner does, and hardly ever throw a game away in one move.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from dragonwidgets.batch.positions import Flags, Small, Turn
from dragonwidgets.batch.streams import lucks
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import Model, States
from dragonwidgets.engine.state import Move, State, advance

# In log-odds: a move that loses this much is played e times less often than the best.
HAZE = {"easy": 0.115, "medium": 0.052}

_SUREST = 1e-9


def _drawn(scores: Floats, haze: float, share: ArrayLike) -> Flags:
    """[move, game]: the one in whose stretch of 0 to 1 the share lies. A score of -1 is no move."""
    chances = scores.clip(_SUREST, 1 - _SUREST)
    odds = np.log(chances / (1 - chances))
    weights = np.exp((odds - odds.max(axis=0)) / haze) * (scores >= 0)
    ends = weights.cumsum(axis=0)
    drawn: Flags = np.diff(ends > np.multiply(share, ends[-1]), axis=0, prepend=False)
    return drawn


def choose(haze: float, model: Model, turn: Turn, luck: Small) -> Flags:
    scores = lookahead.scores_of_choices(model, turn, lookahead.distinct(turn))
    return _drawn(scores, haze, (luck + 0.5) / lucks(turn.games.rules))


def choose_one(haze: float, model: Model, state: State, moves: Sequence[Move], luck: float) -> Move:
    """What `choose` would play in a batch, where lucks are few."""
    racing, options = state._replace(winner=None), lookahead.distinct_moves(moves)
    after = States.of([advance(racing, move) for move in options])
    scores, count = lookahead.values(model, after)[:, state.turn], lucks(state.rules)
    return options[_drawn(scores, haze, (int(luck * count) + 0.5) / count).argmax()]
