"""Sends all that one turn of the event loop has for a page in one write.

A move is half a dozen messages for each board, and Tornado would spend a task and a system call on
each: a third of a busy server's time. So this frames them itself, and writes to its stream.
"""

import asyncio
import struct
from collections.abc import Callable
from contextlib import suppress

from tornado.iostream import IOStream, StreamBufferFullError, StreamClosedError

_WHOLE_TEXT, _WHOLE_BINARY = 0x81, 0x82


def _frame(message: str | bytes) -> bytes:
    """RFC 6455, section 5.2. A server's frames have no mask."""
    kind, data = (
        (_WHOLE_TEXT, message.encode()) if isinstance(message, str) else (_WHOLE_BINARY, message)
    )
    if len(data) < 126:
        return struct.pack("!BB", kind, len(data)) + data
    if len(data) < 2**16:
        return struct.pack("!BBH", kind, 126, len(data)) + data
    return struct.pack("!BBQ", kind, 127, len(data)) + data


class Outbox:
    def __init__(self, stream: IOStream, most_bytes: int, on_full: Callable[[], None]) -> None:
        """`on_full` is called if the page leaves more than `most_bytes` unread."""
        stream.max_write_buffer_size = most_bytes
        self._stream, self._on_full = stream, on_full
        self._frames: list[bytes] = []
        self._closed = False

    def send(self, message: str | bytes) -> None:
        if not self._frames:
            asyncio.get_running_loop().call_soon(self._flush)
        self._frames.append(_frame(message))

    def close(self) -> None:
        self._closed = True

    def _flush(self) -> None:
        frames, self._frames = self._frames, []
        try:
            with suppress(StreamClosedError):
                if not self._closed:
                    self._stream.write(b"".join(frames))
        except StreamBufferFullError:
            self._stream.max_write_buffer_size = None  # room for the closing frame
            self._on_full()
