"""Reads zips, within a limit. An archive's own names never reach the disk."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from dragonwidgets.engine.errors import OptionError

MAX_UNPACKED_IN_ALL = 4_000_000_000  # bytes

_UTF8_NAME = 0x800  # a flag
_UNICODE_PATH = 0x7075  # an extra field, which WinRAR and 7-Zip write
_KEPT_OPEN = 4
_CHUNK = 1 << 20


class UnreadableError(Exception):
    """Its message goes on from the name of the file."""


class Member(NamedTuple):
    archive: Path
    info: ZipInfo
    name: str  # a folder's ends in "/"


def _written_name(info: ZipInfo) -> str:
    """Reads a member's name alike on every Python. Before 3.12, zipfile ignores the extra field."""
    if info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[1:5] == struct.pack("<L", zlib.crc32(raw)) and field[5:]:
            return field[5:].decode(errors="replace")
    with suppress(UnicodeError):  # macOS writes UTF-8, and does not say so
        return raw.decode()
    return info.orig_filename


def _safe_name(info: ZipInfo) -> str:
    """Makes a member's name one that stays inside its folder on every system."""
    *folders, file = re.split(r"[/\\]", _written_name(info).replace(":", "_"))
    inside = (folder for folder in folders if folder not in ("", ".", ".."))
    return "/".join([*inside, "_" if file in (".", "..") else file])


@contextmanager
def _or_unreadable(words: str) -> Iterator[None]:
    """Takes any error for damage: zipfile and its codecs raise a dozen kinds."""
    try:
        yield
    except Exception:
        raise UnreadableError(words) from None


class Archives:
    """Unpacks members into a folder, under numbers. It keeps only a few zips open."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._numbers, self._bytes = folder, count(), 0
        self._open: dict[Path, ZipFile] = {}

    def members(self, archive: Path) -> list[Member]:
        return [Member(archive, i, _safe_name(i)) for i in self._opened(archive).infolist()]

    def unpack(self, member: Member) -> Path:
        """Raises UnreadableError for the member's own faults, and OSError for this disk's."""
        # zipfile holds only these two methods to the size that a member declares.
        if member.info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnreadableError("is not compressed in the usual way")
        with (path := self.folder / str(next(self._numbers))).open("wb") as file:
            for chunk in self._chunks(member):
                self._bytes += file.write(chunk)
                if self._bytes > MAX_UNPACKED_IN_ALL:
                    limit = f"{MAX_UNPACKED_IN_ALL / 1e9:g} GB"
                    raise OptionError(f"The hand-ins unpack to over {limit}.")
        return path

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _chunks(self, member: Member) -> Iterator[bytes]:
        archive = self._opened(member.archive)
        with _or_unreadable("is damaged, or has a password"), archive.open(member.info) as packed:
            while chunk := packed.read(_CHUNK):
                yield chunk

    def _opened(self, archive: Path) -> ZipFile:
        if archive not in self._open:
            if len(self._open) == _KEPT_OPEN:
                self._open.pop(next(iter(self._open))).close()
            with _or_unreadable("is damaged, or is not a zip"):
                self._open[archive] = ZipFile(archive)
        return self._open[archive]
