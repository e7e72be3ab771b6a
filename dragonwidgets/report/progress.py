"""Tells the user of slow work, as plain text."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import RLock
from typing import Any, TextIO

_PATIENCE_SECONDS = 1


def _news_stream() -> TextIO:
    return sys.stdout if "ipykernel" in sys.modules else sys.stderr  # a notebook's stderr is red


def say(news: str) -> None:
    print(news, file=_news_stream(), flush=True)


@cache
def _bar() -> Any:
    """As text, also in a notebook: a widget would be saved with it, and not be found again."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0  # else it starts a thread

    Bar.set_lock(RLock())  # its own lock needs multiprocessing
    return Bar


@contextmanager
def progress_bar(task: str, total: int = 100, unit: str = "") -> Iterator[Callable[[float], None]]:
    """Gives a function to tell how much is done. Shows after a second, and leaves no trace."""
    count = f"{{n:,}} of {{total:,}} {unit}, " if unit else ""
    with _bar()(
        total=total,
        bar_format=f"{task}: {{percentage:3.0f}}%|{{bar:20}}| {count}{{remaining}} left",
        file=_news_stream(),
        delay=_PATIENCE_SECONDS,
        miniters=0,
        mininterval=0.25,
        smoothing=0,  # the time left goes by the whole run, since progress comes in bursts
        leave=False,
    ) as bar:
        yield lambda done: bar.update(max(0, int(done) - bar.n))
