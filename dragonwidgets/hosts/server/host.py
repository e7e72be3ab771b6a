"""The server as a host: whoever has had more than their share of its event loop waits."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.thoughts import OnAThread
from dragonwidgets.table.host import Host
from dragonwidgets.work.workers import Workers

T = TypeVar("T")

_BREATH = 0.1  # of a long piece of work's time, left free after it so that clicks get through


class ServerHost(Host):
    def __init__(self, workers: Workers) -> None:
        super().__init__(workers, OnAThread)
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
        """Does work that cannot leave the loop, such as making a board's widgets."""
        await self.turn(owner)
        async with self._long_work:
            start = time.thread_time()
            with self.counting(owner):
                result = work()
            await asyncio.sleep(_BREATH * (time.thread_time() - start))
        return result

    def sweep(self) -> None:
        self._shares.sweep()
        self.workers.tidy()
