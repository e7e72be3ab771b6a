"""How "expert" picks its moves where its game is not solved."""

import numpy as np

from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.policies import POLICIES, BatchedBot
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.coach import lookahead
from dragonwidgets.coach.lookahead import Spots
from dragonwidgets.coach.network import Network


def _simple_reply(turn: Turn) -> Flags:
    """As the rivals of the training play: "furthest" hardly ever has two tokens on the ring."""
    several = (turn.games.cells[turn.seat] >= 0).sum(axis=0) > 1
    no_luck = np.zeros(len(several), np.int8)
    return np.where(several, POLICIES["hunter"](turn, no_luck), POLICIES["furthest"](turn, no_luck))


class QuickPlayer(BatchedBot):
    """It looks a roll ahead only for close calls, since that costs about seven times as much."""

    def __init__(self, network: Network, *, as_first_seat: bool = False) -> None:
        """A network that learnt against other bots knows itself only `as_first_seat`."""
        self._network, self._as_first_seat = network, as_first_seat

    def choose_all(self, turn: Turn, luck: Small) -> Flags:
        rules, shift = self._network.rules, turn.seat * self._as_first_seat

        def glance(spots: Spots) -> Floats:
            positions = np.roll(spots.positions, -shift, axis=0)
            return self._network(
                Spots(positions, (spots.turn - shift) % rules.players, spots.sixes)
            )

        def replies(later: Turn) -> Flags:
            simple = self._as_first_seat and later.seat != turn.seat
            return _simple_reply(later) if simple else later.legal

        return lookahead.choose(lookahead.one_roll_deeper(rules, glance, replies), turn, glance)
