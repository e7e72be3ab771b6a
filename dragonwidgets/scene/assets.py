"""Reads the front-end files. anywidget takes one module, so the bridge's modules are joined."""

import re
from functools import cache
from pathlib import Path

_IMPORT = re.compile(r'^import \{([\w$,\s]*)\} from "(\.[^"]+)";\n', re.MULTILINE)
_DECLARATION = re.compile(
    r"^(export )?(?:async function\*?|function\*?|class|const|let|var) ([\w$]+)", re.MULTILINE
)
# What is left of the module system, or a top-level name that the pattern above cannot see.
_UNJOINABLE = re.compile(
    r"^\s*(?:import\b(?!\()|export\b).*|^(?:const|let|var) [\[{].*|.*\bimport\(\s*[\"'`]\..*",
    re.MULTILINE,
)
_DEFAULT_EXPORT = re.compile(r"^export default ", re.MULTILINE)


class BundleError(Exception):
    """A module uses something that joining would silently break."""


@cache
def stylesheet(*paths: Path) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


class _Bundle:
    def __init__(self, entry: Path) -> None:
        self.sources: list[str] = []
        self._entry = entry
        self._exports: dict[Path, set[str] | None] = {}  # None while its imports are being added
        self._owners: dict[str, Path] = {}
        self._add(entry)

    def _add(self, path: Path) -> set[str]:
        """Returns the names that the module exports."""
        if path in self._exports:
            if (known := self._exports[path]) is None:
                raise BundleError(f"{path.name} is imported in a circle.")
            return known
        self._exports[path] = None
        source = path.read_text(encoding="utf-8")
        for names, target in _IMPORT.findall(source):
            exported = self._add((path.parent / target).resolve())
            for name in filter(None, map(str.strip, names.split(","))):
                if name not in exported:
                    raise BundleError(
                        f"{path.name} imports {name!r}, which {target} does not export."
                    )
        exports = set()
        for is_exported, name in _DECLARATION.findall(source):
            if self._owners.setdefault(name, path) != path:
                raise BundleError(f"{path.name} and {self._owners[name].name} both define {name}.")
            exports |= {name} if is_exported else set()
        bare = _DECLARATION.sub(lambda m: m[0].removeprefix("export "), _IMPORT.sub("", source))
        rest = _DEFAULT_EXPORT.sub("", bare, count=1) if path == self._entry else bare
        if left := _UNJOINABLE.search(rest):
            raise BundleError(f"{path.name} cannot be joined, because of: {left[0].strip()}")
        self.sources.append(bare)
        self._exports[path] = exports
        return exports


@cache
def bundle(entry: Path) -> str:
    """A module after all that it imports, in one scope.

    Modules may use `import { a, b } from "./file.js";` and `export` before a declaration, and the
    entry a default export. Anything else, or a top-level name used twice, raises BundleError.
    """
    return "\n".join(_Bundle(entry.resolve()).sources)
