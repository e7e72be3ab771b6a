"""Dice for simulations: roll n of game g is a hash of the seed, g and n.

So a game has the same dice in any batch, in any process, and in the plain engine. Each roll comes
with a "luck", for a fair choice among its moves.
"""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.engine.moves import Faces
from dragonwidgets.engine.rules import BaseRules

Words = NDArray[np.uint32]
Games = range | Words  # their numbers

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


def lucks(rules: BaseRules) -> int:
    """How many there are: a number that every count of moves divides."""
    return 12 if rules.tokens <= 4 else 840


@lru_cache(maxsize=16)
def _face_in_each_slot(faces: Faces) -> NDArray[np.uint8]:
    return np.repeat(np.arange(len(faces), dtype=np.uint8), [weight for _, weight in faces])


def draw(rules: BaseRules, keys: Words, rolls: Words) -> tuple[NDArray[np.uint8], NDArray[Any]]:
    """For each game, the index of a face, and a luck."""
    words: Words = rolls * np.uint32(0x9E3779B9)
    words += keys[0]
    _mix(words, keys[1])
    faces, count = _face_in_each_slot(rules.faces), lucks(rules)
    total = len(faces)
    if total * count < 256:
        drawn = (words // (2**32 // (total * count) + 1)).astype(np.uint8)
        slot = drawn // count
        luck: NDArray[Any] = (drawn - slot * count).view(np.int8)
    else:
        share = 2**32 // total + 1
        wide = words // share
        within = words - wide * share
        slot, luck = wide.astype(np.uint16), (within - within // count * count).astype(np.int16)
    if total == len(rules.faces):
        return slot.astype(np.uint8, copy=False), luck
    return faces.take(slot), luck


def game_rolls(rules: BaseRules, keys: Words, first: int = 0) -> Iterator[tuple[int, float]]:
    """One game's dice from its `first` roll on, each with a luck in [0, 1)."""
    for start in range(first, 2**32 - _AHEAD, _AHEAD):
        faces, luck = draw(rules, keys, np.arange(start, start + _AHEAD, dtype=np.uint32))
        dice = np.take(rules.rolls, faces).tolist()
        yield from zip(dice, ((luck + 0.5) / lucks(rules)).tolist(), strict=True)
