"""Sends all that one turn of the event loop has for a page in one write.

A move is half a dozen messages for each board, and Tornado would spend a task and a system call on
each: a third of a busy server's time. It would also compress the same scenery again for each
visitor. So this frames and compresses messages itself, and writes to Tornado's stream.
"""

import asyncio
import struct
from collections.abc import Callable, Sequence
from contextlib import suppress

from tornado.iostream import IOStream, StreamBufferFullError, StreamClosedError

from dragonwidgets.hosts.virtual import wire

_WHOLE_TEXT, _WHOLE_BINARY, _DEFLATED = 0x81, 0x82, 0x40
_PING = b"\x89\0"
_WORTH_DEFLATING = 8_000  # bytes in one turn, which is more than a move takes


def _frame(message: str | bytes, flags: int = 0) -> bytes:
    """RFC 6455, section 5.2. A server's frames have no mask."""
    kind, data = (
        (_WHOLE_TEXT, message.encode()) if isinstance(message, str) else (_WHOLE_BINARY, message)
    )
    if len(data) < 126:
        return struct.pack("!BB", kind | flags, len(data)) + data
    if len(data) < 2**16:
        return struct.pack("!BBH", kind | flags, 126, len(data)) + data
    return struct.pack("!BBQ", kind | flags, 127, len(data)) + data


class Outbox:
    def __init__(
        self, stream: IOStream, protocol: str | None, deflates: bool, on_full: Callable[[], None]
    ) -> None:
        """`on_full` is called if the page leaves more unread than the stream may hold."""
        self._stream, self._protocol, self._on_full = stream, protocol, on_full
        self._deflates = deflates and protocol is not None
        self._messages: list[bytes] = []
        self._frames: list[bytes] = []  # of what came before those
        self._closed = False

    def send(self, message: bytes) -> None:
        self._flush_soon()
        self._messages.append(message)

    def send_deflated(self, messages: Sequence[bytes]) -> None:
        self._flush_soon()
        if self._deflates:
            self._frame_messages()
            self._frames += [_frame(message, _DEFLATED) for message in messages]
        else:
            self._messages += wire.inflate(messages)

    def ping(self) -> None:
        self._flush_soon()
        self._frames.append(_PING)

    def close(self, last_word: str | None) -> None:
        """Drops all that is unsent, and sends only this text."""
        if last_word:
            self._stream.max_write_buffer_size = None
            with suppress(StreamClosedError):
                self._stream.write(_frame(last_word))
        self._closed = True

    def _flush_soon(self) -> None:
        if not self._messages and not self._frames:
            asyncio.get_running_loop().call_soon(self._flush)

    def _frame_messages(self) -> None:
        messages, self._messages = self._messages, []
        if self._deflates and sum(map(len, messages)) > _WORTH_DEFLATING:
            self._frames += [_frame(message, _DEFLATED) for message in wire.deflate(messages, 4)]
        else:
            self._frames += [_frame(m if self._protocol else wire.as_older(m)) for m in messages]

    def _flush(self) -> None:
        self._frame_messages()
        frames, self._frames = self._frames, []
        try:
            with suppress(StreamClosedError):
                if not self._closed:
                    self._stream.write(b"".join(frames))
        except StreamBufferFullError:
            self._stream.max_write_buffer_size = None  # room for the closing frame
            self._on_full()
