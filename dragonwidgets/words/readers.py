"""Whose language is spoken just now. Each task and thread has its own, and begins with English."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from dragonwidgets.words.english import ENGLISH, Language
from dragonwidgets.words.languages import language
from dragonwidgets.words.voice import Voice

T = TypeVar("T")

_reader = ContextVar("reader", default=ENGLISH)


def reader() -> Language:
    return _reader.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _reader.set(language(code))
    try:
        yield
    finally:
        _reader.reset(token)


def spoken_in(code: str, work: Callable[[], T]) -> T:
    """Does work for a reader of this language, as in a worker's process."""
    with speaking(code):
        return work()


def local(text: str) -> str:
    """Words a message for the reader, as plain text. Any other string stays as it is."""
    return Voice(reader()).part(text)
