"""Everybody meets everybody, and each table plays the same dice once from each seat."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.runner import Seating
from dragonwidgets.batch.streams import Words, game_keys


def _larger_tables(entrants: int, size: int, rounds: int, seed: int) -> NDArray[np.intp]:
    """[table, seat]. In each round the entrants stand in a fresh circle.

    For each distance round it a pattern of seats is drawn that includes that distance, and is
    turned through the whole circle. So all play equally often, and every two share a table.
    """
    distances = entrants // 2
    numbers = range(rounds * distances * entrants)
    first, second = game_keys(seed, numbers, "schedule").reshape(2, rounds, distances, entrants)
    circles, order = second[:, 0].argsort(), first.astype(np.int64)
    order[..., 0] = order[:, np.arange(distances), np.arange(1, distances + 1)] = -1
    patterns = order.argsort(kind="stable")[..., :size]
    patterns = np.take_along_axis(patterns, first[..., :size].argsort(), axis=2)
    places = (patterns[:, :, None] + np.arange(entrants)[:, None]) % entrants
    return np.take_along_axis(circles, places.reshape(rounds, -1), axis=1).reshape(-1, size)


def round_robin(entrants: int, size: int, games: int, seed: int) -> tuple[Seating, Words]:
    """The seating and the dice numbers of the whole rounds that come nearest to so many games."""
    if entrants < size:
        return np.zeros((size, 0), np.uint8), np.zeros(0, np.uint32)
    pairs = np.array(list(combinations(range(entrants), 2)))
    a_round = len(pairs) if size == 2 else entrants // 2 * entrants
    rounds = max(1, round(games / (a_round * size)))
    tables = (
        np.tile(pairs, (rounds, 1)) if size == 2 else _larger_tables(entrants, size, rounds, seed)
    )
    turned = np.stack([np.roll(tables, shift, axis=1) for shift in range(size)], axis=1)
    dice = np.repeat(np.arange(len(tables), dtype=np.uint32), size)
    return turned.reshape(-1, size).T.astype(np.uint8), dice
