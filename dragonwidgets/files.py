"""Reading with a limit, and writing all or nothing."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from dragonwidgets.engine.errors import DragonError, quote, too_large


def _path(path: object, error: type[DragonError]) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise error(f"Expected the path of a file, not {quote(path)}.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on "~nobody"


def read_limited(path: object, limit: int, error: type[DragonError]) -> bytes:
    source = _path(path, error)
    try:
        with source.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as cause:
        raise error(f"Cannot read {quote(str(source))}: {cause.strerror}.") from cause
    if len(data) > limit:
        raise error(too_large(source.name, limit))
    return data


def write_atomically(
    path: object, data: bytes | tuple[bytes | memoryview, ...], error: type[DragonError]
) -> None:
    """Writes the whole file or none of it. Data too large to copy can be given in parts."""
    target = _path(path, error).resolve()
    draft = target.parent / f".dragonwidgets-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.writelines(data if isinstance(data, tuple) else [data])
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
