"""Trains the "expert" bot and writes its weights: `python -m benchmarks.train_expert`.

It has two stages. First a critic learns, by TD(lambda), the log-odds of winning from the position
after a move, and plays by them. Tables of this shape cannot fit those odds exactly, so then a copy
of the critic becomes an actor, which policy gradients tune for winning alone. The actor is saved.
"""

import argparse
import json
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import dragonwidgets as dw
from dragonwidgets.analysis.batch import Batch
from dragonwidgets.analysis.expert import afterstates, features
from dragonwidgets.analysis.policies import POLICIES, first_best
from dragonwidgets.analysis.positions import Flags, Small, Turn
from dragonwidgets.analysis.streams import game_keys
from dragonwidgets.bots import expert
from dragonwidgets.bots.expert import KINDS, PLACES, RING_PLACES

SEED = 1  # results are quoted on other seeds
GAMES_A_ROUND = 4096
CRITIC_ROUNDS = 80
MINIBATCH = 16_384
TRACE = 0.85
ACTOR_RATE = 0.002
TEMPERATURE = 0.03  # of the softmax over the moves' scores, in log-odds
UNITS = 2000  # whole numbers for one unit of log-odds
# Each game's three rivals are all of one kind, in these shares.
RIVALS = {"furthest": 0.45, "random": 0.45, "hunter": 0.1}

Floats = NDArray[np.floating]
Lookups = NDArray[np.int16]  # [position, look-up]


