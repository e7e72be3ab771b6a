"""Teaches a network by letting it play itself.

A position's target is the mean, over all rolls, of the best move's value. What the positions after
it were then found to be off by is passed back to it too, fading as in TD(lambda). The dice that
were really rolled choose which positions are seen, but add no noise to a target.

Only the last few rolls of each game are remembered, and it learns after every round of the table.
So targets come from the latest network, and no long trace adds up that network's own errors.
"""

from collections import deque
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
from dragonwidgets.chances.learnt.network import Network, one_core
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.slow import Slow

# Games times players, with a die of up to six faces. A game for more is longer, and fewer of them
# at once come to their ends sooner.
_SEATS_AT_ONCE = 640
_ROUNDS_REMEMBERED = 4  # each has a roll for each seat
_LESSONS = 2  # from each position
_MINIBATCH = 256
_RATE = 0.0006
_TRACE, _FADING = 0.97, 0.3  # at first, and how much less at the end
_MOST_HEAD_START = 3_000  # rolls
# People do not play well, so it must know the positions that simple play leads to.
_SIMPLE_SEATS = 0.2
_EXPLORING = 0.03
_NOTED_AT = (0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)  # shares of the training, for its curve


class _Seen(NamedTuple):
    games: Columns
    states: States
    means: Floats  # [state, seat]
    after: Floats  # the same, after the move that was played
    goes_on: Flags


class SelfPlay:
    """`games` counts those that have ended, and `weighed` the positions that were valued."""

    def __init__(self, network: Network, chance: np.random.Generator) -> None:
        """`chance` rolls the dice too, so that one seed repeats the whole training."""
        self.network, self._rules, self._chance = network, network.rules, chance
        faces = max(6, len(self._rules.rolls))
        self._count = count = max(8, _SEATS_AT_ONCE * 6 // (faces * self._rules.players))
        self._batch = Batch(opening(self._rules), np.zeros((2, count), np.uint32))
        self._simple = chance.random((self._rules.players, count)) < _SIMPLE_SEATS
        self._seat, self._descent = 0, Descent(network)
        self._seen: deque[_Seen] = deque(maxlen=_ROUNDS_REMEMBERED * self._rules.players)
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
        fresh, self.error = 0, 0.0
        for _ in range(self._rules.players):
            self._seen.append(self._play())
            fresh += len(self._seen[-1].games)
            yield
        targets = self._targets(_TRACE - _FADING * share)
        steps = max(1, round(_LESSONS * fresh / _MINIBATCH))
        drawn = self._chance.integers(len(targets), size=steps * _MINIBATCH)
        states = States.joined([roll.states for roll in self._seen]).take(drawn)
        rows, targets = self.network.features(states), targets[drawn[:, None], states.seats.T]
        for batch in zip(np.split(rows, steps, axis=1), np.split(targets, steps), strict=True):
            self.error += self._descent.step(*batch, _RATE * max(0.01, 1 - share)) / steps

    def _targets(self, trace: float) -> Floats:
        """[state, seat]: the targets of the positions that are remembered, in the order of play."""
        targets, later = [], np.full((self._count, self._rules.players), np.nan)
        for games, _, means, after, goes_on in reversed(self._seen):
            surprise = later[games] - after
            surprise[np.isnan(surprise)] = 0  # the game's latest roll has nothing after it yet
            later[games] = target = means + trace * goes_on[:, None] * surprise
            targets.append(target)
        return np.concatenate(targets[::-1])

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
        after = options.chances[options.number[tokens, rolled]]
        means = lookahead.mean_of_best(rules, options)
        return _Seen(games, states, means, after, ~np.isin(games, won))


def learn(
    rules: Rules,
    seed: int,
    share_done: Callable[[SelfPlay], float],
    start: Network | None = None,
) -> Slow[SelfPlay]:
    """Trains until `share_done` reaches 1, from a copy of `start` or from nothing."""
    chance = np.random.default_rng(seed)
    untrained = start or Network.untrained(rules, chance)
    with one_core():
        play = SelfPlay(untrained.copy(), chance)
        yield from (min(1, share_done(play)) for _ in play.spread_out())
        share, noted = 0.0, -1
        while share < 1:
            yield from (min(1, share_done(play)) for _ in play.learn(share))
            if noted < 0:
                play.curve.note(0, play.error, untrained)
            share = share_done(play)
            if share >= 1 or sum(share >= at for at in _NOTED_AT) > max(noted, 0):
                play.curve.note(play.games, play.error, play.network)
            noted = sum(share >= at for at in _NOTED_AT)
    return play
