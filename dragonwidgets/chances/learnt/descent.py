"""Moves a network's weights against their gradient.

The method is known as SOAP: Adam, along the axes on which a matrix's gradients vary independently.
Features overlap a great deal, and plain Adam is slow to learn what tells them apart.
"""

import numpy as np

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.learnt.features import Rows
from dragonwidgets.chances.learnt.network import Network

_WARM_UP_STEPS = 100
_NEW_MEAN, _NEW_SQUARE, _NEW_SPREAD = 0.1, 0.01, 0.03  # a gradient's share in each running mean
_SPREAD_EVERY, _AXES_EVERY = 4, 40  # steps


def _axes_of(spread: Rows) -> Rows:
    axes: Rows = np.linalg.eigh(spread.astype(np.float64))[1].astype(np.float32)
    return axes


class _TurnedAdam:
    """Keeps the running means for one matrix. Those of the gradient are along its axes."""

    def __init__(self, matrix: Rows) -> None:
        self._mean, self._square = np.zeros_like(matrix), np.zeros_like(matrix)
        self._spreads = [np.zeros((size, size), np.float32) for size in matrix.shape]
        self._left, self._right = (np.eye(size, dtype=np.float32) for size in matrix.shape)

    def direction(self, gradient: Rows, step: int) -> Rows:
        """`step` counts from 1."""
        early = step < _AXES_EVERY
        if early or step % _SPREAD_EVERY == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += _NEW_SPREAD * (side @ side.T - spread)
        if step.bit_count() == 1 if early else step % _AXES_EVERY == 0:
            mean = self._left @ self._mean @ self._right.T
            self._left, self._right = map(_axes_of, self._spreads)
            self._mean = self._left.T @ mean @ self._right
        turned = self._left.T @ gradient @ self._right
        self._mean += _NEW_MEAN * (turned - self._mean)
        self._square += _NEW_SQUARE * (turned * turned - self._square)
        size = np.sqrt(self._square / (1 - (1 - _NEW_SQUARE) ** step)) + 1e-9
        direction: Rows = self._left @ (self._mean / size) @ self._right.T
        return direction


class Descent:
    def __init__(self, network: Network) -> None:
        self._network, self._steps = network, 0
        self._adams = [_TurnedAdam(matrix) for matrix in network.matrices]

    def step(self, features: Rows, targets: Floats, rate: float) -> float:
        """Moves the chances towards the targets, and gives the mean distance that they had.

        The targets are [state, seat from the mover on].
        """
        network = self._network
        way = network.forward(features)
        gradients = network.gradients(way, targets)
        self._steps += 1
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        for matrix, adam, gradient in zip(network.matrices, self._adams, gradients, strict=True):
            matrix -= rate * adam.direction(gradient, self._steps)
        return float(np.abs(way.chances - targets).mean())
