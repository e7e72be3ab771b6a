"""Dice for simulations: roll n of game g is a hash of the seed, g and n.

So a game has the same dice in any batch, in any process, and in the plain engine. A draw is one
of 72 equally likely numbers: six faces, times twelve for a fair choice among up to four moves.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.play.dice import MAX_ROLLS, Dice

LUCKS = 12

Words = NDArray[np.uint32]

_BUCKET = 2**32 // (6 * LUCKS) + 1
_AHEAD = 512


def _mix(words: Words, key: Words | int) -> Words:
    """Two rounds of xorshift and multiply, in place, with a key folded in between them."""
    words ^= words >> 16
    words *= 0x7FEB352D
    words ^= key
    words ^= words >> 15
    words *= 0x846CA68B
    return words


def game_keys(seed: int, games: range) -> Words:
    """Two words for each game: a row of starting points, and a row of keys."""
    salt = Random(f"simulation {seed}").getrandbits
    numbers = np.arange(games.start, games.stop, dtype=np.uint32)
    salted = (numbers ^ np.uint32(salt(32)) for _ in range(2))
    return np.stack([_mix(_mix(words, salt(32)), salt(32)) for words in salted])


def draw(keys: Words, rolls: Words) -> NDArray[np.uint8]:
    words: Words = rolls * np.uint32(0x9E3779B9)
    words += keys[0]
    return (_mix(words, keys[1]) // _BUCKET).astype(np.uint8)


class GameDice(Dice):
    """One simulated game's dice, for a `Match`."""

    def __init__(self, keys: Words) -> None:
        self.script, self.seed, self._keys, self._draws = (), 0, keys, []

    def _at(self, index: int) -> float:
        while (drawn := len(self._draws)) <= index:
            rolls = np.arange(drawn, drawn + _AHEAD, dtype=np.uint32)
            self._draws += ((draw(self._keys, rolls) + 0.5) / LUCKS).tolist()
        return self._draws[index]


def too_long() -> IllegalActionError:
    return IllegalActionError(f"A game under these rules had no winner after {MAX_ROLLS:,} rolls.")
