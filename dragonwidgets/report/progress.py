"""Tells the user of slow work, as plain text."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Event, RLock, Thread
from typing import Any, TextIO

_PATIENCE_SECONDS = 1
_MOST_NAMED = 3


def _news_stream() -> TextIO:
    in_a_notebook = "ipykernel" in sys.modules or "pyodide_kernel" in sys.modules
    return sys.stdout if in_a_notebook else sys.stderr  # a notebook's stderr is red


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


def _name_the_slow(bar: Any, slow: Callable[[], list[str]], finished: Event) -> None:
    while not finished.wait(_PATIENCE_SECONDS):
        names = ", ".join(slow()[:_MOST_NAMED])
        bar.set_postfix_str(names and f"slow: {names}", refresh=False)
        bar.update(0)


@contextmanager
def progress_bar(
    task: str, total: int = 100, unit: str = "", slow: Callable[[], list[str]] | None = None
) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell how much is done. Shows after a second, and leaves no trace.

    `slow` names whoever holds the work up. A thread asks it, since the work itself may be stuck.
    """
    count = f"{{n:,}} of {{total:,}} {unit}, " if unit else ""
    words = f"{task}: {{percentage:3.0f}}%|{{bar:20}}| {count}{{remaining}} left{{postfix}}"
    with (
        _bar()(
            total=total,
            bar_format=words,
            file=_news_stream(),
            delay=_PATIENCE_SECONDS,
            miniters=0,
            mininterval=0.25,
            smoothing=0,  # the time left goes by the whole run, since progress comes in bursts
            leave=False,
        ) as bar,
        ExitStack() as stack,
    ):
        if slow:
            finished = Event()
            (naming := Thread(target=_name_the_slow, args=[bar, slow, finished])).start()
            stack.callback(naming.join)
            stack.callback(finished.set)
        yield lambda done: bar.update(max(0, int(done) - bar.n))
