"""The files that marking writes. None harms a hand-in, or takes an earlier result's place."""

import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from dragonwidgets.arena.hand_ins.reading.layouts import places
from dragonwidgets.engine.errors import DragonError, OptionError


def _would_harm(output: Path, hand_ins: Path) -> bool:
    """Beside the students' files, only a loose CSV or web page is safe from being one."""
    if hand_ins.is_relative_to(output) or (output.exists() and output.samefile(hand_ins)):
        return True
    loose = output.parent == hand_ins and output.suffix.lower() in (".csv", ".html")
    return output.is_relative_to(hand_ins) and not (loose and not places([output.name]))


def check_outputs(outputs: dict[str, Path], hand_ins: Path, game: str) -> None:
    """Refuses outputs that clash now, and not after minutes of play."""
    for option, path in outputs.items():
        named = f"--{option} {path}"
        for other, its in outputs.items():
            if other != option and Path(str(path).casefold()).is_relative_to(str(its).casefold()):
                raise OptionError(f"{named} clashes with --{other}. Give each a place of its own.")
        if _would_harm(path, hand_ins) or path == Path(game).resolve():
            raise OptionError(
                f"{named} would be written over the hand-ins or the game, or among them."
            )
        if option == "feedback":
            if path.exists() and not (
                path.is_dir() and {f.suffix for f in path.glob("[!.]*")} <= {".html"}
            ):
                raise OptionError(f"{named} holds other things. Name a folder of its own.")
        elif path.is_dir() or path.suffix.lower() in (".py", ".ipynb", ".zip"):
            raise OptionError(f"{named} is a folder, or has the ending of a hand-in.")
        if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
            raise OptionError(f"{named} is not in a folder that can be written.")


def _numbered(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}.{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


def tell(news: str) -> None:
    with suppress(OSError):
        print(f"dragonwidgets: {news}", file=sys.stderr)


def save(write: Callable[[Path], None], path: Path) -> None:
    """Writes beside the output first, so that half of the feedback never passes for all of it."""
    try:
        with tempfile.TemporaryDirectory(prefix=".dragonwidgets-", dir=path.parent) as drafts:
            write(draft := Path(drafts, path.name))
            if path.exists():
                tell(f"The earlier {path.name} is kept as {path.rename(_numbered(path)).name}.")
            draft.replace(path)
    except (OSError, DragonError) as error:  # as when a spreadsheet has it open
        try:
            write(other := _numbered(path))
        except DragonError:
            write(other := Path(tempfile.mkdtemp(prefix="dragonwidgets-marks-"), path.name))
        tell(f"{path} could not be written ({error}). The new results are in {other}.")
