"""The files of a folder or a zip, within limits. An archive's own names never reach the disk."""

import os
import re
import shutil
import unicodedata
import zipfile
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import NamedTuple

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.files import decode

MAX_FILES_IN_ALL = 100_000
MAX_UNPACKED_IN_ALL = 4_000_000_000  # bytes

_UTF8_NAMES = 0x800  # a flag of a zip's entry
_LITTER_FOLDER = re.compile(r"\..*|__MACOSX|__pycache__|node_modules|(site|dist)-packages")
_LITTER_FILE = re.compile(
    r"(\._|~\$).*|\.DS_Store|thumbs\.db|desktop\.ini|.*-checkpoint\.\w+", re.I
)
_OF_AN_ENVIRONMENT = {"pyvenv.cfg", "conda-meta"}


class UnreadableError(Exception):
    """Its message goes on from the name of the file."""


class Entry(NamedTuple):
    parts: tuple[str, ...]
    size: int
    source: Path | tuple[zipfile.ZipFile, zipfile.ZipInfo]

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].lower().endswith(".zip")


def printable(text: str) -> str:
    """macOS writes accents apart from their letters."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c) not in ("Cc", "Cs") else "\ufffd" for c in composed)


def in_folder(root: Path) -> Iterator[Entry]:
    """The shallowest first. A link is listed but not followed: it could lead anywhere."""
    waiting = deque([root])
    while waiting:
        folder = waiting.popleft()
        try:
            found = sorted(os.scandir(folder), key=lambda each: each.name)
        except OSError:  # listed as a file, which then cannot be read
            yield Entry(tuple(map(printable, (*folder.relative_to(root).parts, "*"))), 0, folder)
            continue
        if folder != root and _OF_AN_ENVIRONMENT & {each.name for each in found}:
            continue
        if not found and folder != root:  # an empty hand-in has its row too
            yield Entry(tuple(map(printable, (*folder.relative_to(root).parts, ""))), 0, folder)
        for each in found:
            path = Path(each.path)
            if each.is_dir(follow_symlinks=False):
                waiting += [path] * (not _LITTER_FOLDER.fullmatch(each.name))
            elif not _LITTER_FILE.fullmatch(each.name):
                parts = tuple(map(printable, path.relative_to(root).parts))
                yield Entry(parts, each.stat(follow_symlinks=False).st_size, path)


def _parts(info: zipfile.ZipInfo) -> tuple[str, ...]:
    """A folder's end in ""."""
    name = info.filename if info.flag_bits & _UTF8_NAMES else decode(info.filename.encode("cp437"))
    *folders, file = (printable(part).replace(":", "_") for part in re.split(r"[/\\]", name))
    return (*(part for part in folders if part not in ("", ".", "..")), file.strip(".") and file)


def _without_litter(entries: Iterable[Entry]) -> list[Entry]:
    every = list(entries)
    environments = {
        entry.parts[:depth]
        for entry in every
        for depth, part in enumerate(entry.parts)
        if depth and part in _OF_AN_ENVIRONMENT
    }
    return [
        entry
        for entry in every
        if any(entry.parts)
        and not _LITTER_FILE.fullmatch(entry.parts[-1])
        and not any(map(_LITTER_FOLDER.fullmatch, entry.parts[:-1]))
        and not any(entry.parts[:depth] in environments for depth in range(len(entry.parts)))
    ]


class Unpacker:
    """Takes files out of archives into a folder, under numbers."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers, self._bytes = folder, count(), 0

    def on_disk(self, entry: Entry) -> Path:
        if isinstance(entry.source, Path):
            path = entry.source
            if path.is_symlink() or not path.is_file() or not os.access(path, os.R_OK):
                raise UnreadableError("is a link, or not a file that can be read")
            return path
        (archive, info), path = entry.source, self._folder / str(next(self._numbers))
        self._bytes += entry.size
        if self._bytes > MAX_UNPACKED_IN_ALL:
            raise OptionError(f"The hand-ins unpack to over {MAX_UNPACKED_IN_ALL / 1e9:g} GB.")
        # zipfile holds only these two methods to the size that an entry declares.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("is not compressed in the usual way")
        try:
            with archive.open(info) as packed, path.open("wb") as file:
                shutil.copyfileobj(packed, file)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise UnreadableError("is damaged, or has a password") from None
        return path

    def in_zip(self, entry: Entry, keep_open: ExitStack) -> list[Entry]:
        try:
            archive = keep_open.enter_context(zipfile.ZipFile(self.on_disk(entry)))
        except (zipfile.BadZipFile, ValueError, OSError, NotImplementedError):
            raise UnreadableError("is damaged, or is not a zip") from None
        if len(infos := archive.infolist()) > MAX_FILES_IN_ALL:
            raise UnreadableError(f"holds over {MAX_FILES_IN_ALL:,} files")
        return _without_litter(Entry(_parts(i), i.file_size, (archive, i)) for i in infos)
