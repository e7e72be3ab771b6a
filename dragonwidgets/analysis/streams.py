"""Dice for simulations: roll n of game g is a hash of the seed, g and n.

So a game has the same dice in any batch, in any process, and in the plain engine. A draw is one
of 72 equally likely numbers: six faces, times twelve for a fair choice among up to four moves.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.engine.errors import IllegalActionError
from dragonwidgets.play.dice import MAX_ROLLS

LUCKS = 12

Words = NDArray[np.uint32]
Games = range | Words  # their numbers

_BUCKET = 2**32 // (6 * LUCKS) + 1
_AHEAD = 250


def _mix(words: Words, key: Words | int) -> Words:
    """Two rounds of xorshift and multiply, in place, with a key folded in between them."""
    words ^= words >> 16
    words *= 0x7FEB352D
    words ^= key
    words ^= words >> 15
    words *= 0x846CA68B
    return words


def game_keys(seed: int, games: Games, purpose: str = "simulation") -> Words:
    """Two words for each game: a row of starting points, and a row of keys."""
    salt = Random(f"{purpose} {seed}").getrandbits
    if isinstance(games, range):
        games = np.arange(games.start, games.stop, dtype=np.uint32)
    salted = (games ^ np.uint32(salt(32)) for _ in range(2))
    return np.stack([_mix(_mix(words, salt(32)), salt(32)) for words in salted])


def draw(keys: Words, rolls: Words) -> NDArray[np.uint8]:
    words: Words = rolls * np.uint32(0x9E3779B9)
    words += keys[0]
    return (_mix(words, keys[1]) // _BUCKET).astype(np.uint8)


def game_rolls(keys: Words) -> Iterator[tuple[int, float]]:
    """One game's dice up to the limit of rolls, each with a luck in [0, 1)."""
    for start in range(0, MAX_ROLLS, _AHEAD):
        faces, lucks = np.divmod(
            draw(keys, np.arange(start, start + _AHEAD, dtype=np.uint32)), LUCKS
        )
        yield from zip((faces + 1).tolist(), ((lucks + 0.5) / LUCKS).tolist(), strict=True)


def too_long(evidence: str = "") -> IllegalActionError:
    return IllegalActionError(
        f"A game under these rules has no winner after {MAX_ROLLS:,} rolls, which is the limit. "
        f"{evidence or 'Make it shorter: fewer seats, tokens, captures or snakes.'}"
    )
