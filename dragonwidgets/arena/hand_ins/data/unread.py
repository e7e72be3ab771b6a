"""Says which data a hand-in's code meant to read and did not, and the likely cause."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.data.paths import Wanted, wanted_paths
from dragonwidgets.arena.hand_ins.hand_in import OVERWRITTEN, HandIn, Note
from dragonwidgets.arena.hand_ins.reading.inventory import printable
from dragonwidgets.arena.hand_ins.reading.kinds import (
    is_code,
    is_data,
    is_for_people,
    original_stem,
)
from dragonwidgets.arena.hand_ins.reading.sources import Sources, brought_in
from dragonwidgets.files import decode

_ELSEWHERE = re.compile(r"/[^/]+/|~|[A-Za-z]:|\w+://")
_NO_TABLE = re.compile(
    r".*(readme|requirements|licen[cs]e|report|notes|timestamp|result|history|log|stat|metric"
    r"|config|setting).*",
    re.IGNORECASE,
)
_SETTINGS = re.compile(r".*\.(json|ini|cfg|conf|toml|ya?ml|txt)", re.IGNORECASE)
_LARGEST_SETTINGS = 10_000  # bytes
_NOT_REACHED = "The code that reads it may not have been reached."
_MOST_NOTES = 5


@dataclass
class Usage:
    """What a hand-in's runs did with files, by their paths in its folder."""

    read: set[str] = field(default_factory=set)
    made: set[str] = field(default_factory=set)
    spoilt: dict[str, str] = field(default_factory=dict)  # why each did its code no good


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
    """Gives a path's last name, past any "/*"."""
    return re.split(r"[/\\]", re.sub(r"([/\\][*.]*)+$", "", printable(wanted.path)))[-1]


def _is_foreign(wanted: Wanted) -> bool:
    return bool(_ELSEWHERE.match(wanted.path)) or "\\" in wanted.path


def _named_by(wanted: Wanted, files: list[_File]) -> list[_File]:
    """Picks the files that a path of the code names, however its folders are written."""
    last = _last_part(wanted).casefold()
    if re.fullmatch(r"\.\w+", last):  # only an ending
        last = f"*{last}"
    if "*" in last:
        if len(last.replace("*", "")) < 3 or not ("." in last or wanted.is_read_there):
            return []
        return [file for file in files if fnmatchcase(file.name, last) and is_data(file.name)]
    if "." not in last and not (wanted.is_read_there or re.search(r"[/\\]", wanted.path)):
        return []  # any word
    by_name = [file for file in files if last in file.names]
    return by_name or [file for file in files if last in file.short and is_data(file.name)]


def _stand_ins(wanted: Wanted, files: list[_File]) -> list[_File]:
    """Picks the tables that a path may be meant for, though it names none of them."""
    last = PurePosixPath(_last_part(wanted).casefold() or "_")
    if not wanted.is_read_there or _NO_TABLE.fullmatch(last.name) or is_for_people(last.name):
        return []
    alike = [file for file in files if last.stem == PurePosixPath(file.name).stem]
    tables = [file for file in files if is_data(file.name) and not _NO_TABLE.fullmatch(file.name)]
    if is_data(last.name):
        return alike or [file for file in tables if file.name.endswith(last.suffix)]
    return tables if _is_foreign(wanted) else []


def _differ_in_case(one: str, other: str) -> bool:
    return one != other and one.casefold() == other.casefold()


