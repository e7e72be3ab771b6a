"""Gathers one student's entries into their files, within limits. None takes another's place."""

import sys
from collections import deque
from collections.abc import Iterable
from itertools import count
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import Files, Note, Withheld, some_of
from dragonwidgets.arena.hand_ins.reading.archives import UnreadableError
from dragonwidgets.arena.hand_ins.reading.inventory import Entry, Fate, Inventory
from dragonwidgets.arena.hand_ins.reading.kinds import (
    is_backup,
    is_code,
    is_hidden_folder,
    is_litter,
    of_an_environment,
)

MAX_FILES = 2_000
MAX_BYTES = 100_000_000
MAX_ZIP_BYTES = 500_000_000  # together: one may hold a virtual environment, which is not unpacked
MAX_ZIPS = 20
MAX_NESTING = 3  # zips within zips

_MOST_LISTED = 20_000  # entries, after which no further folder is opened
_LONGEST_NAME, _LONGEST_PATH = 240, 800  # bytes, which every system takes

Named = tuple[str, Entry]  # with its path in the hand-in, which is "" for the hand-in's own folder


def _joined(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


def _same_file(name: str) -> str:
    """Gives the key of a name on this system's disks."""
    return name if sys.platform == "linux" else name.casefold()


class Gatherer:
    """Gives each entry that it meets a fate. `notes` and `withheld` grow as it does."""

    def __init__(self, inventory: Inventory, own: bool = False) -> None:
        """The folder of one's `own` file may be any, so its zips and hidden folders stay shut."""
        self._inventory, self._own = inventory, own
        self._may_list = MAX_FILES if own else _MOST_LISTED
        self._past_the_limit: list[str] = []
        self.notes: list[Note] = []
        self.withheld: list[Withheld] = []

    def files(self, claimed: Iterable[Named]) -> Files:
        found = self._walk(claimed)
        files = self._within_limits(self._apart(found if self._own else self._unzipped(found)))
        if self._past_the_limit:
            limits = f"{MAX_FILES:,} files and {MAX_BYTES / 1e6:g} MB"
            names = some_of(self._past_the_limit[::-1], 1)
            self.notes.append(Note(f"Left out, as past the limit of {limits}: {names}."))
        return files

    def _walk(self, claimed: Iterable[Named]) -> list[Named]:
        """Lists the files and the empty folders, the shallowest first."""
        found, waiting = [], deque(claimed)
        while waiting:
            name, entry = waiting.popleft()
            last = name.rpartition("/")[2]
            if len(last.encode()) > _LONGEST_NAME or len(name.encode()) > _LONGEST_PATH:
                self._unreadable(f"{name:.60}…", entry, "has too long a name")
            elif not entry.is_folder:
                found.append((name, entry))
            elif self._may_list <= 0:
                self._too_much(name, entry)
            elif (contents := self._contents(name, entry)) is not None:
                waiting += [(_joined(name, each.name), each) for each in contents]
                if not self._inventory.inside(entry):
                    found.append((name, entry))
        return found

    def _contents(self, name: str, entry: Entry) -> list[Entry] | None:
        """Lists what the student put into a folder or a zip, if it can be read."""
        try:
            inside = self._inventory.inside(entry)
        except UnreadableError as error:
            self._unreadable(name or entry.name, entry, str(error))
            return None
        self._may_list -= len(inside)
        skipped = dict.fromkeys(of_an_environment(inside), Fate.ENVIRONMENT)
        skipped |= dict.fromkeys(filter(is_litter, inside), Fate.LITTER)
        if self._own:
            skipped |= dict.fromkeys(filter(is_hidden_folder, inside), Fate.NOBODYS)
        for each, fate in skipped.items():
            self._inventory.settle(each, fate)
        return [each for each in inside if each not in skipped]

    def _unzipped(self, found: list[Named]) -> list[Named]:
        """Replaces each zip that has code in it by its files. Any other may be a bot's data."""
        done = [(name, entry) for name, entry in found if not entry.is_zip]
        zips, room = [(name, entry, 1) for name, entry in found if entry.is_zip], MAX_ZIP_BYTES
        for opened, (name, entry, depth) in enumerate(zips, 1):
            if depth > MAX_NESTING or opened > MAX_ZIPS or entry.size > room:
                words = "is too large, or one zip too many or too deep"
                self._unreadable(name, entry, words, Fate.PAST_THE_LIMIT)
                continue
            room -= entry.size
            if (contents := self._contents(name, entry)) is None:
                continue
            inside = self._walk((each.name, each) for each in contents)
            if not any(is_code(its) or each.is_zip for its, each in inside):
                done.append((name, entry))
                why = f"It is inside {name}, which is not unpacked, since it holds no code."
                self.withheld += [Withheld(its, why, name) for its, _ in inside]
                continue
            folder, taken = name.rpartition("/")[0], {its for its, _ in done}
            if any(_joined(folder, its) in taken for its, _ in inside):
                folder = _joined(folder, PurePosixPath(name).stem.strip(".") or "_")
            for its, each in inside:
                if each.is_zip:
                    zips.append((_joined(folder, its), each, depth + 1))
                else:
                    done.append((_joined(folder, its), each))
        return done

    def _apart(self, found: list[Named]) -> list[Named]:
        """Numbers each file whose name another file, or a folder, already has."""
        paths = [PurePosixPath(name, "_" if entry.is_folder else "") for name, entry in found]
        taken = {_same_file(str(folder)) for path in paths for folder in path.parents}
        wanted, named, numbers = {_same_file(name) for name, _ in found}, [], count(2)
        for (name, entry), path in zip(found, paths, strict=True):
            if not entry.is_folder and _same_file(name) in taken:
                copies = (str(path.with_name(f"{path.stem} ({n}){path.suffix}")) for n in numbers)
                name = next(copy for copy in copies if _same_file(copy) not in wanted)
                self.notes.append(Note(f"Two files are called {path}. The later is now {name}."))
            taken.add(_same_file(name))
            named.append((name, entry))
        return named

    def _within_limits(self, found: list[Named]) -> Files:
        """Takes the code first, and then the smallest. An editor's copies come last."""

        def precedence(named: Named) -> tuple[object, ...]:
            name, entry = named
            return is_backup(name), not is_code(name), entry.is_folder, entry.size

        files, room = Files(), MAX_BYTES
        for name, entry in sorted(found, key=precedence):
            if entry.size > room or len(files) >= MAX_FILES:
                self._too_much(name, entry)
                continue
            try:
                if not entry.is_folder:
                    files[name], room = self._inventory.file(entry), room - entry.size
                elif name:  # its code may expect to find it
                    files[f"{name}/"] = b""
            except UnreadableError as error:
                self._unreadable(name, entry, str(error))
            else:
                self._inventory.settle(entry, Fate.USED)
        return files

    def _too_much(self, name: str, entry: Entry) -> None:
        self._inventory.settle(entry, Fate.PAST_THE_LIMIT)
        self.withheld.append(Withheld(name, "It is past the limit on a hand-in's size."))
        if not is_backup(name):
            self._past_the_limit.append(name)

    def _unreadable(
        self, name: str, entry: Entry, words: str, fate: Fate = Fate.UNREADABLE
    ) -> None:
        self._inventory.settle(entry, fate)
        self.withheld.append(Withheld(name, f"It {words}."))
        self.notes.append(Note(f"{name} {words}, so it was left out."))
