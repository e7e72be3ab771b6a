"""A store takes one server. A second would write its own idea of a class over the first's."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from dragonwidgets.engine.errors import DragonError


class StoreInUseError(DragonError):
    pass


def identity(path: Path) -> tuple[int, int] | None:
    """Gives a value that changes if the file is replaced."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino


class StoreLock:
    """The system lets go of it however its server ends."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / "server.lock"
        # Apart from the lock, since Windows lets nobody else read a locked file.
        self._note = folder / "server.txt"
        self._lock = FileLock(self._path, timeout=0, mode=0o600, thread_local=False)
        self._file: tuple[int, int] | None = None
        self._address = ""

    def hold(self) -> None:
        """Take it, and again if its file was deleted. Raises OSError if that cannot be made."""
        if self._file is not None and self._file == identity(self._path):
            return
        self.release()
        # The folder holds the dice to come, so it is the owner's alone.
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            raise StoreInUseError(
                f"{self._holder()} already keeps its matches in {self._folder}. Use that one, "
                "stop it, or give this one a folder of its own with --data"
            ) from None
        self._file = identity(self._path)
        self.tell(self._address)

    def tell(self, address: str) -> None:
        """Notes where this server is, for a second one to say."""
        self._address = address
        if self._file is not None:
            with suppress(OSError):
                self._note.write_text(address, encoding="utf-8")

    def release(self) -> None:
        self._file = None
        self._lock.release(force=True)

    def _holder(self) -> str:
        with suppress(OSError, ValueError):
            if address := self._note.read_text(encoding="utf-8"):
                return f"The server at {address}"
        return "A server that is just starting"
