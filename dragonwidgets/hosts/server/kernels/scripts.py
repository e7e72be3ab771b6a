"""The pages' own files and Voilà's front end, compressed. A first visit asks for eighty."""

import gzip
import mimetypes
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from zlib import crc32

from tornado.web import HTTPError, RequestHandler

from dragonwidgets.work.jobs import Job
from dragonwidgets.work.workers import Workers

# Windows' registry may call a script or a stylesheet plain text.
_TEXTS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def list_files(folders: Iterable[Path]) -> dict[str, Path]:
    """Lists all that can be asked for, each name from the first folder that has it."""
    found: dict[str, Path] = {}
    for folder in folders:
        for path in folder.rglob("*.*"):
            found.setdefault(path.relative_to(folder).as_posix(), path)
    return found


def stamp_of(files: Iterable[Path]) -> str:
    """Makes a stamp that changes with any file, so that an address with it is cached for good."""
    facts = [(str(path), (found := path.stat()).st_size, found.st_mtime) for path in sorted(files)]
    return f"{crc32(repr(facts).encode()):08x}"


def _read(path: Path, packed: bool) -> bytes:
    return gzip.compress(path.read_bytes(), 9, mtime=0) if packed else path.read_bytes()


class ScriptHandler(RequestHandler):
    """These are public files, so they need no token."""

    def initialize(self, files: dict[str, Path], workers: Workers, stamped: bool = False) -> None:
        self._files, self._workers, self._stamped = files, workers, stamped

    async def get(self, name: str) -> None:
        if (path := self._files.get(name)) is None or not path.is_file():
            raise HTTPError(404)
        packed = path.suffix in _TEXTS and "gzip" in self.request.headers.get("Accept-Encoding", "")
        job = Job(partial(_read, path, packed), key=(path, packed))
        self._body = await self._workers.run(job, "files")
        kind = _TEXTS.get(path.suffix) or mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Cache-Control", "max-age=31536000" if self._stamped else "no-cache")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        self.finish(self._body)

    head = get

    def compute_etag(self) -> str:
        return f'W/"{crc32(self._body):x}"'
