"""Voilà's front end, from memory and compressed. A first visit asks for eighty of its files."""

import asyncio
import gzip
import mimetypes
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

from tornado.web import HTTPError, RequestHandler


def list_files(folders: Iterable[Path]) -> dict[str, Path]:
    """By name, from the first folder that has it. Nothing else can be asked for."""
    found: dict[str, Path] = {}
    for folder in folders:
        for path in folder.rglob("*.*"):
            found.setdefault(path.relative_to(folder).as_posix(), path)
    return found


@cache
def _packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 5, mtime=0)


class ScriptHandler(RequestHandler):
    """These are public libraries, so they need no token."""

    def initialize(self, files: dict[str, Path]) -> None:
        self._files = files

    async def get(self, name: str) -> None:
        if name not in self._files or not self._files[name].is_file():
            raise HTTPError(404)
        self._body = body = await asyncio.to_thread(_packed, self._files[name])
        # Windows' registry may call a script plain text.
        kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Vary", "Accept-Encoding")
        versioned = "v" in self.request.arguments
        self.set_header("Cache-Control", "max-age=31536000" if versioned else "no-cache")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
        else:
            body = await asyncio.to_thread(gzip.decompress, body)
        self.finish(body)

    head = get

    def compute_etag(self) -> str:
        return f'W/"{crc32(self._body):x}"'
