"""The folder that a hand-in runs in: a copy of its files, its home, and what became of them."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory, TemporaryFile
from time import sleep

from dragonwidgets.arena.hand_ins.data.unread import Usage
from dragonwidgets.arena.hand_ins.hand_in import Files

MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES = 500_000_000, 10_000

_LEAST_FREE_BYTES = 2_000_000
_LONGEST_TRACE = 100_000


def _walk(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Lists all that is below a folder, even where the student's code has locked one."""
    waiting = [str(folder)]
    while waiting:
        with suppress(OSError):
            if not os.access(at := waiting.pop(), os.R_OK | os.X_OK):
                Path(at).chmod(0o700)
            with os.scandir(at) as listing:
                for each in listing:
                    waiting += [each.path] if each.is_dir(follow_symlinks=False) else []
                    with suppress(OSError):
                        yield each.path, each.stat(follow_symlinks=False)


class PrivateCopy:
    """`trace` takes what Python says as the process ends. Raises OSError if it cannot be made."""

    def __init__(self, within: Path, files: Files) -> None:
        with ExitStack() as stack:
            made = TemporaryDirectory(dir=within, ignore_cleanup_errors=True)
            self.folder = Path(stack.enter_context(made))
            self.files, self.home = self.folder / "files", self.folder / "home"
            self.files.mkdir()
            self.home.mkdir()
            self.trace = stack.enter_context(TemporaryFile("a+b", buffering=0, dir=within))
            for name in files:
                self._copy(files, name)
            self._at_first = dict(_walk(self.files))
            self.close = stack.pop_all().close
        self.was_short_of_room = False  # the whole disk was, at some look

    def excess(self) -> str:
        """Says which limit on the disk it has passed, if any."""
        with suppress(OSError):
            self.was_short_of_room |= shutil.disk_usage(self.folder).free < _LEAST_FREE_BYTES
        most = len(self._at_first) + MAX_WRITTEN_FILES
        found = [facts.st_size for _, facts in islice(_walk(self.folder), most + 1)]
        if sum(found) - sum(facts.st_size for facts in self._at_first.values()) > MAX_WRITTEN_BYTES:
            return f"wrote over {MAX_WRITTEN_BYTES / 1e6:g} MB"
        return f"wrote over {MAX_WRITTEN_FILES:,} files" if len(found) > most else ""

    def note_usage(self, usage: Usage) -> None:
        """Adds the files that its code has read or moved away, and those that it has made."""
        now = dict(islice(_walk(self.files), len(self._at_first) + MAX_WRITTEN_FILES))
        for path, facts in (self._at_first | now).items():
            name = Path(path).relative_to(self.files).as_posix()
            if S_ISREG(facts.st_mode) and path not in self._at_first:
                usage.made.add(name)
            elif S_ISREG(facts.st_mode) and (path not in now or facts.st_atime_ns):
                usage.read.add(name)

    def read_trace(self) -> str:
        self.trace.seek(0)
        return self.trace.read(_LONGEST_TRACE).decode("ascii", "replace")

    def await_trace(self, has_ended: Callable[[], bool]) -> None:
        for _ in range(25):
            if "<string>" in self.read_trace() or has_ended():  # the outermost frame
                return
            sleep(0.02)

    def _copy(self, files: Files, name: str) -> None:
        folder, _, file = name.rpartition("/")
        (self.files / folder).mkdir(parents=True, exist_ok=True)
        if file:
            (path := self.files / name).write_bytes(files.read(name))
            os.utime(path, ns=(0, path.stat().st_mtime_ns))  # so that any reading shows
