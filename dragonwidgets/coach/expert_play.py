"""How "expert" picks its moves where its game is not solved."""

import numpy as np

from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.policies import BatchedBot
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.coach import lookahead
from dragonwidgets.coach.lookahead import Spots
from dragonwidgets.coach.network import Network


class QuickPlayer(BatchedBot):
    """It looks a roll ahead only for close calls, which takes a third of the time."""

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

        return lookahead.choose(lookahead.one_roll_deeper(rules, glance), turn, glance)
