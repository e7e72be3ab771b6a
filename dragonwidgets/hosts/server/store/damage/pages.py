"""Reads rows straight from the pages of an SQLite file, as sqlite.org/fileformat.html has them.

SQLite itself gives up at a damaged header, schema or inner page, though all rows may be whole.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Row = tuple[Any, ...]

HEADER_BYTES = 100

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE_BYTES = 4096
_INDEX_INNER, _TABLE_INNER, _INDEX_LEAF, _TABLE_LEAF = _KINDS = 2, 5, 10, 13
_INNER = _INDEX_INNER, _TABLE_INNER
_NUMBER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # by serial type
_REAL = 7


def _number(data: bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Returns the number, and where it ends."""
    value = 0
    for end in range(at + 1, at + 9):
        value = value << 7 | data[end - 1] & 0x7F
        if data[end - 1] < 0x80:
            return value, end
    return value << 8 | data[at + 8], at + 9


def _value(kind: int, data: bytes) -> object:
    if kind >= 12:
        return data.decode(errors="replace")  # the store has no blobs
    if kind == _REAL:
        return struct.unpack(">d", data)[0]
    if kind >= 8:
        return kind - 8
    return int.from_bytes(data, signed=True) if kind else None


def _record(payload: bytes) -> Row:
    """Decodes a row. Raises unless its columns fill the payload exactly."""
    header_end, at = _varint(payload, 0)
    values, start = [], header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        end = start + ((kind - 12) // 2 if kind >= 12 else _NUMBER_BYTES[kind])
        values.append(_value(kind, payload[start:end]))
        start = end
    if start != len(payload):
        raise ValueError("the columns do not fill the row")
    return tuple(values)


def _cells(page: bytes, start: int, kind: int) -> list[int]:
    """Lists where a page's cells begin, leaving out any that could not begin there."""
    first = start + (12 if kind in _INNER else 8)
    end = min(first + 2 * _number(page, start + 3, 2), len(page))
    places = (_number(page, pointer, 2) for pointer in range(first, end, 2))
    return [at for at in places if first <= at < len(page)]


def stated_version(header: bytes) -> int | None:
    """Reads `user_version`. None if this is no SQLite header."""
    return _number(header, 60, 4) if header.startswith(_MAGIC) else None


def forbids_writing(header: bytes) -> bool:
    """Whether the header has a write version that makes SQLite only read the file."""
    return _number(header, 18, 1) > 2


class Pages:
    """Every row and index key that can be read, whichever table it belongs to."""

    def __init__(self, data: bytes, size: int) -> None:
        self.rows: list[tuple[int, Row]] = []  # with their rowids
        self.keys: list[Row] = []  # each ends with its row's rowid
        self._data, self._size = data, size
        self._whole: set[int] = set()
        self._expected = {1}
        last, free = -(-len(data) // size), self._free_pages()
        for number in range(1, last + 1):
            if number not in free:
                self._read_page(number)
        self.roots = {row[3] for _, row in self.rows if len(row) == 5 and row[3]}  # by the schema
        self._expected |= self.roots

    @classmethod
    def of(cls, data: bytes) -> "Pages":
        """Reads a file by the page size that fits best, since the header's may be damaged."""
        stated = _number(data, 16, 2)
        sizes = {_USUAL_PAGE_BYTES} | {65_536 if stated == 1 else stated}
        readings = (cls(data, size) for size in sizes if size >= 512 and size.bit_count() == 1)
        return min(readings, key=lambda pages: len(pages.spoilt))

    @property
    def spoilt(self) -> set[int]:
        """The pages that are missing or could not be read whole, as far as others tell of them."""
        return self._expected - self._whole

    def _page(self, number: int) -> bytes:
        return self._data[(number - 1) * self._size : number * self._size]

    def _free_pages(self) -> set[int]:
        """Lists the pages that may hold deleted rows. A list that does not add up is damaged."""
        free: set[int] = set()
        trunk = _number(self._data, 32, 4)
        while trunk and trunk not in free:
            page = self._page(trunk)
            end = min(8 + 4 * _number(page, 4, 4), len(page))
            free |= {trunk, *(_number(page, at, 4) for at in range(8, end, 4))}
            trunk = _number(page, 0, 4)
        return free if len(free) == _number(self._data, 36, 4) else set()

    def _read_page(self, number: int) -> None:
        page, start = self._page(number), HEADER_BYTES if number == 1 else 0
        kind = _number(page, start, 1)
        if kind not in _KINDS:  # an overflow page, or a leaf that has lost its mark
            self._read_cells(page, start, _TABLE_LEAF)
            return
        self._expected.add(number)
        if self._read_cells(page, start, kind) and len(page) == self._size:
            self._whole.add(number)
            if kind in _INNER:
                children = [start + 8, *_cells(page, start, kind)]
                self._expected |= {_number(page, at, 4) for at in children}

    def _read_cells(self, page: bytes, start: int, kind: int) -> bool:
        """Returns whether all could be read."""
        left = _number(page, start + 3, 2)
        for at in _cells(page, start, kind):
            with suppress(IndexError, ValueError, struct.error):
                self._read_cell(page, at, kind)
                left -= 1
        return not left

    def _read_cell(self, page: bytes, at: int, kind: int) -> None:
        if kind in _INNER:
            at += 4  # past the number of a child page
        length, at = _varint(page, at)
        if kind == _TABLE_LEAF:
            rowid, at = _varint(page, at)
            self.rows.append((rowid, _record(self._payload(page, at, length))))
        elif kind != _TABLE_INNER:  # the store's keys are too short to overflow
            self.keys.append(_record(page[at : at + length]))

    def _payload(self, page: bytes, at: int, length: int) -> bytes:
        """Joins a row's bytes on its own page to those on its overflow pages."""
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most:
            return page[at : at + length]
        here = least + (length - least) % (self._size - 4)
        end = at + (here if here <= most else least)
        return b"".join([page[at:end], *self._overflow(_number(page, end, 4))])[:length]

    def _overflow(self, number: int) -> Iterator[bytes]:
        seen = set()
        while number and number not in seen:
            seen.add(number)
            page = self._page(number)
            yield page[4:]
            number = _number(page, 0, 4)
