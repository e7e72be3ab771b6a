"""Keeps solved tables in memory and on disk. The disk is only ever a shortcut."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.play.files import read_limited, write_atomically

_IN_MEMORY = 2
_ON_DISK = 8
_MAX_BYTES = 64_000_000
_DIGEST_BYTES = 32

_tables: dict[str, NDArray[np.float64]] = {}
_solving = Lock()


def _digest(key: str, data: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(key.encode())
    digest.update(data)
    return digest.digest()


def _path(key: str) -> Path:
    return user_cache_path("dragonwidgets") / f"{_digest(key, b'').hex()[:24]}.table"


def _read(key: str) -> NDArray[np.float64] | None:
    """A file is a digest and bare numbers, so nothing in it can run, and damage is noticed."""
    with suppress(DragonError):
        data = memoryview(read_limited(_path(key), _MAX_BYTES, DragonError))
        if data[:_DIGEST_BYTES] == _digest(key, data[_DIGEST_BYTES:]):
            return np.frombuffer(data[_DIGEST_BYTES:], "<f8")
    return None


def _write(key: str, table: NDArray[np.float64]) -> None:
    path, data = _path(key), table.astype("<f8").tobytes()
    with suppress(DragonError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _digest(key, data) + data, DragonError)
        by_age = sorted(path.parent.glob("*.table"), key=lambda file: file.stat().st_mtime)
        for old in by_age[:-_ON_DISK]:
            old.unlink()


def cached(key: str, solve: Callable[[], NDArray[np.float64]]) -> NDArray[np.float64]:
    """The table, flattened. Threads that want one at the same time solve it once."""
    with _solving:
        table = _tables.pop(key, None)
        if table is None and (table := _read(key)) is None:
            table = solve().ravel()
            _write(key, table)
        _tables[key] = table
        for old in list(_tables)[:-_IN_MEMORY]:
            del _tables[old]
        return table
