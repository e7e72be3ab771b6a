"""Takes what a user's bot prints. Whatever other threads print meanwhile goes on as before."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Write = Callable[[str], object]
Sink = Callable[[str, Write], None]  # is given the text, and the stream's own way to write it

_MOST_LINES, _MOST_CHARACTERS = 10, 2_000

_of_this_thread = threading.local()


class _Diverter:
    """Takes the place of a stream's `write`."""

    def __init__(self, write: Callable[[str], int]) -> None:
        self._write = write

    def __call__(self, text: str) -> int:
        if (sink := getattr(_of_this_thread, "sink", None)) is None:
            return self._write(text)
        sink(text, self._write)
        return len(text)


@contextmanager
def printing_to(sink: Sink) -> Iterator[None]:
    """redirect_stdout would take the output of cells that run meanwhile as well."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            if not isinstance(stream.write, _Diverter):
                stream.write = _Diverter(stream.write)  # type: ignore[method-assign]
    outer = getattr(_of_this_thread, "sink", None)
    _of_this_thread.sink = outer or sink
    try:
        yield
    finally:
        _of_this_thread.sink = outer


class FirstLines:
    """A sink for many games, in which one forgotten print would bury the result."""

    def __init__(self, full: bool = False) -> None:
        self._shown, self._full = "", full

    def __call__(self, text: str, write: Write) -> None:
        if self._full or not text:
            return
        room = _MOST_CHARACTERS - len(self._shown)
        lines = text[:room].splitlines(keepends=True)[: _MOST_LINES - self._shown.count("\n")]
        write(shown := "".join(lines))
        self._shown += shown
        if shown != text:
            self._full = True
            write(
                "\n" * (not self._shown.endswith("\n"))
                + "(The rest that bots print is not shown.)\n"
            )
