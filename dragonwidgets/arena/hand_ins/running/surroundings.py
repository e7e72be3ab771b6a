"""Adapts Python and its libraries within a hand-in's process, before the student's code runs.

All that leans there on other libraries' internals is in this file.
"""

import os
import random
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, wraps
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from dragonwidgets.players.asking import seed_generators

_SKIPPED_SLEEPS = 1_000  # for one answer: code that sleeps more often is polling
_STARTS_A_PROCESS = {"subprocess.Popen", "os.fork", "os.posix_spawn"}
_LOADERS = ("json", "pickle", "numpy", "joblib", "torch")  # each has a load()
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


class Surroundings:
    """Makes a run repeatable, spares it its sleeps, and shows which files it reads."""

    def __init__(self, folder: Path, note: Callable[[str], None]) -> None:
        self._folder, self._note = f"{folder}{os.sep}", note
        self._keys: Sequence[int] = (0, 0)
        self._entropy = random.Random(0)
        self._has_children, self.sleeps = False, 0
        patches: list[tuple[str, Patch]] = [
            ("time", self._skip_sleeps),
            ("random", self._seed_fresh_generators),
            ("numpy.random", self._seed_numpy),
            ("torch", lambda torch: torch.manual_seed(0)),
            ("multiprocessing.pool", _thread_pools_without_semaphores),
            ("multiprocessing.synchronize", _explain_refused_semaphores),
            *((name, self._note_failed_loads) for name in _LOADERS),
        ]
        sys.meta_path.insert(0, _AfterImport(patches))
        sys.addaudithook(self._audit)
        self.seed(self._keys)

    def seed(self, keys: Sequence[int]) -> None:
        self._keys = keys
        seed_generators(keys)

    def _seed_numpy(self, numpys: Any) -> None:
        numpys.bit_generator.randbits = self._entropy.getrandbits  # for default_rng()
        numpys.seed(self._keys[0] ^ self._keys[1])

    def _seed_fresh_generators(self, pythons: Any) -> None:
        seed = pythons.Random.seed

        def repeatably(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self._entropy.getrandbits(128) if a is None else a, version)

        pythons.Random.seed, pythons.seed = repeatably, partial(repeatably, pythons.random.__self__)

    def _skip_sleeps(self, clocks: Any) -> None:
        sleep = clocks.sleep

        def unless_pointless(seconds: float) -> None:
            """With no thread or process to wait for, a sleep changes nothing."""
            self.sleeps += 1
            alone = threading.active_count() == 1 and not self._has_children
            sleep(min(seconds, 0) if alone and self.sleeps <= _SKIPPED_SLEEPS else seconds)

        clocks.sleep = unless_pointless

    def _note_failed_loads(self, module: Any) -> None:
        load = module.load

        @wraps(load)
        def load_or_note(*given: Any, **named: Any) -> Any:
            try:
                return load(*given, **named)
            except Exception as error:  # which the student's code may catch, and play untrained
                source = given[0] if given else None
                path = self._within(source) or self._within(getattr(source, "name", None))
                is_read_to_its_end = isinstance(error, EOFError) and path and path.stat().st_size
                if path and not is_read_to_its_end:
                    why = f"{type(error).__name__}: {error!s:.200}"
                    self._note(f"{path.name} could not be loaded ({why}).")
                raise

        module.load = load_or_note

    def _within(self, given: object) -> Path | None:
        """Gives the hand-in's file that a path names, if it does."""
        if isinstance(given, str | os.PathLike):
            path = Path(given).absolute()
            if os.path.normpath(path).startswith(self._folder) and path.is_file():
                return path
        return None

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _STARTS_A_PROCESS:
            self._has_children = True
        elif event == "open":
            # The parent goes by the time of access, which not every disk keeps by itself.
            with suppress(OSError, ValueError, TypeError):
                if path := self._within(arguments[0]):
                    os.utime(path, ns=(time.time_ns(), path.stat().st_mtime_ns))
