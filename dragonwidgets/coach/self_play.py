"""Teaches a network by letting it play itself.

A position's target is the mean, over all rolls, of the best move's value. What the positions after
it were then found to be off by is passed back to it too, fading as in TD(lambda). The dice that
were really rolled choose which positions are seen, but add no noise to a target.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dragonwidgets.analysis.batch import keep_freed_memory
from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.policies import POLICIES
from dragonwidgets.analysis.positions import Flags, Turn
from dragonwidgets.analysis.streams import lucks
from dragonwidgets.coach import lookahead
from dragonwidgets.coach.descent import Descent
from dragonwidgets.coach.lookahead import Columns, Spots
from dragonwidgets.coach.network import Network
from dragonwidgets.engine.state import opening

_GAMES_AT_ONCE = 384  # with a die of up to six faces
_ROLLS_A_ROUND = 48
_MINIBATCH = 256
_RATE = 0.003
_TRACE = 0.96
_MOST_HEAD_START = 3_000  # rolls
# People do not play well, so it must know the positions that simple play leads to.
_SIMPLE_SEATS = 0.35
_EXPLORING = 0.03


class _Seen(NamedTuple):
    games: Columns
    spots: Spots
    means: Floats  # [spot, seat]
    goes_on: Flags


class SelfPlay:
    """`games` counts those that have ended, and `weighed` the positions that were valued."""

    def __init__(
        self, network: Network, chance: np.random.Generator, rivals: Sequence[str] = ()
    ) -> None:
        """With `rivals`, it plays only seat 0, and one of those bots the rest of each table."""
        self._rivals = rivals
        self.network, self._rules, self._chance = network, network.rules, chance
        self._opening = Spots.of([opening(self._rules)])
        self._count = count = _GAMES_AT_ONCE * 6 // max(6, len(self._rules.rolls))
        self._spots = self._opening.take(np.zeros(count, np.intp))
        self._simple = chance.random((self._rules.players, count)) < _SIMPLE_SEATS * (not rivals)
        self._seat, self._descent = 0, Descent(network)
        self.games = self.weighed = 0
        keep_freed_memory()
        self._spread_out()

    def learn(self, share: float, on_roll: Callable[[], None]) -> float:
        """Play a round and learn from it. Returns the mean distance from chances to targets.

        `share` is how much of the training is over, with which its steps shrink.
        """
        network, players, seen = self.network, self._rules.players, []
        for _ in range(_ROLLS_A_ROUND):
            seen.append(self._play())
            on_roll()
        rows = [network.features(roll.spots) for roll in seen]
        errors, targets, later = [], [], np.zeros((self._count, players))
        for (games, spots, means, goes_on), inputs in zip(seen[::-1], rows[::-1], strict=True):
            seat = spots.turn[0]
            chances = np.roll(network.forward(inputs).chances, seat, axis=1)
            later[games] = means - chances + _TRACE * goes_on[:, None] * later[games]
            targets.append(np.roll(chances + later[games], -seat, axis=1))
            errors.append(np.abs(later[games]).mean())
        every_row, every_target = np.concatenate(rows, axis=1), np.concatenate(targets[::-1])
        order = self._chance.permutation(len(every_target))
        for batch in np.array_split(order, -(-len(order) // _MINIBATCH)):
            way = network.forward(every_row.take(batch, axis=1))
            gradient = network.gradient(way, every_target[batch])
            self._descent.step(gradient, _RATE * max(0.01, 1 - share))
        return float(np.mean(errors))

    def _next_seat(self) -> tuple[int, Columns]:
        while True:
            seat, self._seat = self._seat, (self._seat + 1) % self._rules.players
            if len(games := np.flatnonzero(self._spots.turn == seat)):
                return seat, games

    def _faces(self, count: int) -> Columns:
        chances = list(self._rules.chances.values())
        return self._chance.choice(len(chances), count, p=chances)

    def _play(self) -> _Seen:
        rules, chance = self._rules, self._chance
        seat, games = self._next_seat()
        spots, count = self._spots.take(games), len(games)
        turn = lookahead.every_roll(rules, spots, seat)
        if self._rivals and seat:
            turn.legal = self._rivals_moves(turn, np.tile(games, len(rules.rolls)))
        moves = lookahead.moves_or_pass(turn)
        options = lookahead.weigh(self.network, turn, moves)
        self.weighed += len(options.chances)
        rolled = self._faces(count) * count + np.arange(count)
        best, offered = options.best[rolled], moves[:, rolled]
        furthest = ((turn.starts[:, rolled] + 2) * offered).argmax(axis=0)
        any_token = (chance.random(offered.shape) * offered).argmax(axis=0)
        played = np.where(self._simple[seat, games], options.number[furthest, rolled], best)
        exploring = chance.random(count) < _EXPLORING
        played = np.where(exploring, options.number[any_token, rolled], played)
        reached = options.spots.take(played)
        self.games += self._move_on(games, reached)
        return _Seen(games, spots, lookahead.mean_of_best(rules, options), reached.turn >= 0)

    def _rivals_moves(self, turn: Turn, games: Columns) -> Flags:
        luck = self._chance.integers(lucks(self._rules), size=len(games))
        chosen, kinds = np.zeros_like(turn.legal), np.take(self._rivals, games, mode="wrap")
        for kind in dict.fromkeys(self._rivals):
            chosen |= POLICIES[kind](turn.only(kinds == kind), luck)
        return chosen

    def _move_on(self, games: Columns, reached: Spots) -> int:
        """Games that are won start again. Returns how many were."""
        ended = games[reached.turn < 0]
        for held, now, first in zip(self._spots, reached, self._opening, strict=True):
            held[..., games] = now
            held[..., ended] = first
        return len(ended)

    def _spread_out(self) -> None:
        """Give the games different head starts, so that each round has all their stages."""
        rules, pace, ended = self._rules, self._chance.random(self._count), 0
        for _ in range(_MOST_HEAD_START):
            seat, games = self._next_seat()
            games = games[self._chance.random(len(games)) < pace[games] ** (1 / rules.players)]
            face = self._faces(len(games)).astype(np.uint8)
            turn = lookahead.roll(rules, self._spots.take(games), seat, face)
            if len(games):
                luck = self._chance.integers(lucks(rules), size=len(games))
                tokens = POLICIES["random"](turn, luck).argmax(axis=0)
                ended += self._move_on(games, lookahead.after(turn, tokens, np.arange(len(games))))
            if ended > self._count / 8:
                return
