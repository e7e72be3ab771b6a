"""Slow work that can pause, so that a host with no threads can answer its page in between."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import TypeVar

T = TypeVar("T")

Report = Callable[[float], None]  # is told the share that is done, and may raise to stop the work
# It yields the share that is done, several times a second, and returns its result.
Slow = Generator[float, None, T]


def finish(work: Slow[T], report: Report = lambda share: None) -> T:
    """Does all of the work now."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            report(share)


def part_of(work: Slow[T], start: float, size: float) -> Slow[T]:
    """Does the work as a part of more, in which its share is `size` and begins at `start`."""
    with closing(work):
        while True:
            try:
                share = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            yield start + size * share
