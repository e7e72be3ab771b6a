"""A temporary folder that never outlives its maker, and nor does any process that works in it.

A janitor in a session of its own runs this file. It makes the folder, waits until its maker says
so or has died, ends every process that carries the folder's mark, and removes the folder.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

MARK = "DRAGONWIDGETS_FOLDER"  # a variable that holds a path within the folder

_MOST_ROUNDS = 50  # of ending processes that start others meanwhile


@contextmanager
def scratch_folder(within: Path | None = None) -> Iterator[Path]:
    """Makes one, perhaps `within` another, which then sweeps it up too. Raises OSError."""
    with subprocess.Popen(
        [sys.executable, "-P", __file__, within or gettempdir()],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        bufsize=0,
        env=os.environ | {MARK: str(within or "")},
        start_new_session=True,  # out of reach of Ctrl+C, and of a terminal that closes
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    ) as janitor:
        assert janitor.stdin is not None
        assert janitor.stdout is not None
        try:
            if not (made := janitor.stdout.readline().rstrip(b"\r\n")):
                raise OSError(f"No folder can be made in {within or gettempdir()}.")
            yield Path(os.fsdecode(made))
        finally:
            with suppress(OSError):  # closing is not enough: a fork may hold the pipe too
                janitor.stdin.write(b".")
            janitor.wait()


def _end_processes(folder: Path) -> None:
    import psutil

    for _ in range(_MOST_ROUNDS):
        marked = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if Path(process.environ().get(MARK, "")).is_relative_to(folder):
                    marked.append(process)
        if not marked:
            return
        for process in list(marked):
            with suppress(psutil.Error):
                process.suspend()
                marked += process.children(recursive=True)  # which may have dropped the mark
        for process in marked:
            with suppress(psutil.Error):
                process.kill()


def _keep(within: str) -> None:
    with TemporaryDirectory(
        prefix="dragonwidgets-", dir=within, ignore_cleanup_errors=True
    ) as made:
        folder = Path(made).resolve()
        os.write(1, os.fsencode(folder) + b"\n")
        os.read(0, 1)
        _end_processes(folder)


if __name__ == "__main__":
    _keep(sys.argv[1])
