"""Reads what a file of code defines and brings in, without running it."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import PurePosixPath

from dragonwidgets.arena.hand_ins.hand_in import Files, code_cells, is_notebook
from dragonwidgets.arena.hand_ins.reading.kinds import is_code
from dragonwidgets.files import decode

_DEFINES = re.compile(r"^[ \t]*def +bot\b|^class +bot\b|^bot *(:[^=\n]+)?=(?!=)", re.MULTILINE)
_FROM = re.compile(r"^[ \t]*from +([\w.]+) +import\b(.*)", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*import +([\w., ]+)", re.MULTILINE)
_MAGIC = re.compile(r"^[ \t]*%(?:run|%writefile|%file) (.*)", re.MULTILINE)


def code_of(name: str, data: bytes) -> str:
    if not is_notebook(name):
        return decode(data)
    with suppress(ValueError):
        cells = (source.lstrip() for _, source in code_cells(data))
        # What a cell only writes to a file is not the notebook's own code.
        return "\n".join(c.partition("\n")[0] if c.startswith("%%writefile") else c for c in cells)
    return ""


def defines_a_bot(code: str) -> bool:
    return bool(_DEFINES.search(code))


def brought_in(code: str) -> set[str]:
    """Lists the modules that code imports, and the files that it runs or writes."""
    names = {word for line in _IMPORT.findall(code) for word in re.findall(r"\w+", line)}
    for module, members in _FROM.findall(code):
        *packages, last = module.split(".")
        names |= {last, *(f"{package}/__init__" for package in packages)}
        names |= {f"{last}/{member}" for member in re.findall(r"\w+", members)}
    for line in _MAGIC.findall(code):
        names |= {word.strip("'\"").rpartition("/")[2] for word in (line.strip(), *line.split())}
    return names


def _known_as(name: str) -> set[str]:
    """Lists the names by which other code can bring a file in."""
    path = PurePosixPath(name)
    if is_notebook(name):
        return {path.name}
    module = path.parent.name if path.stem == "__init__" else path.stem
    relative = [f"/{path.stem}"] if path.parent.name else []  # from . import it
    return {path.name, module, f"{path.parent.name}/{path.stem}", *relative}


class Sources(dict[str, str]):
    """Code by the name of its file."""

    def __init__(self, code: dict[str, str]) -> None:
        super().__init__(code)
        known = defaultdict(set)
        for name in code:
            for alias in _known_as(name):
                known[alias].add(name)
        self._uses = {
            name: {used for alias in brought_in(text) for used in known.get(alias, ())}
            for name, text in code.items()
        }

    @classmethod
    def of(cls, files: Files) -> "Sources":
        return cls({name: code_of(name, files.read(name)) for name in files if is_code(name)})

    def reached_from(self, name: str) -> set[str]:
        """Lists the other files that running this one brings in."""
        reached, waiting = {name}, [name]
        while waiting:
            found = self._uses[waiting.pop()] - reached
            waiting += found
            reached |= found
        return reached - {name}
