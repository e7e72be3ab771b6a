"""Puts a site into its folder so that, at every moment, the folder holds a whole one.

All but a few files lie in a folder that is named after its contents. The pages are switched to it
once it is complete, and only then is the one before removed. The lessons keep their addresses,
since a browser stores a student's work by them.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from pathlib import Path

from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.files import write_atomically

LESSONS = "lessons"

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


def _listed(folder: Path, key: str) -> list[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return list(json.loads((folder / _MARK).read_bytes())[key])
    return []


def games_in(folder: Path) -> list[str]:
    """The names of an earlier export's own games."""
    return _listed(folder, "games")


def lessons_in(folder: Path) -> list[str]:
    """The files that an earlier export wrote for its lessons."""
    return _listed(folder, "lessons")


def _mark(folder: Path, games: Iterable[str], lessons: Iterable[str]) -> None:
    lists = {"games": list(dict.fromkeys(games)), "lessons": sorted(set(lessons))}
    write_atomically(folder / _MARK, json.dumps({"version": 2} | lists).encode(), DragonError)


def _update(folder: Path, files: Mapping[str, bytes]) -> None:
    """Adds the new files before it changes the others, which may name them."""
    for name in sorted(files, key=lambda name: (folder / name).exists()):
        path = folder / name
        if not (path.is_file() and path.read_bytes() == files[name]):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, files[name], DragonError)


def _remove(folder: Path, names: Set[str]) -> None:
    """Removes these files, and the folders that they leave empty."""
    parents = {parent for name in names for parent in Path(name).parents}
    for path in sorted([folder, *folder.rglob("*")], reverse=True):
        if (inside := path.relative_to(folder)).as_posix() in names:
            path.unlink()
        elif inside in parents:
            with suppress(OSError):
                path.rmdir()


def write(
    folder: Path,
    edition: str,
    files: Mapping[str, bytes],
    top: Mapping[str, bytes],
    games: Sequence[str],
    lessons: Mapping[str, bytes] = {},
) -> None:
    check(folder)
    for name in sorted({*lessons} - {*lessons_in(folder)}):
        if (path := folder / LESSONS / name).exists():
            raise OptionError(f"{path} is your own, and the lessons would overwrite it. Move it.")
    folder.mkdir(parents=True, exist_ok=True)
    # Until the site is whole, the earlier games and lessons may still be on it.
    _mark(folder, [*games_in(folder), *games], [*lessons_in(folder), *lessons])
    _update(folder / edition, files)
    _update(folder / LESSONS, lessons)
    for name, data in top.items():
        write_atomically(folder / name, data, DragonError)
    _remove(folder / LESSONS, {*lessons_in(folder)} - {*lessons})
    for earlier in folder.iterdir():
        if _EDITION.fullmatch(earlier.name) and earlier.name != edition:
            shutil.rmtree(earlier)
    _mark(folder, games, lessons)
