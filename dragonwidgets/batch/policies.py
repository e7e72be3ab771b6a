"""The simple bots, for a whole batch at once. Each makes the choices of its namesake."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.loop import Policy
from dragonwidgets.batch.positions import Flags, Small, Turn
from dragonwidgets.batch.streams import lucks
from dragonwidgets.engine.moves import YARD


def first_best(scores: NDArray[Any], legal: Flags) -> Flags:
    """Ties go to the lowest token. An illegal move must score less than any legal one."""
    best: Flags = (scores == scores.max(axis=0)) & legal
    ranks = best.view(np.int8) * np.arange(len(best), 0, -1, dtype=np.int8)[:, None]
    best &= ranks == ranks.max(axis=0)
    return best


def _furthest_of(turn: Turn, allowed: Flags) -> Flags:
    return first_best((turn.starts + np.int8(2)) * allowed.view(np.int8), allowed)


def _random(turn: Turn, luck: Small) -> Flags:
    counts = turn.legal.view(np.int8).copy()
    for token in range(1, len(counts)):
        counts[token] += counts[token - 1]
    chosen: Flags = turn.legal & (counts == luck * counts[-1] // lucks(turn.games.rules) + 1)
    return chosen


def _furthest(turn: Turn, luck: Small) -> Flags:
    return _furthest_of(turn, turn.legal)


def _hunter(turn: Turn, luck: Small) -> Flags:
    captures, entries = turn.captures, (turn.starts == YARD) & turn.legal
    wanted = captures | entries & ~captures.any(axis=0)
    return _furthest_of(turn, wanted | turn.legal & ~wanted.any(axis=0))


POLICIES: dict[str, Policy] = {"random": _random, "furthest": _furthest, "hunter": _hunter}
