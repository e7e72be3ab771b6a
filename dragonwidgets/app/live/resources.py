"""What all visitors share: the store, the workers, and the event loop's time."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from dragonwidgets.app.live import limits
from dragonwidgets.app.store.kept import Keeper
from dragonwidgets.work.workers import Workers

if TYPE_CHECKING:
    from dragonwidgets.app.store.database import Store

T = TypeVar("T")

_BREATH = 0.1  # of a long piece of work's time, left free after it so that clicks get through


class LoopTime:
    """Whoever has had more than their share of the loop waits, and nobody else does."""

    def __init__(self) -> None:
        self._shares = limits.Allowances(*limits.LOOP_SECONDS)
        self._long_work = asyncio.Lock()

    def debt(self, owner: str) -> float:
        return self._shares[owner].seconds_in_debt

    async def turn(self, owner: str) -> None:
        while seconds := self.debt(owner):
            await asyncio.sleep(seconds)

    @contextmanager
    def counting(self, owner: str) -> Iterator[None]:
        start = time.thread_time()
        try:
            yield
        finally:
            self._shares[owner].charge(time.thread_time() - start)

    async def do_long(self, work: Callable[[], T], owner: str) -> T:
        """For work that cannot leave the loop, such as making a board's widgets."""
        await self.turn(owner)
        async with self._long_work:
            start = time.thread_time()
            with self.counting(owner):
                result = work()
            await asyncio.sleep(_BREATH * (time.thread_time() - start))
        return result

    def sweep(self) -> None:
        self._shares.sweep()


@dataclass(frozen=True)
class Resources:
    store: Keeper
    workers: Workers
    loop_time: LoopTime


@dataclass(frozen=True)
class ServerResources(Resources):
    store: "Store"
