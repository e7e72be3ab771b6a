"""Teaches a network by letting it play itself.

A position's target is the mean, over all rolls, of the best move's value. What the positions after
it were then found to be off by is passed back to it too, fading as in TD(lambda). The dice that
were really rolled choose which positions are seen, but add no noise to a target.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from dragonwidgets.batch.loop import Batch, Columns
from dragonwidgets.batch.policies import POLICIES
from dragonwidgets.batch.positions import Flags, Turn
from dragonwidgets.batch.streams import lucks
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.learnt.curve import Curve
from dragonwidgets.chances.learnt.descent import Descent
from dragonwidgets.chances.learnt.features import Rows
from dragonwidgets.chances.learnt.network import Network, first_weights, one_core
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.slow import Slow

_GAMES_AT_ONCE = 384  # with a die of up to six faces
_ROLLS_A_ROUND = 48
_MINIBATCH = 256
_RATE = 0.003
_TRACE = 0.96
_MOST_HEAD_START = 3_000  # rolls
# People do not play well, so it must know the positions that simple play leads to.
_SIMPLE_SEATS = 0.35
_EXPLORING = 0.03
_NOTED_AT = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # shares of the training, for its curve


class _Seen(NamedTuple):
    games: Columns
    states: States
    means: Floats  # [state, seat]
    goes_on: Flags


class SelfPlay:
    """`games` counts those that have ended, and `weighed` the positions that were valued."""

    def __init__(self, network: Network, chance: np.random.Generator) -> None:
        """`chance` rolls the dice too, so that one seed repeats the whole training."""
        self.network, self._rules, self._chance = network, network.rules, chance
        self._count = count = _GAMES_AT_ONCE * 6 // max(6, len(self._rules.rolls))
        self._batch = Batch(opening(self._rules), np.zeros((2, count), np.uint32))
        self._simple = chance.random((self._rules.players, count)) < _SIMPLE_SEATS
        self._seat, self._descent = 0, Descent(network)
        self.curve, self.games, self.weighed = Curve(self._rules), 0, 0
        self.error = 0.0  # in the latest round, the mean distance from chances to targets

    def spread_out(self) -> Iterator[None]:
        """Give the games different head starts, so that each round has all their stages.

        It pauses after each roll.
        """
        rules, chance, ended = self._rules, self._chance, 0
        pace = chance.random(self._count) ** (1 / rules.players)
        for _ in range(_MOST_HEAD_START):
            seat, games = self._next_seat()
            if len(games := games[chance.random(len(games)) < pace[games]]):
                turn, luck = self._roll(seat, games), np.zeros(self._count, np.int16)
                luck[games] = chance.integers(lucks(rules), size=len(games))
                ended += len(self._move(turn, POLICIES["random"](turn, luck)))
            if ended > self._count / 8:
                return
            yield

    def learn(self, share: float) -> Iterator[None]:
        """Plays a round, with a pause after each roll, and learns from it.

        `share` is how much of the training is over, with which its steps shrink.
        """
        network, players, seen = self.network, self._rules.players, []
        for _ in range(_ROLLS_A_ROUND):
            seen.append(self._play())
            yield
        rows = [network.features(roll.states) for roll in seen]
        errors, targets, later = [], [], np.zeros((self._count, players))
        for (games, states, means, goes_on), inputs in zip(seen[::-1], rows[::-1], strict=True):
            seat = states.turn[0]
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
        self.error = float(np.mean(errors))

    def _next_seat(self) -> tuple[int, Columns]:
        while True:
            seat, self._seat = self._seat, (self._seat + 1) % self._rules.players
            if len(games := np.flatnonzero(self._batch.turn == seat)):
                return seat, games

    def _roll(self, seat: int, games: Columns) -> Turn:
        chances = list(self._rules.chances.values())
        face, among = np.zeros(self._count, np.uint8), np.zeros(self._count, bool)
        face[games], among[games] = self._chance.choice(len(chances), len(games), p=chances), True
        return Turn(self._batch, seat, face, among)

    def _move(self, turn: Turn, chosen: Flags) -> Columns:
        """Returns the games that were won, which start again."""
        self._batch.restart(won := self._batch.play(turn, chosen))
        return won

    def _play(self) -> _Seen:
        rules, chance = self._rules, self._chance
        seat, games = self._next_seat()
        states, count = States.in_batch(self._batch).take(games), len(games)
        every = lookahead.every_roll(rules, states, seat)
        moves = lookahead.moves_or_pass(every)
        options = lookahead.weigh(self.network, every, moves)
        self.weighed += len(options.chances)
        turn = self._roll(seat, games)
        rolled = turn.face[games].astype(np.intp) * count + np.arange(count)
        best, offered = options.scores[:, rolled].argmax(axis=0), moves[:, rolled]
        furthest = ((every.starts[:, rolled] + 2) * offered).argmax(axis=0)
        any_token = (chance.random(offered.shape) * offered).argmax(axis=0)
        tokens = np.where(self._simple[seat, games], furthest, best)
        tokens = np.where(chance.random(count) < _EXPLORING, any_token, tokens)
        chosen = np.zeros_like(turn.legal)
        chosen[tokens, games] = True
        won = self._move(turn, chosen & turn.legal)
        self.games += len(won)
        return _Seen(games, states, lookahead.mean_of_best(rules, options), ~np.isin(games, won))


def learn(
    rules: Rules,
    seed: int,
    share_done: Callable[[SelfPlay], float],
    weights: Rows | None = None,
) -> Slow[SelfPlay]:
    """Trains until `share_done` reaches 1, from `weights` or from none."""
    chance = np.random.default_rng(seed)
    untrained = first_weights(rules, chance) if weights is None else weights
    with one_core():
        play = SelfPlay(Network(rules, untrained.copy()), chance)
        yield from (min(1, share_done(play)) for _ in play.spread_out())
        share, noted = 0.0, -1
        while share < 1:
            yield from (min(1, share_done(play)) for _ in play.learn(share))
            if noted < 0:
                play.curve.note(0, play.error, untrained)
            share = share_done(play)
            if share >= 1 or sum(share >= at for at in _NOTED_AT) > max(noted, 0):
                play.curve.note(play.games, play.error, play.network.weights)
            noted = sum(share >= at for at in _NOTED_AT)
    return play
