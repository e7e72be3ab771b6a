"""The look-ups of bots/expert.py for many positions at once, which training needs too."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.bots import expert
from dragonwidgets.bots.expert import FINISHED, KINDS, PLACES, RING_PLACES
from dragonwidgets.engine.route import YARD

_RANKS = np.arange(4, dtype=np.int16)[:, None]


@cache
def weights() -> NDArray[np.int32]:
    return np.array(expert.weights(), np.int32)


def afterstates(turn: Turn, moves: Flags) -> Small:
    """[player, token, move]: the position after each flagged move, token by token."""
    outcomes = []
    for token, wanted in enumerate(moves):
        games = np.flatnonzero(wanted)
        after = turn.games.positions.take(games, axis=2)
        after[turn.victims(turn.ends[token]).take(games, axis=2)] = YARD
        after[turn.seat, token] = turn.ends[token, games]
        outcomes.append(after)
    return np.concatenate(outcomes, axis=2)


def _ranked(positions: Small) -> NDArray[np.int16]:
    players, tokens, count = positions.shape
    places = np.full((players, 4, count), FINISHED, np.int16)
    places[:, :tokens] = positions + 1
    # A sorting network: np.sort is slow along so short an axis.
    for upper, lower in ((0, 1), (2, 3), (0, 2), (1, 3), (1, 2)):
        pair = places[:, upper], places[:, lower]
        places[:, upper], places[:, lower] = np.maximum(*pair), np.minimum(*pair)
    return places


def features(positions: Small, seat: int, sides: tuple[int, ...]) -> NDArray[np.int16]:
    """[look-up, position]: the indexes of the weights that add up to each score."""
    places = _ranked(positions)
    may_meet = (places < RING_PLACES) & ((places > 0) | (_RANKS == 3))
    totals = places.sum(axis=1)
    own = places[seat]
    found = [expert.OWN + _RANKS * PLACES + own, expert.TOGETHER + own[:-1] * PLACES + own[1:]]
    rivals = [player for player in range(len(places)) if player != seat]
    for player in rivals:
        theirs = places[player]
        standing = np.zeros(len(own[0]), np.int16)
        for other in rivals:
            standing += totals[other] + (other < player) > totals[player]
        found.append(expert.RIVAL + (standing * 4 + _RANKS) * PLACES + theirs)

        finished = (theirs == FINISHED).sum(axis=0, dtype=np.int16)
        out = 4 - finished - (theirs == 0).sum(axis=0, dtype=np.int16)
        running = (out > 1) * (np.int16(2) - (finished == _RANKS))
        kind = np.where(theirs == 0, np.minimum(out, 2), running)
        row = (((sides[player] - sides[seat]) % 4 - 1) * KINDS + kind) * RING_PLACES + theirs
        pairs = (expert.MEETING + row * RING_PLACES)[:, None] + own
        found.append((pairs * (may_meet[player][:, None] & may_meet[seat])).reshape(16, -1))
    return np.concatenate(found)
