"""Moves a network's weights against their gradient."""

from typing import Any

import numpy as np

from dragonwidgets.chances.learnt.features import Rows, count_bins
from dragonwidgets.chances.learnt.network import Network

_WARM_UP_STEPS = 200
_BUMP_CELLS = 6
_CELL_RATE = 0.1  # of the usual one


class _Adam:
    def __init__(self) -> None:
        self._steps = 0
        self._mean: Any = 0
        self._square: Any = 0

    def direction(self, gradient: Rows) -> Rows:
        self._steps += 1
        self._mean = self._mean + 0.1 * (gradient - self._mean)
        self._square = self._square + 0.002 * (gradient * gradient - self._square)
        scale = min(1, self._steps / _WARM_UP_STEPS) * (1 - 0.998**self._steps) ** 0.5
        direction: Rows = scale * self._mean / (np.sqrt(self._square) + 1e-9)
        return direction


class Descent:
    """Adam. The weights of single cells move slowly, and also together, in overlapping bumps.

    So a cell learns from its neighbours first, and only later how it differs from them.
    """

    def __init__(self, network: Network) -> None:
        self._weights, bins = network.weights, count_bins(network.rules)
        self._cells = network.layers.first[:bins]
        centres = np.linspace(1, bins - 2, bins // _BUMP_CELLS + 2)
        bumps = (1 - abs(np.arange(bins)[:, None] - centres) / _BUMP_CELLS).clip(0)
        bumps[[0, -1]] = 0  # the yard and the goal are like no cell
        ends = np.eye(bins)[:, [0, -1]]
        self._bumps = np.hstack([bumps, ends]).astype(np.float32)
        self._each, self._together = _Adam(), _Adam()

    def step(self, gradient: Rows, rate: float) -> None:
        cells = self._cells
        step = rate * self._each.direction(gradient)
        step[: cells.size] *= _CELL_RATE
        self._weights -= step
        by_bump = self._bumps.T @ gradient[: cells.size].reshape(cells.shape)
        cells -= rate * self._bumps @ self._together.direction(by_bump)
