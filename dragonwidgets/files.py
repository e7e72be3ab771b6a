"""Reading with a limit, and writing all or nothing."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dragonwidgets.engine.errors import DragonError, quote, too_large


def _path(path: object, error: type[DragonError]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise error(f"Expected the path of a file, not {quote(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


@contextmanager
def reading(path: object, error: type[DragonError]) -> Iterator[BinaryIO]:
    source = _path(path, error)
    try:
        with source.open("rb") as file:
            yield file
    except OSError as cause:
        raise error(f"Cannot read {quote(str(source))}: {cause.strerror}.") from cause


def read_rest(file: BinaryIO, limit: int, error: type[DragonError], begun: bytes = b"") -> bytes:
    """Gives the whole of a file, of which `begun` has been read already."""
    data = begun + file.read(limit + 1 - len(begun))
    if len(data) > limit:
        raise error(too_large(Path(file.name).name, limit))
    return data


def read_limited(path: object, limit: int, error: type[DragonError]) -> bytes:
    with reading(path, error) as file:
        return read_rest(file, limit, error)


def write_atomically(
    path: object, data: bytes | Iterable[bytes | memoryview], error: type[DragonError]
) -> None:
    """Writes the whole file or none of it. Data too large to copy can be given in parts."""
    target = _path(path, error).resolve()
    draft = target.parent / f".dragonwidgets-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as cause:
        raise error(f"Cannot write {quote(str(path))}: {cause.strerror}.") from cause
    finally:
        with suppress(OSError):
            draft.unlink()


def allow_open_files(more: int) -> int | None:
    """macOS starts a program with 256. Returns the limit if it cannot be raised by so many."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 256 + more
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return limit if limit in range(wanted) else None


def decode(data: bytes) -> str:
    """Text as an editor or a spreadsheet saved it."""
    from bs4 import UnicodeDammit  # a match otherwise needs only the standard library

    text = data and UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup
    return text or ""  # of no data, it would log that some could not be decoded
