"""Lets a seed repeat bots that use `random` or `np.random`, in any process and on any thread."""

import io
import pickle
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import RLock, get_ident
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import mtrand

# The one generator behind each module's functions.
_GENERATORS: dict[ModuleType, Any] = {
    random: random.random.__self__,  # type: ignore[attr-defined]
    np.random: np.random.random.__self__,  # type: ignore[attr-defined]
}

_borrowed = RLock()  # they are the whole process's, so threads take turns with them


@cache
def _functions(module: ModuleType) -> dict[str, Callable[..., object]]:
    every = {name: getattr(module, name) for name in module.__all__}
    return {n: f for n, f in every.items() if getattr(f, "__self__", None) is _GENERATORS[module]}


@contextmanager
def _set_aside(module: ModuleType, spare: Any) -> Iterator[None]:
    """Other threads draw from the spare meanwhile, as the timers on a Dask worker do."""
    borrower: int | None = get_ident()
    before = {name: getattr(module, name) for name in _functions(module)}

    def by_thread(own: Callable[..., object], others: Callable[..., object]) -> object:
        return lambda *given, **named: (own if borrower in (get_ident(), None) else others)(
            *given, **named
        )

    for name, function in before.items():
        setattr(module, name, by_thread(function, getattr(spare, name)))
    try:
        yield
    finally:
        borrower = None
        vars(module).update(before)


@contextmanager
def borrowed_generators() -> Iterator[None]:
    """Whatever this thread seeds or draws inside, everybody else's numbers go on as they were."""
    with _borrowed, ExitStack() as stack:
        bits = mtrand.get_bit_generator()  # the user may have set one of any kind
        pythons, numpys = random.Random(0), np.random.RandomState(bits)
        pythons.setstate(random.getstate())
        numpys.set_state(np.random.get_state(legacy=False))
        stack.callback(lambda: random.setstate(pythons.getstate()))
        stack.callback(lambda: np.random.set_state(numpys.get_state(legacy=False)))
        stack.callback(mtrand.set_bit_generator, bits)
        stack.enter_context(_set_aside(random, pythons))
        stack.enter_context(_set_aside(np.random, numpys))
        mtrand.set_bit_generator(np.random.MT19937(0))
        yield


def _generator(index: int) -> object:
    return list(_GENERATORS.values())[index]


def pack(value: object) -> bytes:
    """A pickle that holds the code of a notebook's functions, for a process that lacks them."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        """Pickles a bot so that it still draws from the seeded generators.

        After `from random import choice`, a plain pickle would carry a copy of the generator.
        """

        def reducer_override(self, part: object) -> Any:
            for index, generator in enumerate(_GENERATORS.values()):
                if part is generator:
                    return _generator, (index,)
            return super().reducer_override(part)

    file = io.BytesIO()
    Packer(file, pickle.HIGHEST_PROTOCOL).dump(value)
    return file.getvalue()
