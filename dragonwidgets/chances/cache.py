"""Keeps solved tables and trained weights in memory and on disk, which is only a shortcut."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Lock, RLock
from weakref import WeakKeyDictionary, WeakValueDictionary

import cachetools
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from dragonwidgets.batch.positions import view
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import Rules
from dragonwidgets.files import read_limited, write_atomically
from dragonwidgets.rulebook.making import as_options
from dragonwidgets.slow import Slow

_MAX_BYTES = 130_000_000  # of one table, and of all those in memory
_BYTES_ON_DISK = 300_000_000
_DIGEST_BYTES = 32

_tables: cachetools.LRUCache[str, NDArray[np.float64]] = cachetools.LRUCache(
    _MAX_BYTES, lambda table: table.nbytes
)
_solving: "WeakValueDictionary[str, RLock]" = WeakValueDictionary()
_keeping = Lock()


@cachetools.cached(WeakKeyDictionary(), key=lambda rules: rules)
def fingerprint(rules: Rules) -> str:
    """What chances depend on: not names or colours, nor what happens after the first win."""
    options = as_options(rules) | {"stop_at_win": None}
    boards = [view(rules, seat) for seat in range(rules.players)]
    return hashlib.sha256(repr((options, boards)).encode()).hexdigest()[:32]


def _digest(key: str, data: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(data)
    return digest.digest()


def folder() -> Path:
    return user_cache_path("dragonwidgets")


def _path(key: str) -> Path:
    return folder() / f"{_digest(key, b'').hex()[:24]}.table"


def read_sealed(path: Path, key: str) -> memoryview | None:
    """Gives what was written under that key, or None if the file is missing or damaged."""
    with suppress(DragonError):
        data = memoryview(read_limited(path, _MAX_BYTES, DragonError))
        if data[:_DIGEST_BYTES] == _digest(key, data[_DIGEST_BYTES:]):
            return data[_DIGEST_BYTES:]
    return None


def write_sealed(path: Path, key: str, data: bytes | memoryview) -> None:
    write_atomically(path, (_digest(key, data), data), DragonError)


def _read(key: str) -> NDArray[np.float64] | None:
    """Reads a table. Its file holds bare numbers, so nothing in it can run."""
    data = read_sealed(_path(key), key)
    return None if data is None else np.frombuffer(data, "<f8")


def _write(key: str, table: NDArray[np.float64]) -> None:
    path = _path(key)
    with suppress(DragonError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_sealed(path, key, np.ascontiguousarray(table, "<f8").data)
        held = 0
        for file in sorted(path.parent.glob("*.table"), key=lambda file: -file.stat().st_mtime):
            held += file.stat().st_size
            if held > _BYTES_ON_DISK:
                file.unlink()


def in_memory() -> dict[str, NDArray[np.float64]]:
    """The tables by key, for whoever shares no disk with this process."""
    with _keeping:
        return dict(_tables)


def adopt(tables: Mapping[str, NDArray[np.float64]]) -> None:
    with _keeping:
        _tables.update(tables)


def cached(key: str, solve: Slow[NDArray[np.float64]]) -> Slow[NDArray[np.float64]]:
    """Finds or solves a table, flattened. Threads that want one at the same time solve it once.

    Processes each solve it, and each puts a whole file in its place.
    """
    with _keeping:
        # Its own thread may have paused this very work.
        solving = _solving.setdefault(key, RLock())
    with solving:
        with _keeping:
            table = _tables.get(key)
        if table is None and (table := _read(key)) is None:
            table = (yield from solve).ravel()
            _write(key, table)
        with _keeping:
            _tables[key] = table
        return table
