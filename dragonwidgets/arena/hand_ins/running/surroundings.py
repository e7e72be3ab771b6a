"""Adapts Python and its libraries within a hand-in's process, before the student's code runs.

All that leans there on other libraries' internals is in this file.
"""

import os
import random
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from types import SimpleNamespace
from typing import Any

from dragonwidgets.arena.hand_ins.running.file_log import LOADERS, FileLog
from dragonwidgets.players.asking import seed_generators

_SKIPPED_SLEEPS = 1_000  # for one answer: code that sleeps more often is polling
_NO_SHARED_MEMORY = (
    "A hand-in cannot share memory between processes, as multiprocessing does. Use threads."
)

Patch = Callable[[Any], None]


class _AfterImport:
    """A finder that has a module patched as soon as it is imported, by whoever."""

    def __init__(self, patches: Sequence[tuple[str, Patch]]) -> None:
        self._patches = patches
        for name in {name for name, _ in patches} & sys.modules.keys():
            self._patch(sys.modules[name])

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if all(name != patched for patched, _ in self._patches):
            return None
        spec: Any = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return None
        run = spec.loader.exec_module

        def run_and_patch(module: Any) -> None:
            run(module)
            self._patch(module)

        spec.loader.exec_module = run_and_patch
        return spec  # type: ignore[no-any-return]

    def _patch(self, module: Any) -> None:
        for name, patch in self._patches:
            if name == module.__name__:
                with suppress(AttributeError):  # it is a student's own module of that name
                    patch(module)


def _thread_pools_without_semaphores(pool: Any) -> None:
    """A ThreadPool takes a queue of processes, whose locks would need shared memory."""
    from multiprocessing.queues import SimpleQueue

    locks: Any = SimpleNamespace(Lock=threading.Lock)
    context = SimpleNamespace(SimpleQueue=partial(SimpleQueue, ctx=locks))

    def start(
        self: Any, processes: Any = None, initializer: Any = None, initargs: Any = ()
    ) -> None:
        pool.Pool.__init__(self, processes, initializer, initargs, context=context)

    pool.ThreadPool.__init__ = start


def _explain_refused_semaphores(synchronize: Any) -> None:
    make = synchronize.SemLock.__init__

    def make_or_explain(*given: Any, **named: Any) -> None:
        try:
            make(*given, **named)
        except PermissionError:
            raise PermissionError(_NO_SHARED_MEMORY) from None

    synchronize.SemLock.__init__ = make_or_explain


def _is_alone() -> bool:
    """Tells whether there is no other thread, and no child, that a sleep could be waiting for."""
    with suppress(ChildProcessError, AttributeError):
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        return False
    return threading.active_count() == 1


class Surroundings:
    """Makes a run repeatable, spares it its sleeps, and has its files watched."""

    def __init__(self, files: FileLog) -> None:
        self._keys: Sequence[int] = (0, 0)
        self._entropy, self.sleeps = random.Random(0), 0
        patches: list[tuple[str, Patch]] = [
            ("time", self._skip_sleeps),
            ("tqdm", lambda tqdm: setattr(tqdm.tqdm, "monitor_interval", 0)),  # an idle thread
            ("random", self._seed_fresh_generators),
            # Our own fresh seeds come from there, and so do NumPy's.
            ("secrets", lambda secrets: setattr(secrets, "randbits", self._entropy.getrandbits)),
            ("numpy.random", lambda numpys: numpys.seed(self._keys[0] ^ self._keys[1])),
            ("torch", lambda torch: torch.manual_seed(0)),
            ("multiprocessing.pool", _thread_pools_without_semaphores),
            ("multiprocessing.synchronize", _explain_refused_semaphores),
            *((name, files.watch_loaders) for name in LOADERS),
        ]
        sys.meta_path.insert(0, _AfterImport(patches))
        self.seed(self._keys)

    def seed(self, keys: Sequence[int]) -> None:
        self._keys = keys
        seed_generators(keys)

    def _seed_fresh_generators(self, pythons: Any) -> None:
        seed = pythons.Random.seed

        def repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self._entropy.getrandbits(128) if a is None else a, version)

        pythons.Random.seed, pythons.seed = repeatably, partial(repeatably, pythons.random.__self__)

    def _skip_sleeps(self, clocks: Any) -> None:
        sleep = clocks.sleep

        def unless_pointless(seconds: float) -> None:
            self.sleeps += 1
            sleep(min(seconds, 0) if self.sleeps <= _SKIPPED_SLEEPS and _is_alone() else seconds)

        clocks.sleep = unless_pointless
