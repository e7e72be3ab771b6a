"""Puts a site into its folder so that, at every moment, the folder holds a whole one.

All but a few files lie in a folder that is named after its contents. The pages are switched to it
once it is complete, and only then is the one before removed.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.files import write_atomically

_MARK = "dragonwidgets-site.json"
_EDITION = re.compile("files-[0-9a-f]{12}")


def edition_of(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return f"files-{digest.hexdigest()[:12]}"


def check(folder: Path) -> None:
    """Hidden files, such as a repository's, are in nobody's way and are left alone."""
    if folder.exists() and not folder.is_dir():
        raise OptionError(f"{folder} is a file. Name a folder.")
    other = min(folder.glob("[!.]*"), default=None)
    if other and not (folder / _MARK).is_file():
        raise OptionError(
            f"{folder} holds other things, such as {other.name}, and is no earlier export. "
            "Name a new folder or an empty one."
        )


def games_in(folder: Path) -> list[str]:
    """The names of an earlier export's own games."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return list(json.loads((folder / _MARK).read_bytes())["games"])
    return []


def _mark(folder: Path, games: Sequence[str]) -> None:
    text = json.dumps({"version": 1, "games": games})
    write_atomically(folder / _MARK, text.encode(), DragonError)


def write(
    folder: Path,
    edition: str,
    files: Mapping[str, bytes],
    top: Mapping[str, bytes],
    games: Sequence[str],
) -> None:
    check(folder)
    folder.mkdir(parents=True, exist_ok=True)
    # Until the site is whole, the earlier games may still be on it.
    _mark(folder, list(dict.fromkeys([*games_in(folder), *games])))
    for name, data in files.items():
        path = folder / edition / name
        if not (path.is_file() and path.read_bytes() == data):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data, DragonError)
    for name, data in top.items():
        write_atomically(folder / name, data, DragonError)
    for earlier in folder.iterdir():
        if _EDITION.fullmatch(earlier.name) and earlier.name != edition:
            shutil.rmtree(earlier)
    _mark(folder, games)
