"""`dragonwidgets mark` and `dragonwidgets tournament`, which lose neither results nor files."""

import argparse
import io
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from dragonwidgets.arena.hand_ins.reading.layouts import places
from dragonwidgets.arena.marking.mark import mark
from dragonwidgets.arena.tournament import tournament
from dragonwidgets.engine.errors import DragonError, MachineError, OptionError
from dragonwidgets.report.pages import provenance
from dragonwidgets.rulebook.game import Game

_WRITERS = {"csv": "to_csv", "html": "to_html", "feedback": "feedback"}
_PASSED_ON = (
    "games",
    "seed",
    "tokens",
    "players",
    "move_seconds",
    "load_seconds",
    "unconfined",
    "layout",
    "afresh",
)
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP")
_MOST_JOBS = 8  # unless more are asked for: each may hold a gigabyte


def _would_harm(output: Path, hand_ins: Path) -> bool:
    """Beside the students' files, only a loose CSV or web page is safe from being one."""
    if hand_ins.is_relative_to(output) or (output.exists() and output.samefile(hand_ins)):
        return True
    loose = output.parent == hand_ins and output.suffix.lower() in (".csv", ".html")
    return output.is_relative_to(hand_ins) and not (loose and not places([output.name]))


def _check_outputs(outputs: dict[str, Path], hand_ins: Path, game: str) -> None:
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


def _tell(news: str) -> None:
    with suppress(OSError):
        print(f"dragonwidgets: {news}", file=sys.stderr)


def _save(write: Callable[[Path], None], path: Path) -> None:
    """Writes beside the output first, so that half of the feedback never passes for all of it."""
    try:
        with tempfile.TemporaryDirectory(prefix=".dragonwidgets-", dir=path.parent) as drafts:
            write(draft := Path(drafts, path.name))
            if path.exists():
                _tell(f"The earlier {path.name} is kept as {path.rename(_numbered(path)).name}.")
            draft.replace(path)
    except (OSError, DragonError) as error:  # as when a spreadsheet has it open
        try:
            write(other := _numbered(path))
        except DragonError:
            write(other := Path(tempfile.mkdtemp(prefix="dragonwidgets-marks-"), path.name))
        _tell(f"{path} could not be written ({error}). The new results are in {other}.")


def _interrupt_once(number: int, _frame: object) -> None:
    """Raises KeyboardInterrupt, and lets no second Ctrl+C cut the sweeping up short."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def run_command(options: argparse.Namespace) -> None:
    given = {name: value for name, value in vars(options).items() if value is not None}
    outputs = {name: given[name].expanduser().resolve() for name in _WRITERS if name in given}
    _check_outputs(outputs, options.path.expanduser().resolve(), options.game)
    arguments: dict[str, Any] = {name: given[name] for name in _PASSED_ON if name in given}
    is_a_file = options.game.lower().endswith(".toml")
    arguments["game"] = Game.load(options.game) if is_a_file else options.game
    if options.command == "mark":
        arguments["jobs"] = options.jobs or min(_MOST_JOBS, os.cpu_count() or 1)
        if options.against:
            arguments["against"] = " ".join(options.against).replace(",", " ").split()
    for name in _ENDINGS:  # so that it says what is kept, and sweeps up first
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt_once)
    try:
        result = (mark if options.command == "mark" else tournament)(options.path, **arguments)
    except (KeyboardInterrupt, MachineError) as error:
        interrupted = isinstance(error, KeyboardInterrupt)
        why = "interrupted. Every bot has been stopped." if interrupted else str(error)
        unwritten = ["No results were written."] if outputs else []
        _tell(" ".join([why, *unwritten, *getattr(error, "__notes__", ())]))
        sys.exit(130 if interrupted else 1)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        # A student's words could hold a terminal's control codes.
        text = "".join(c if c.isprintable() or c == "\n" else " " for c in repr(result))
        ending = [provenance(result.seed)] if options.command == "tournament" else []
        print(text, *ending, sep="\n", flush=True)
    finally:  # also if the output goes to a pipe that has closed
        for name, path in outputs.items():
            _save(getattr(result, _WRITERS[name]), path)
