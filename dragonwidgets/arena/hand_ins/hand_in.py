"""What one student handed in."""

import json
from pathlib import Path
from typing import Any, NamedTuple

SKIPPED = "skip-execution"  # the tag of a cell that is not run


class Files(dict[str, Path | bytes]):
    """By their names within the hand-in. A pickle carries the contents, for another machine."""

    def read(self, name: str) -> bytes:
        content = self[name]
        return content if isinstance(content, bytes) else content.read_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return Files, ({name: self.read(name) for name in self},)


class Note(NamedTuple):
    words: str
    check: bool = True  # the mark may not be the one that was meant, so somebody should read this


class HandIn(NamedTuple):
    label: str  # its name, with its id if another has that name too
    name: str
    id: str  # the course site's
    files: Files
    main: str  # the file to run, or "" if there is none
    notes: tuple[Note, ...] = ()


class HandIns(NamedTuple):
    students: list[HandIn]
    left_out: list[str]  # files that are nobody's
    own: bool = False  # it is one file of the user's own

    @property
    def remarks(self) -> list[str]:
        """What should be said that is about no student."""
        listed = ", ".join(self.left_out[:20])
        more = f", and {len(self.left_out) - 20} more" * (len(self.left_out) > 20)
        return [f"Left out, as nobody's hand-in: {listed}{more}."] * bool(listed)


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def code_cells(notebook: bytes) -> list[tuple[int, str]]:
    """Those that Run All runs, each with its number among all cells. Raises ValueError."""
    try:
        return [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(json.loads(notebook)["cells"], 1)
            if cell["cell_type"] == "code"
            and SKIPPED not in cell.get("metadata", {}).get("tags", ())
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("this is not a notebook, or it is damaged") from None
