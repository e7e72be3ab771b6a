"""A small neural network that turns a position into win chances.

All seats go through the same weights. Each layer sees what the one before made of the seat's own
row of features, and the mean of that over all seats. Every layer adds to the seat's score, and the
softmax of the scores is the chances. So one set of weights fits any number of seats and tokens.
"""

import os
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.learnt.features import STEPS, Rows, count_bins, features_of, width
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.state import Rules

Units = tuple[int, ...]  # of each layer

USUAL_UNITS = (64, 48, 32)

_AT_ONCE = 2_048  # rows; more would fall out of the processor's cache


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def one_core() -> AbstractContextManager[object]:
    """Keeps NumPy to one thread. On matrices this small, more only wait for each other."""
    if os.cpu_count() == 1:  # as in Pyodide, where looking for the libraries prints a warning
        return nullcontext()
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


class Pass(NamedTuple):
    """What a way forward through the network leaves for the way back."""

    rows: list[Rows]  # the features, and then what each layer made of them
    means: list[Rows]  # of each layer's input, over the seats
    chances: Floats


def _shapes(rules: Rules, units: Units) -> list[tuple[int, int]]:
    """Gives each layer's matrix, with the rows for the mean last, and then that of the score."""
    return [*((2 * a, b) for a, b in pairwise((width(rules), *units))), (sum(units), 1)]


def count_weights(rules: Rules, units: Units) -> int:
    return sum(map(prod, _shapes(rules, units)))


class Network:
    def __init__(self, rules: Rules, weights: Rows, units: Units) -> None:
        self.rules, self.weights, self.units = rules, weights, units
        self.features, shapes = features_of(rules), _shapes(rules, units)
        parts = np.split(weights, np.cumsum([prod(shape) for shape in shapes[:-1]]))
        # These are views, so a change to one is a change to `weights`.
        self.matrices = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
        scoring = np.split(parts[-1], np.cumsum(units[:-1], dtype=int))
        self._layers = [
            (*np.split(matrix, 2), score)
            for matrix, score in zip(self.matrices[:-1], scoring, strict=True)
        ]

    @classmethod
    def untrained(
        cls, rules: Rules, chance: np.random.Generator, units: Units = USUAL_UNITS
    ) -> "Network":
        network = cls(rules, chance.standard_normal(count_weights(rules, units), np.float32), units)
        first, *middle, score = network.matrices
        first *= 0.3
        # Random weights for single cells would be noise between neighbours, and slow to unlearn.
        first[: count_bins(rules)] = first[width(rules) - STEPS :] = 0
        for matrix in middle:
            matrix *= (2 / len(matrix)) ** 0.5
        score *= 0.02
        return network

    def copy(self) -> "Network":
        return Network(self.rules, self.weights.copy(), self.units)

    def __call__(self, states: States) -> Floats:
        count, step = len(states.turn), _AT_ONCE // self.rules.players
        parts = (states.take(np.arange(at, min(at + step, count))) for at in range(0, count, step))
        with one_core():
            return np.concatenate([self.forward(self.features(part)).chances for part in parts])

    def forward(self, features: Rows) -> Pass:
        players, count, _ = features.shape
        rows, means = [features.reshape(players * count, -1)], []
        evenly, scores = np.full(players, 1 / players, np.float32), np.zeros(len(rows[0]))
        for own, shared, score in self._layers:
            means.append((evenly @ rows[-1].reshape(players, -1)).reshape(count, -1))
            made = rows[-1] @ own
            made.reshape(players, count, -1)[:] += means[-1] @ shared
            rows.append(np.maximum(made, 0, out=made))
            scores += made @ score
        by_seat = scores.reshape(players, count)
        odds = np.exp(by_seat - by_seat.max(axis=0))
        return Pass(rows, means, (odds / odds.sum(axis=0)).T)

    def gradients(self, way: Pass, targets: Floats) -> list[Rows]:
        """Gives, for each matrix, the gradient of the mean cross-entropy with the targets."""
        count, players = targets.shape
        by_score = ((way.chances - targets).T / count).astype(np.float32).reshape(-1, 1)
        found = [np.concatenate([made.T @ by_score for made in way.rows[1:]])]
        by_made = np.zeros_like(way.rows[-1])
        for depth, (own, shared, score) in reversed(list(enumerate(self._layers))):
            by_made += by_score * score
            by_made *= way.rows[depth + 1] > 0
            by_mean = by_made.reshape(players, count, -1).sum(axis=0)
            halves = way.rows[depth].T @ by_made, way.means[depth].T @ by_mean
            found.append(np.concatenate(halves))
            if depth:
                by_made = by_made @ own.T
                by_made.reshape(players, count, -1)[:] += by_mean @ (shared.T / players)
        return found[::-1]
