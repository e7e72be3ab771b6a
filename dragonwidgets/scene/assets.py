"""Reads the front-end files. anywidget takes one module, so the bridge's modules are joined."""

import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def stylesheet(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@cache
def bundle(entry: Path) -> str:
    """A module after all that it imports. They share one scope, so top-level names are unique."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                add((path.parent / imported).resolve())
            sources[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())
