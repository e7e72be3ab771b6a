"""A large game's solved table, which stays in its file and is read only where it is asked.

The file ends with the mover's chance for each place of the `Layout`, and then a CRC-32 for each
page of those. A page is checked before its first use, so a damaged one never gives a value.
"""

import mmap
import os
import weakref
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.exact.stages import PAGE, Layout, Stage
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.errors import RecordError
from dragonwidgets.engine.state import Rules

VALUE, _CHECKSUM = np.dtype("<f4"), np.dtype("<u4")

_PAGES_AT_ONCE = 64


def table_bytes(layout: Layout) -> int:
    return layout.size * VALUE.itemsize + layout.size // PAGE * _CHECKSUM.itemsize


def _checksums(pages: NDArray[np.float32], first: int) -> list[int]:
    """Each starts from its page's number, so that a page in the wrong place is damaged too."""
    return [zlib.crc32(page.data, number) for number, page in enumerate(pages, first)]


def write_stage(path: Path, layout: Layout, stage: Stage, values: Floats) -> None:
    """Puts a stage into a file that has only the table. If that is cut short, its checks fail."""
    pages = np.zeros((len(stage.pages), PAGE), VALUE)
    pages.reshape(-1)[: stage.size] = values
    with path.open("r+b") as file:
        file.seek(stage.start * VALUE.itemsize)
        file.write(pages.data)
        file.seek(layout.size * VALUE.itemsize + stage.pages.start * _CHECKSUM.itemsize)
        file.write(np.array(_checksums(pages, stage.pages.start), _CHECKSUM).data)


class StoredTable:
    """A Model. Its table is at `offset` in the file. `values` has it, unchecked."""

    def __init__(self, path: Path, offset: int, layout: Layout) -> None:
        self.path, self.layout, self._offset = path, layout, offset
        self._checked, self._seen, self._seeking = np.zeros(layout.size // PAGE, bool), 0, Lock()
        try:
            self._file = path.open("rb", buffering=0)
            weakref.finalize(self, self._file.close)
            self._notice_changes()
            mapped = mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as cause:
            raise RecordError(f"Cannot read the solved table {path}: {cause.strerror}.") from cause
        self.values = np.frombuffer(mapped, VALUE, layout.size, offset)
        self._sums = np.frombuffer(mapped, _CHECKSUM, offset=offset + self.values.nbytes)

    @property
    def seal(self) -> int:
        """A number that tells this table from any other."""
        self._notice_changes()
        return zlib.crc32(self._sums.data)

    def __call__(self, states: States) -> Floats:
        places = self.layout.places(self.layout.numbering.parts(states))
        self._notice_changes()
        pages, checked = places // PAGE, self._checked
        for page in set(pages[~checked.take(pages)].tolist()):
            if not self._is_sound(self.values.reshape(-1, PAGE)[page : page + 1], page):
                raise self._damaged()
            checked[page] = True
        movers = self.values.take(places).astype(np.float64)
        return np.stack([movers, 1 - movers], axis=1)

    def holds(self, stage: Stage) -> bool:
        """Whether the stage has been written whole, and is undamaged."""
        return all(self._is_sound(*part) for part in self._read(stage.pages))

    def contents(self) -> Iterator[bytes]:
        """Gives the table's bytes a few at a time. Raises RecordError if any are damaged."""
        for pages, first in self._read(range(len(self._checked))):
            if not self._is_sound(pages, first):
                raise self._damaged()
            yield pages.tobytes()
        yield self._sums.tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the same file."""
        game = self.layout.rules, self.layout.bands.tobytes()
        return _reopened, (self.path, self._offset, *game, self.seal)

    def _read(self, pages: range) -> Iterator[tuple[NDArray[np.float32], int]]:
        """Reads runs of pages, each with its first number. Mapped, they would stay in memory."""
        for first in pages[::_PAGES_AT_ONCE]:
            self._notice_changes()
            some = np.zeros((min(_PAGES_AT_ONCE, pages.stop - first), PAGE), VALUE)
            with self._seeking:
                self._file.seek(self._offset + first * PAGE * VALUE.itemsize)
                self._file.readinto(some.data)
            yield some, first

    def _is_sound(self, pages: NDArray[np.float32], first: int) -> bool:
        whole = _checksums(pages, first) == self._sums[first : first + len(pages)].tolist()
        return whole and bool(pages.min() >= 0 and pages.max() <= 1)

    def _notice_changes(self) -> None:
        """Checks the file's size, since reading a map past the file's end would end the process."""
        status = os.fstat(self._file.fileno())
        if status.st_size != self._offset + table_bytes(self.layout):
            raise self._damaged()
        if status.st_mtime_ns != self._seen:
            self._checked, self._seen = np.zeros_like(self._checked), status.st_mtime_ns

    def _damaged(self) -> RecordError:
        return RecordError(
            f"The solved table {self.path} is damaged or was cut short. Call dw.solve for its game "
            "again, which works out what is missing."
        )


@lru_cache(maxsize=2)  # a worker is sent the same table with each job
def _opened(path: Path, offset: int, rules: Rules, bands: bytes, inode: int) -> StoredTable:
    return StoredTable(path, offset, Layout(rules, np.frombuffer(bands, np.uint8)))


def _reopened(path: Path, offset: int, rules: Rules, bands: bytes, seal: int) -> StoredTable:
    table = _opened(path, offset, rules, bands, path.stat().st_ino) if path.is_file() else None
    if table is None or table.seal != seal:
        raise RecordError(
            f"A large evaluator is sent as the name of its file, and it is not in {path} here. "
            "Save it in a folder that every worker has, and load it from there."
        )
    return table
