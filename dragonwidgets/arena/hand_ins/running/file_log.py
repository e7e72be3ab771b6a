"""Watches, within a hand-in's process, which of its files its code really reads."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from dragonwidgets.arena.hand_ins.hand_in import OVERWRITTEN

LOADERS = {
    "json": ("load", "loads"),
    "pickle": ("load", "loads"),
    "numpy": ("load", "loadtxt", "genfromtxt"),
    "joblib": ("load",),
    "torch": ("load",),
}


class FileLog:
    """The parent sees a reading by the file's time of access, which is 0 at first."""

    def __init__(self, folder: Path, tell: Callable[[str, str], None]) -> None:
        """`tell` hears of a file and why it was no use, or "" if it was after all."""
        self._folder, self._tell = folder, tell
        self._latest: Path | None = None  # that was opened for reading
        self._failed: set[Path] = set()
        self._settled: set[Path] = set()  # that were loaded, or written over
        sys.addaudithook(self._audit)

    def watch_loaders(self, module: Any) -> None:
        """Has a failed load told, since the student's code may catch that and play untrained."""
        for name in LOADERS[module.__name__]:
            setattr(module, name, self._watched(getattr(module, name)))

    def _watched(self, load: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(load)
        def load_and_tell(*given: Any, **named: Any) -> Any:
            try:
                loaded = load(*given, **named)
            except Exception as error:
                if path := self._unsettled(given):
                    self._failed.add(path)
                    self._say(path, f"Loading it raised {type(error).__name__}: {error!s:.200}.")
                raise
            if path := self._unsettled(given):
                self._settled.add(path)
                if path in self._failed:
                    self._say(path, "")
            return loaded

        return load_and_tell

    def _unsettled(self, given: tuple[Any, ...]) -> Path | None:
        """Gives the file that a loader was handed by path, open or read, if it is the latest."""
        path, source = self._latest, given[0] if given else None
        if path is None or path in self._settled:
            return None
        with suppress(OSError, ValueError, TypeError):
            if path in map(self._within, (source, getattr(source, "name", None))):
                return path
            size = path.stat().st_size  # as text it may be shorter
            if isinstance(source, str | bytes) and size / 3 <= len(source) <= size:
                return path
        return None

    def _within(self, given: object) -> Path | None:
        """Gives the hand-in's file that a path names, if it does."""
        if isinstance(given, str | os.PathLike) and len(os.fspath(given)) < 1_000:
            path = Path(os.path.normpath(Path(given).absolute()))
            with suppress(OSError):
                if path.is_relative_to(self._folder) and path.is_file():
                    return path
        return None

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event not in ("open", "os.rename"):
            return
        replaces = event == "os.rename" or arguments[2] & os.O_TRUNC
        with suppress(OSError, ValueError, TypeError):
            if (path := self._within(arguments[event == "os.rename"])) is None:
                return
            facts = path.stat()
            if replaces and not facts.st_atime_ns:
                self._settled.add(path)
                self._say(path, OVERWRITTEN)
            elif not replaces and not arguments[2] & os.O_WRONLY:
                self._latest = None if path.suffix == ".py" else path
                if path not in self._settled:  # not every disk keeps that time by itself
                    os.utime(path, ns=(time.time_ns(), facts.st_mtime_ns))

    def _say(self, path: Path, words: str) -> None:
        self._tell(path.relative_to(self._folder).as_posix(), words)