def _cause(wanted: Wanted, file: str, main: str) -> str:
    path, last, runs_in = wanted.path, _last_part(wanted), posixpath.dirname(main)
    leads_to, name = posixpath.normpath(posixpath.join(runs_in, path)), posixpath.basename(file)
    if _ELSEWHERE.match(path):
        slip = "which is a place on another computer"
    elif "\\" in path:
        slip = "and a backslash parts folders only on Windows"
    elif _differ_in_case(file[: len(leads_to)], leads_to) or _differ_in_case(name, last):
        slip = "and capital letters count here"
    elif last[1:].count(".") and not fnmatchcase(name, last):
        slip = "which is another name"
    elif "/" in path.strip("/*") and not fnmatchcase(file, f"{leads_to}*"):
        slip = f"but a path starts in the folder of {main}"
    elif wanted.not_run:
        return f"It is read only by {wanted.not_run}, which is not run."
    elif wanted.near_a_main_guard and not main.lower().endswith(".ipynb"):
        return 'It may be read only under if __name__ == "__main__", which is not run.'
    elif posixpath.dirname(file) != runs_in and "/" not in path:
        slip = "perhaps in another folder"
    else:
        return _NOT_REACHED
    right = posixpath.relpath(f"/{file}", f"/{runs_in}")
    return f"Its code asks for {path}, {slip}. From {main}, the file is at {right}."


def _in_its_settings(hand_in: HandIn, usage: Usage) -> Iterator[Wanted]:
    """Gives the paths that stand in the small text files that it read."""
    for name in sorted(usage.read & hand_in.files.keys()):
        if _SETTINGS.fullmatch(name) and len(data := hand_in.files.read(name)) < _LARGEST_SETTINGS:
            words = re.findall(r"(?:[A-Z]:)?[\w~./\\-]+", decode(data).replace("\\\\", "\\"))
            yield from (Wanted(word, is_read_there=False) for word in words if is_data(word))


def _miscased_modules(hand_in: HandIn, code: Sources) -> Iterator[tuple[str, str]]:
    run = {hand_in.main, *code.reached_from(hand_in.main)}
    imported = sorted({module for name in run for module in brought_in(code[name])})
    for name in sorted(code.keys() - run):
        for module in imported:
            if _differ_in_case(f"{module}.py", posixpath.basename(name)):
                yield name, f"Its code imports {module}, and capital letters count here."


def unread_data(hand_in: HandIn, usage: Usage) -> list[Note]:
    """Compares the paths in a hand-in's code with what its runs did."""
    code = Sources.of(hand_in.files)
    withheld = {each.name: each.why for each in hand_in.withheld if each.inside not in usage.read}
    brought = (name for name in [*hand_in.files, *withheld] if name and not name.endswith("/"))
    data = [_File.at(name) for name in brought if not is_code(name) and not is_for_people(name)]
    unpacked = [each.name for each in hand_in.withheld if each.inside in usage.read]
    read = [_File.at(name) for name in (*(usage.read - usage.spoilt.keys()), *unpacked)]
    made = [_File.at(name) for name in usage.made]
    unread = [file for file in data if file.path in usage.spoilt or file.path not in usage.read]
    causes = {name: why for name, why in usage.spoilt.items() if why != OVERWRITTEN}
    causes |= _miscased_modules(hand_in, code)
    absent = []
    for wanted in [*wanted_paths(hand_in, code), *_in_its_settings(hand_in, usage)]:
        last = _last_part(wanted)
        if _named_by(wanted, read) and not (_is_foreign(wanted) and "*" in last):
            continue
        if not (meant := _named_by(wanted, unread)) and not _named_by(wanted, made):
            meant = _stand_ins(wanted, [file for file in unread if file.path in hand_in.files])
            if not meant and wanted.is_read_there and is_data(last) and "*" not in last:
                absent.append(wanted.path)
        for path in [file.path for file in meant][:1]:
            why = _cause(wanted, path, hand_in.main) if path in hand_in.files else withheld[path]
            why = usage.spoilt.get(path, why) if why == _NOT_REACHED else why
            is_a_spare = any(file.name.endswith(PurePosixPath(path).suffix) for file in read)
            if why != _NOT_REACHED or not is_a_spare:
                causes.setdefault(path, why)
    notes = [
        Note(f"{path} was never read, so the bot may have played untrained. {why}")
        for path, why in causes.items()
    ]
    notes += [Note(f"Its code asks for {p}, which it does not have.", check=False) for p in absent]
    return list(dict.fromkeys(notes))[:_MOST_NOTES]
