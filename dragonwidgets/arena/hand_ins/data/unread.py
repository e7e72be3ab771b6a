"""Says which data a hand-in's code meant to read and did not, and the likely cause."""

import posixpath
import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.data.paths import Wanted, wanted_paths
from dragonwidgets.arena.hand_ins.hand_in import SKIPPED, HandIn, Note
from dragonwidgets.arena.hand_ins.reading.inventory import printable
from dragonwidgets.arena.hand_ins.reading.kinds import (
    is_code,
    is_data,
    is_for_people,
    original_stem,
)

_ELSEWHERE = re.compile(r"/[^/]+/|~|[A-Za-z]:|\w+://")
_NO_DATA = re.compile(r"(.*/)?(readme|requirements|licen[cs]e|report|notes|timestamp).*", re.I)
_MOST_NOTES = 5


class _File(NamedTuple):
    """A file's path, in the forms by which a path of the code is compared with it."""

    path: str
    name: str
    names: set[str]  # that it may have had before a browser or a course site renamed it
    short: set[str]  # its stem and its folders

    @classmethod
    def at(cls, path: str) -> "_File":
        lower = PurePosixPath(path.casefold())
        names = {lower.name, original_stem(lower.name) + lower.suffix}
        if is_data(lower.stem):  # as in table.json.txt
            names.add(lower.stem)
        return cls(path, lower.name, names, {lower.stem, *lower.parts[:-1]})


def _last_part(wanted: Wanted) -> str:
    return re.split(r"[/\\]", printable(wanted.path).rstrip("/\\"))[-1]


def _meant_by(wanted: Wanted, files: list[_File]) -> list[_File]:
    """Picks the files that a path of the code could mean, however its folders are written."""
    last = _last_part(wanted).casefold()
    if "*" in last:
        if len(last.replace("*", "")) < 3 or not ("." in last or wanted.is_read_there):
            return []
        return [file for file in files if fnmatchcase(file.name, last) and is_data(file.name)]
    if "." not in last and not (wanted.is_read_there or re.search(r"[/\\]", wanted.path)):
        return []  # any word
    by_name = [file for file in files if last in file.names]
    return by_name or [file for file in files if last in file.short and is_data(file.name)]


def _differ_in_case(one: str, other: str) -> bool:
    return one != other and one.casefold() == other.casefold()


def _cause(wanted: Wanted, file: str, main: str) -> str:
    path, last, runs_in = wanted.path, _last_part(wanted), posixpath.dirname(main)
    asked = f"Its code asks for {path}"
    leads_to = posixpath.normpath(posixpath.join(runs_in, path))
    right = posixpath.relpath(f"/{file}", f"/{runs_in}")
    name = posixpath.basename(file)
    if _ELSEWHERE.match(path):
        return f"{asked}, which is a place on another computer. Write {right}."
    if "\\" in path:
        return f"{asked}, and a backslash parts folders only on Windows. Write {right}."
    if _differ_in_case(file, leads_to) or _differ_in_case(name, last):
        return f"{asked}, and capital letters count here. Write {right}."
    if "." in last and not fnmatchcase(name, last):
        return f"{asked}, which is another name. Write {right}."
    if "/" in path.strip("/*") and not fnmatchcase(file, f"{leads_to}*"):
        return f"{asked}, but a path starts in the folder of {main}. Write {right}."
    if wanted.in_skipped_cell:
        return f"The cell that reads it is tagged {SKIPPED}."
    if wanted.near_a_main_guard and not main.lower().endswith(".ipynb"):
        return 'It may be read only under if __name__ == "__main__", which is not run.'
    if posixpath.dirname(file) != runs_in and "/" not in path:
        return f"{asked}, perhaps in another folder. From {main} its path is {right}."
    return "The code that reads it was not reached."


def unread_data(hand_in: HandIn, opened: Collection[str]) -> list[Note]:
    """Compares the paths in a hand-in's code with the files that its run `opened` or made."""
    withheld = {name: why for name, why in hand_in.withheld if name}
    brought = (name for name in [*hand_in.files, *withheld] if not name.endswith("/"))
    data = [_File.at(name) for name in brought if not is_code(name) and not is_for_people(name)]
    used = [_File.at(name) for name in opened]
    unread = [file for file in data if file.path not in opened]
    causes, absent = dict[str, str](), list[str]()
    for wanted in wanted_paths(hand_in):
        if _meant_by(wanted, used):
            continue
        last, meant = _last_part(wanted), _meant_by(wanted, unread)
        if not meant and wanted.is_read_there and is_data(last) and "*" not in last:
            ending = PurePosixPath(last).suffix.casefold()
            own = (file for file in unread if file.path in hand_in.files)
            meant = [f for f in own if f.name.endswith(ending) and not _NO_DATA.fullmatch(f.path)]
            absent += [] if meant else [wanted.path]
        if meant:
            path = meant[0].path
            why = _cause(wanted, path, hand_in.main) if path in hand_in.files else withheld[path]
            causes.setdefault(path, why)
    notes = [
        Note(f"{path} was never read, so the bot may have played untrained. {why}")
        for path, why in causes.items()
    ]
    notes += [Note(f"Its code asks for {p}, which it does not have.", check=False) for p in absent]
    return list(dict.fromkeys(notes))[:_MOST_NOTES]
