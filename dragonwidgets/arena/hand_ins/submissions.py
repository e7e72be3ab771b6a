"""Finds the entrants in a folder, as a course site hands it over."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from importlib.util import decode_source
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dragonwidgets.engine.errors import DragonError, OptionError, quote
from dragonwidgets.files import read_limited

MAX_BYTES = 30_000_000  # of one file; a notebook may hold pictures

_MOST_FILES = 5_000
_KINDS = (".py", ".ipynb")
_MOODLE = re.compile(r"_\d+_assignsubmission_file_?")
_DEFINES_BOT = re.compile(r"(?:def|import|as)\s+bot\b|\bbot\s*[=:]")


class Submission(NamedTuple):
    name: str
    file: str  # from the folder down
    folder: str  # in which it runs
    text: str = ""
    trouble: str | None = None  # why it cannot even be tried


class HandIns(NamedTuple):
    submissions: list[Submission]
    skipped: list[str]  # files that are no entrant's


def _printable(text: str) -> str:
    """macOS writes accents apart from their letters."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if unicodedata.category(c) not in ("Cc", "Cs") else "\ufffd" for c in composed)


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$", "__")) or name.lower() in ("thumbs.db", "desktop.ini")


def _files(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        yield from (Path(place, name) for name in sorted(names) if not _is_litter(name))


def _read(path: Path, root: Path, name: str) -> Submission:
    found = Submission(name, _printable(path.relative_to(root).as_posix()), str(path.parent))
    try:
        if not path.is_file():
            raise OptionError("It is not an ordinary file.")
        return found._replace(text=decode_source(read_limited(path, MAX_BYTES, OptionError)))
    except (SyntaxError, UnicodeError):  # as Python and Jupyter would refuse it
        return found._replace(trouble="cannot be read as text. Save it in UTF-8.")
    except DragonError as error:
        return found._replace(trouble=f"cannot be read. {error}")


def _of_a_folder(paths: list[Path], root: Path, name: str) -> Submission:
    """A student's own folder may hold helpers beside the one file that has the bot."""
    files = [_read(path, root, name) for path in paths]
    with_bot = [file for file in files if _DEFINES_BOT.search(file.text)] or files[:1]
    called_bot = [file for file in with_bot if Path(file.file).stem.lower() == "bot"]
    if len(candidates := called_bot or with_bot) == 1:
        return candidates[0]
    listed = ", ".join(Path(file.file).name for file in candidates[:5])
    return candidates[0]._replace(
        trouble=f"is one of several files with a bot: {listed}. Keep one."
    )


def read_folder(given: str | os.PathLike[str]) -> HandIns:
    """Each file at the top is an entrant, and so is each folder that has such files in it."""
    root = Path(os.path.expanduser(given)).resolve()  # noqa: PTH111 - Path's raises on "~nobody"
    if not root.is_dir():
        advice = " Unpack it first." if root.suffix.lower() == ".zip" else ""
        raise OptionError(f"{quote(str(given))} is not a folder.{advice}")
    every = list(islice(_files(root), _MOST_FILES + 1))
    if len(every) > _MOST_FILES:
        raise OptionError(
            f"{quote(str(given))} holds over {_MOST_FILES:,} files. Is it the right one?"
        )
    groups: dict[str, list[Path]] = {}
    for path in every:
        if path.suffix.lower() in _KINDS:
            groups.setdefault(path.relative_to(root).parts[0], []).append(path)
    if len(groups) == 1 and (inner := root / next(iter(groups))).is_dir():
        return read_folder(inner)  # as an archive unpacks

    def called(top: str) -> str:
        plain = top if (root / top).is_dir() else Path(top).stem
        return _printable(_MOODLE.split(plain)[0].strip() or top)

    uses = Counter(map(called, groups))
    submissions = [
        _of_a_folder(paths, root, called(top) if uses[called(top)] == 1 else _printable(top))
        for top, paths in groups.items()
    ]
    if doubled := [n for n, count in Counter(s.name for s in submissions).items() if count > 1]:
        raise OptionError(f"Two files have the name {quote(doubled[0])}. Rename one.")
    loose = (path.relative_to(root) for path in every)
    skipped = [_printable(path.as_posix()) for path in loose if path.parts[0] not in groups]
    return HandIns(sorted(submissions), skipped)
