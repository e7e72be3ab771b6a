"""The HTTP server, which keeps its connections and their bodies within what it can hold."""

from contextlib import suppress
from time import monotonic
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate, HTTPServerRequest
from tornado.iostream import IOStream
from tornado.routing import Router
from tornado.web import Application, stream_request_body

from dragonwidgets.hosts.server.web.templates import TemplateHandler
from dragonwidgets.pages.home import MAX_FILE_BYTES, MAX_QUERY_LENGTH

IDLE_SECONDS = 10
BODY_SECONDS = 60
MOST_UPLOADS = 16  # on their way at once

_ENVELOPE_BYTES = 20_000  # of a form, around its file or its fields
_GRACE_SECONDS = 2  # for a new connection to send its request
_BUSY = b"This server is busy just now. This page tries again by itself.\n"
_BUSY_ANSWER = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nRefresh: 5\r\n"
    b"Retry-After: 5\r\nConnection: close\r\nContent-Length: %d\r\n\r\n%s" % (len(_BUSY), _BUSY)
)


@stream_request_body
class _TooLarge(TemplateHandler):
    """Answers before the body is read."""

    def initialize(self, message: str) -> None:
        self._message = message

    async def prepare(self) -> None:  # type: ignore[override]
        self.set_status(413)
        self.finish(self.markup("base.html", message=self._message))

    def data_received(self, chunk: bytes) -> None: ...


class LimitedServer(HTTPServer, Router):
    """Past `most` connections, one that is waiting for its browser makes way for a new one."""

    def initialize(self, app: Application, most: int) -> None:  # type: ignore[override]
        super().initialize(
            app,
            idle_connection_timeout=IDLE_SECONDS,
            body_timeout=BODY_SECONDS,
            max_body_size=MAX_FILE_BYTES + _ENVELOPE_BYTES,
        )
        self._app, self._most = app, most
        self._streams: dict[IOStream, bool] = {}  # all, and whether each has made a request
        self._waiting: dict[IOStream, float] = {}  # for a request or its body: when each may go
        self._uploads: list[IOStream] = []

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if len(self._streams) >= self._most:
            self.sweep()
        if len(self._streams) >= self._most and not self._make_room():
            with suppress(OSError):
                stream.socket.send(_BUSY_ANSWER)
                stream.socket.recv(65_536)  # closing on unread data would discard the answer
            stream.close()
            return
        self._streams[stream] = False
        super().handle_stream(stream, address)

    def start_request(self, server_conn: Any, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        stream = server_conn.stream
        # A browser asks again by itself if a connection that it has used before is closed.
        self._waiting[stream] = monotonic() + (0 if self._streams.get(stream) else _GRACE_SECONDS)
        self._uploads = [other for other in self._uploads if other is not stream]
        return Router.start_request(self, server_conn, request_conn)

    def find_handler(self, request: HTTPServerRequest, **_: Any) -> HTTPMessageDelegate:
        """Called when a request's headers are there, before its body."""
        stream, headers = request.connection.stream, request.headers  # type: ignore[union-attr]
        self._streams[stream] = True
        said = headers.get("Content-Length", "0")
        size = int(said) if said.isdecimal() and len(said) < 20 else 0
        size = MAX_FILE_BYTES if "Transfer-Encoding" in headers else size
        has_file = headers.get("Content-Type", "").startswith("multipart/")
        most = MAX_FILE_BYTES if has_file else MAX_QUERY_LENGTH
        if size > most + _ENVELOPE_BYTES:
            words = (
                f"That {'file' if has_file else 'form'} is too large: the limit is {most:,} bytes."
            )
            return self._app.get_handler_delegate(request, _TooLarge, {"message": words})
        if size:
            self._waiting[stream] = monotonic() + _GRACE_SECONDS
        else:
            self._waiting.pop(stream, None)
        if size > MAX_QUERY_LENGTH + _ENVELOPE_BYTES:
            self._uploads = [*(other for other in self._uploads if not other.closed()), stream]
            if len(self._uploads) > MOST_UPLOADS:
                self._uploads.pop(0).close()
        return self._app.find_handler(request)

    def sweep(self) -> None:
        for stream in [stream for stream in self._streams if stream.closed()]:
            del self._streams[stream]
        self._waiting = {s: when for s, when in self._waiting.items() if s in self._streams}

    def _make_room(self) -> bool:
        longest = min(self._waiting, key=self._waiting.__getitem__, default=None)
        if longest is None or self._waiting[longest] > monotonic():
            return False
        longest.close()
        del self._waiting[longest], self._streams[longest]
        return True
