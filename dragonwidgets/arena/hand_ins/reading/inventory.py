"""Lists all that a download holds, filters nothing, and keeps the fate of each entry."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from dragonwidgets.arena.hand_ins.reading.archives import Archives, Member, UnreadableError

_ADDED_ENDING = re.compile(r"(\.py|\.ipynb)\.(txt|json)$", re.IGNORECASE)  # by some browsers


class Fate(Enum):
    """An entry is used, or left out by one of these rules. A folder's fate is its contents' too."""

    USED = "used"
    NOBODYS = "nobody's hand-in"
    EARLIER = "part of an earlier attempt"
    UNREADABLE = "unreadable"
    PAST_THE_LIMIT = "past a student's limits"
    ENVIRONMENT = "part of a Python environment"
    LITTER = "made by a tool or the system"


@dataclass(eq=False)
class Entry:
    """A file or a folder, on disk or in a zip."""

    name: str
    path: str  # within the download
    source: Path | Member | list[Member]  # a zip's folder is the members below it
    size: int = 0
    is_folder: bool = False

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.name.lower().endswith(".zip")


def printable(text: str) -> str:
    """Replaces control characters, and joins the accents that macOS writes apart."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c) not in ("Cc", "Cs") else "\ufffd" for c in composed)


def _child(
    parent: Entry, name: str, source: Path | Member | list[Member], size: int | None
) -> Entry:
    """Makes the entry of a file, or of a folder if there is no size."""
    name = printable(name)
    path = f"{parent.path}/{name}" if parent.path else name
    if size is None:
        return Entry(name, path, source, is_folder=True)
    return Entry(_ADDED_ENDING.sub(r"\1", name), path, source, size)


def _on_disk(parent: Entry, folder: Path) -> list[Entry]:
    if folder.is_symlink():  # it could lead anywhere
        raise UnreadableError("is a link")
    try:
        with os.scandir(folder) as listing:
            sizes = {
                each.name: None if each.is_dir() else each.stat(follow_symlinks=False).st_size
                for each in listing
            }
    except OSError as error:
        raise UnreadableError(f"cannot be read ({error.strerror})") from None
    return [_child(parent, name, folder / name, size) for name, size in sizes.items()]


def _in_a_zip(parent: Entry, members: list[Member]) -> list[Entry]:
    files, folders = [], defaultdict[str, list[Member]](list)
    for member in members:
        name, slash, rest = member.name.partition("/")
        if slash:
            folders[name].append(member._replace(name=rest))
        elif name:  # the folder's own record has none
            files.append(_child(parent, name, member, member.info.file_size))
    return [*files, *(_child(parent, name, below, None) for name, below in folders.items())]


class Inventory:
    """Lists a folder or a zip when it is first asked to. Links are listed, and never followed."""

    def __init__(self, root: Path, archives: Archives) -> None:
        self.root = Entry(printable(root.name), "", root, is_folder=root.is_dir())
        self._archives = archives
        self._contents: dict[Entry, list[Entry]] = {}
        self._files: dict[Entry, Path] = {}
        self._fates: dict[Entry, Fate] = {}

    def inside(self, entry: Entry) -> list[Entry]:
        """Lists a folder or a zip, by name. Raises UnreadableError."""
        if entry not in self._contents:
            if isinstance(entry.source, list):
                found = _in_a_zip(entry, entry.source)
            elif isinstance(entry.source, Path) and entry.is_folder:
                found = _on_disk(entry, entry.source)
            else:
                found = _in_a_zip(entry, self._archives.members(self.file(entry)))
            self._contents[entry] = sorted(found, key=lambda each: each.path)
        return self._contents[entry]

    def file(self, entry: Entry) -> Path:
        """Gives a file that has the entry's contents. Raises UnreadableError."""
        source = entry.source
        assert not isinstance(source, list)
        if isinstance(source, Member):
            if entry not in self._files:
                self._files[entry] = self._archives.unpack(source)
            return self._files[entry]
        if source.is_symlink() or not source.is_file() or not os.access(source, os.R_OK):
            raise UnreadableError("is a link, or not a file that can be read")
        return source

    def settle(self, entry: Entry, fate: Fate) -> None:
        self._fates[entry] = fate

    def fates(self) -> Iterator[tuple[str, Fate]]:
        """Gives every path its fate. Whatever nobody has settled is nobody's, and so is told."""
        waiting = self.inside(self.root)[::-1]
        while waiting:
            entry = waiting.pop()
            if entry not in self._fates and self._contents.get(entry):
                waiting += self._contents[entry][::-1]
            else:
                yield entry.path + "/" * entry.is_folder, self._fates.get(entry, Fate.NOBODYS)