def tyings() -> Iterator[tuple[NDArray[np.int64], NDArray[np.float64]]]:
    """Ways for weights to share a parameter: each weight's group, and its multiple of it.

    A weight is the sum over all of them, so a rare pair of places learns from those like it.
    """

    def tie(start: int, keys: list[NDArray[np.int64]], scale: object) -> tuple:
        group, factor = np.zeros(expert.SIZE, np.int64), np.zeros(expert.SIZE)
        span = slice(start, start + keys[0].size)
        group[span] = np.unique([key.ravel() for key in keys], axis=1, return_inverse=True)[1]
        factor[span] = np.broadcast_to(scale, keys[0].shape).ravel()
        return group, factor

    yield tie(1, [np.arange(expert.SIZE - 1)], 0.25)
    rank, at = np.indices((4, PLACES))
    yield tie(expert.OWN, [at], 1)
    yield tie(expert.OWN, [rank], at / 10)
    upper, lower = np.indices((PLACES, PLACES))
    yield tie(expert.TOGETHER, [upper // 6, lower // 6], 0.5)
    yield tie(expert.TOGETHER, [upper - lower, upper < RING_PLACES, lower > 0], 0.5)
    standing, rank, at = np.indices((3, 4, PLACES))
    yield tie(expert.RIVAL, [at], 1)
    yield tie(expert.RIVAL, [standing, rank], at / 10)

    ahead, kind, theirs, own = np.indices((3, KINDS, RING_PLACES, RING_PLACES))
    gap = (np.maximum(own, 1) - np.maximum(theirs, 1) - 13 * (ahead + 1)) % 52
    they_reach, it_reaches = theirs + gap < RING_PLACES, own + -gap % 52 < RING_PLACES
    alike = [kind, gap, theirs == 0, own == 0, they_reach, it_reaches]
    for scale in (0.5, own / 50, theirs / 50):
        yield tie(expert.MEETING, alike, scale)
    yield tie(expert.MEETING, [ahead, kind, (theirs + 5) // 6, (own + 5) // 6], 0.5)


class Model:
    """The tied parameters, and Adam's running averages for them."""

    def __init__(self) -> None:
        self.tyings = list(tyings())
        self.state = [np.zeros((3, group.max() + 1)) for group, _ in self.tyings]
        self.weights = np.zeros(expert.SIZE, np.float32)
        self.steps = 0

    def scores(self, looked_up: Lookups) -> Floats:
        return self.weights.take(looked_up).sum(axis=-1)

    def chances(self, looked_up: Lookups) -> Floats:
        return 1 / (1 + np.exp(-self.scores(looked_up)))

    def push(self, looked_up: Lookups, amounts: Floats, rate: float) -> None:
        """One step that raises each position's score in proportion to its amount."""
        slope = np.bincount(looked_up.ravel(), np.repeat(amounts, looked_up.shape[1]), expert.SIZE)
        self.steps += 1
        self.weights[:] = 0
        for (group, factor), (values, mean, square) in zip(self.tyings, self.state, strict=True):
            gradient = np.bincount(group, slope * factor)
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self.steps) * (gradient**2 - square)
            values += rate * mean / (np.sqrt(square) + 0.3)
            self.weights += values[group] * factor

    def fork(self) -> "Model":
        copy = deepcopy(self)
        copy.steps = 0
        for state in copy.state:
            state[1:] = 0
        return copy


class Decision(NamedTuple):
    """The learner's roll in all games. The moves are listed token by token."""

    games: NDArray[np.int64]  # of each move
    looked_up: Lookups
    chosen: Flags
    probability: Floats


def play_round(actor: Model, number: int, random: np.random.Generator) -> tuple:
    """The learner's decisions, whether it won each game, and each game's kind of rival."""
    seat = number % 4
    kinds = random.choice(len(RIVALS), GAMES_A_ROUND, p=list(RIVALS.values()))
    decisions = []

    def learner(turn: Turn, luck: Small) -> Flags:
        legal = turn.legal
        looked_up = features(afterstates(turn, legal), seat, batch.rules.sides).T.copy()
        logits = np.full(legal.shape, -1e9)
        logits[legal] = actor.scores(looked_up) / TEMPERATURE
        odds = np.exp(logits - logits.max(axis=0))
        chosen = first_best(logits + random.gumbel(size=legal.shape), legal)
        games = batch.games[np.nonzero(legal)[1]]
        decisions.append(Decision(games, looked_up, chosen[legal], (odds / odds.sum(0))[legal]))
        return chosen

    def rival(turn: Turn, luck: Small) -> Flags:
        kind = kinds[batch.games]
        choices = [POLICIES[name](turn.only(kind == k), luck) for k, name in enumerate(RIVALS)]
        return np.any(choices, axis=0)

    policies = [learner if player == seat else rival for player in range(4)]
    games = range(number * GAMES_A_ROUND, (number + 1) * GAMES_A_ROUND)
    batch = Batch(dw.Match("royal-race").state, policies, game_keys(SEED, games))
    batch.run()
    return decisions, batch.winners == seat, kinds


def lessons(decisions: list[Decision], won: Flags, critic: Model) -> tuple:
    """For the critic, chosen positions and their targets. For the actor, moves and their pushes."""
    returns = won.astype(np.float64)
    for_critic, for_actor = [], []
    for games, looked_up, chosen, probability in reversed(decisions):
        chances = critic.chances(looked_up)
        expected = np.bincount(games, probability * chances, GAMES_A_ROUND)
        pushes = (chosen - probability) * (returns - expected)[games]
        in_doubt = abs(chosen - probability) > 0.002
        for_actor.append((looked_up[in_doubt], pushes[in_doubt] * 10))
        playing = games[chosen]
        for_critic.append((looked_up[chosen], returns[playing]))
        returns[playing] = expected[playing] + TRACE * (returns[playing] - chances[chosen])
    return [
        [np.concatenate(part) for part in zip(*rows, strict=True)]
        for rows in (for_critic, for_actor)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=800)
    rounds = parser.parse_args().rounds
    critic = actor = Model()
    random, rates = np.random.default_rng(SEED), []
    for number in range(rounds):
        if number == CRITIC_ROUNDS:
            actor = critic.fork()
        decisions, won, kinds = play_round(actor, number, random)
        (positions, targets), (moves, pushes) = lessons(decisions, won, critic)
        for rows in np.array_split(random.permutation(len(targets)), len(targets) // MINIBATCH):
            errors = targets[rows] - critic.chances(positions[rows])
            critic.push(positions[rows], errors, 0.002 * 0.1 ** min(1, number / CRITIC_ROUNDS))
        if actor is not critic:
            actor.push(moves, pushes, ACTOR_RATE * (1.02 - number / rounds))
        rates.append([won[kinds == kind].mean() for kind in range(len(RIVALS))])
        if number % 50 == 49:
            recent = dict(zip(RIVALS, np.mean(rates[-50:], axis=0).round(4).tolist(), strict=True))
            print(f"{(number + 1) * GAMES_A_ROUND:>9,} games: {recent}", flush=True)
    whole = np.round(actor.weights * UNITS).astype(int).tolist()
    expert.WEIGHTS_FILE.write_text(json.dumps(whole, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
