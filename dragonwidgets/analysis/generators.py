"""Makes bots that use `random` or `np.random` repeat with a simulation's seed, in any process."""

import io
import pickle
import random
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

import cloudpickle
import numpy as np

from dragonwidgets.analysis.streams import Words

# The two generators are the whole process's, so threads take turns with them.
_borrowed = RLock()


@contextmanager
def borrowed_generators() -> Iterator[None]:
    """Whatever is seeded or drawn inside, the caller's generators go on as they were."""
    with _borrowed:
        pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
        try:
            yield
        finally:
            random.setstate(pythons)
            np.random.set_state(numpys)


def seed_generators(keys: Words) -> None:
    """From one game's keys, so that the game goes the same way in whichever job it falls."""
    random.seed(int(keys[0]) << 32 | int(keys[1]))
    np.random.seed(int(keys[0] ^ keys[1]))


def _generator(index: int) -> object:
    return (random.random.__self__, np.random.random.__self__)[index]  # type: ignore[attr-defined]


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    """After `from random import choice`, a plain pickle would carry a copy of the generator."""

    def reducer_override(self, value: object) -> Any:
        for index in range(2):
            if value is _generator(index):
                return _generator, (index,)
        return super().reducer_override(value)


def pack(value: object) -> bytes:
    """A pickle that holds the code of a notebook's functions, for a process that lacks them."""
    file = io.BytesIO()
    _Packer(file, pickle.HIGHEST_PROTOCOL).dump(value)
    return file.getvalue()
