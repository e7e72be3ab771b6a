"""Who sits where in each game of a tournament."""

from itertools import permutations

import numpy as np

from dragonwidgets.analysis.playouts import Seating
from dragonwidgets.analysis.streams import game_keys

_MOST_ARRANGED = 5  # with more entrants there are too many tables to play each
_GAMES_AT_ONCE = 100_000


def _every_table(entrants: int, size: int, games: int) -> Seating:
    """The entrants stand in each possible circle, and each run of neighbours is a table."""
    circles = [[0, *order] for order in permutations(range(1, entrants))][: games // entrants]
    tables = [(circle * 2)[start : start + size] for circle in circles for start in range(entrants)]
    shares = np.diff(games * np.arange(len(tables) + 1) // len(tables))
    return np.repeat(np.array(tables, np.uint8).T, shares, axis=1)


def _drawn_rounds(entrants: int, size: int, rounds: range, seed: int) -> Seating:
    """A round has a game for each entrant, and gives each entrant each seat once.

    Its circle is drawn afresh, and so are the distances round it between a table's seats. With
    neighbours alone, a bot's games would share their rivals, and vary more than chance allows.
    """
    numbers = range(rounds.start * entrants, rounds.stop * entrants)
    circles, orders = game_keys(seed, numbers, "seating").reshape(2, -1, entrants).argsort(axis=2)
    places = (orders[:, :size].T[:, :, None] + np.arange(entrants)) % entrants
    return np.take_along_axis(circles[None], places, axis=2).reshape(size, -1).astype(np.uint8)


def seat_entrants(entrants: int, size: int, games: int, seed: int) -> Seating:
    if entrants <= _MOST_ARRANGED:
        return _every_table(entrants, size, games)
    rounds, step = range(-(-games // entrants)), _GAMES_AT_ONCE // entrants
    parts = [_drawn_rounds(entrants, size, rounds[at : at + step], seed) for at in rounds[::step]]
    return np.concatenate(parts, axis=1)[:, :games]
