"""Moves a network's weights against their gradient.

The method is of the Shampoo family: a matrix's mean gradient is whitened from both sides. Features
overlap a great deal, and Adam, which scales each weight alone, is slow to learn what tells them
apart.
"""

import numpy as np

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.learnt.features import Rows
from dragonwidgets.chances.learnt.network import Network

_WARM_UP_STEPS = 100
_NEW_MEAN, _NEW_SPREAD = 0.1, 0.05  # a gradient's share in each running mean
_SPREAD_EVERY, _WHITENER_EVERY = 4, 40  # steps
_DAMPING = 1e-3  # of the mean variance, so that no direction without any is blown up
_TINY = 1e-30


def _whitener(spread: Rows) -> Rows:
    """Gives the inverse square root, up to a factor.

    Eigenvectors differ between LAPACK's builds wherever eigenvalues are equal. This product of
    them does not, and rounding it to 32 bits drops the last digits, which do.
    """
    variances, axes = np.linalg.eigh(spread.astype(np.float64))
    scales = (variances.clip(0) / (variances.mean() + _TINY) + _DAMPING) ** -0.5
    whitener: Rows = ((axes * scales) @ axes.T).astype(np.float32)
    return whitener


class _Whitened:
    """Keeps the running means for one matrix."""

    def __init__(self, matrix: Rows) -> None:
        self._mean = np.zeros_like(matrix)
        self._spreads = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in matrix.shape)

    def direction(self, gradient: Rows, step: int) -> Rows:
        """Gives a matrix whose mean square is 1. `step` counts from 1."""
        early = step < _WHITENER_EVERY
        if early or step % _SPREAD_EVERY == 0:
            sides = gradient @ self._right, gradient.T @ self._left
            for spread, side in zip(self._spreads, map(_of_even_size, sides), strict=True):
                spread += _NEW_SPREAD * (side @ side.T - spread)
        if step.bit_count() == 1 if early else step % _WHITENER_EVERY == 0:
            self._left, self._right = map(_whitener, self._spreads)
        self._mean += _NEW_MEAN * (gradient - self._mean)
        return _of_even_size(self._left @ self._mean @ self._right)


def _of_even_size(matrix: Rows) -> Rows:
    size = float(np.mean(matrix * matrix, dtype=np.float64)) ** 0.5
    return matrix / np.float32(size or 1)


class Descent:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._means = [_Whitened(matrix) for matrix in network.matrices]

    def step(self, features: Rows, targets: Floats, rate: float) -> float:
        """Moves the chances towards the targets, and gives the mean distance that they had.

        The targets are [state, seat from the mover on]. A typical weight moves by `rate`.
        """
        network = self._network
        way = network.forward(features)
        gradients = network.gradients(way, targets)
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        for matrix, mean, gradient in zip(network.matrices, self._means, gradients, strict=True):
            matrix -= rate * mean.direction(gradient, self._steps)
        return float(np.abs(way.chances - targets).mean())
