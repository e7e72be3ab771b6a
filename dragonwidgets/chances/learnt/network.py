"""A small neural network that turns a position into win chances.

All seats go through the same weights: a first layer on the seat's own row of features, then a
second that also sees the mean of all the first. That gives each seat a score, and the softmax of
the scores is the chances. So one set of weights fits any number of seats and tokens.
"""

import os
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.learnt.features import Rows, count_bins, features_of, width
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.state import Rules

_FIRST, _SECOND = 64, 32  # units
_AT_ONCE = 4_096  # rows; more would fall out of the processor's cache


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def one_core() -> AbstractContextManager[object]:
    """Keeps NumPy to one thread. On matrices this small, more only wait for each other."""
    if os.cpu_count() == 1:  # as in Pyodide, where looking for the libraries prints a warning
        return nullcontext()
    limit: AbstractContextManager[object] = _libraries().limit(limits=1, user_api="blas")
    return limit


class Layers(NamedTuple):
    first: Rows
    own: Rows
    shared: Rows
    first_out: Rows
    second_out: Rows


class Pass(NamedTuple):
    """What a way forward through the network leaves for the way back."""

    rows: Rows
    first: Rows
    mean: Rows
    second: Rows
    chances: Floats


def _shapes(rules: Rules) -> list[tuple[int, ...]]:
    return [(width(rules), _FIRST), (_FIRST, _SECOND), (_FIRST, _SECOND), (_FIRST,), (_SECOND,)]


def count_weights(rules: Rules) -> int:
    return sum(int(np.prod(shape)) for shape in _shapes(rules))


def _layers(rules: Rules, weights: Rows) -> Layers:
    """Views of the weights."""
    shapes = _shapes(rules)
    spans = pairwise(np.cumsum([0, *map(np.prod, shapes)]))
    return Layers(*(weights[a:b].reshape(s) for (a, b), s in zip(spans, shapes, strict=True)))


def first_weights(rules: Rules, chance: np.random.Generator) -> Rows:
    weights = chance.standard_normal(count_weights(rules), np.float32)
    for layer, scale in zip(_layers(rules, weights), (0.3, 0.12, 0.12, 0.02, 0.02), strict=True):
        layer *= scale
    # Random weights for single cells would be noise between neighbours, which is slow to unlearn.
    _layers(rules, weights).first[: count_bins(rules)] = 0
    return weights


class Network:
    def __init__(self, rules: Rules, weights: Rows) -> None:
        self.rules, self.weights = rules, weights
        self.features, self.layers = features_of(rules), _layers(rules, weights)

    def __call__(self, states: States) -> Floats:
        count, step = len(states.turn), _AT_ONCE // self.rules.players
        parts = (states.take(np.arange(at, min(at + step, count))) for at in range(0, count, step))
        with one_core():
            return np.concatenate([self.forward(self.features(part)).chances for part in parts])

    def forward(self, rows: Rows) -> Pass:
        layers, (players, count, _) = self.layers, rows.shape
        first = rows.reshape(players * count, -1) @ layers.first
        np.maximum(first, 0, out=first)
        mean = np.full(players, 1 / players, np.float32) @ first.reshape(players, -1)
        mean = mean.reshape(count, -1)
        second = first @ layers.own
        second.reshape(players, count, -1)[:] += mean @ layers.shared
        np.maximum(second, 0, out=second)
        scores = (first @ layers.first_out + second @ layers.second_out).reshape(players, count)
        odds = np.exp((scores - scores.max(axis=0)).astype(np.float64))
        return Pass(rows, first, mean, second, (odds / odds.sum(axis=0)).T)

    def gradient(self, way: Pass, targets: Floats) -> Rows:
        """Gives the gradient of the mean cross-entropy between the targets and the chances."""
        layers, (players, count, _) = self.layers, way.rows.shape
        by_score = ((way.chances - targets).T / count).astype(np.float32).reshape(-1, 1)
        by_second = by_score * layers.second_out * (way.second > 0)
        by_shared = by_second.reshape(players, count, -1).sum(axis=0)
        by_first = by_second @ layers.own.T + by_score * layers.first_out
        by_first.reshape(players, count, -1)[:] += by_shared @ layers.shared.T / players
        by_first *= way.first > 0
        parts = Layers(
            way.rows.reshape(players * count, -1).T @ by_first,
            way.first.T @ by_second,
            way.mean.T @ by_shared,
            way.first.T @ by_score,
            way.second.T @ by_score,
        )
        return np.concatenate([part.ravel() for part in parts])
