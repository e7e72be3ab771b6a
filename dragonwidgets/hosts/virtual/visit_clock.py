"""Runs a served board's work in its own kernel, whoever's click set it off."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.table.clock import Clock
from dragonwidgets.words import _, reason, speaking

BROKEN = _("Something went wrong with this board. Reload the page: the match is safe.")


class VisitClock(Clock):
    """Runs all work in the page's kernel. An error ends that page, and no other."""

    def __init__(self, kernel: VirtualKernel, end: Callable[[str], None]) -> None:
        super().__init__(self._in_kernel)
        self._kernel, self.end = kernel, end
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    @property
    def waiting(self) -> bool:
        return bool(self._tasks)

    def call(self, work: Callable[[], object]) -> None:
        super().call(partial(self._in_kernel, work))

    def start(self, work: Callable[[], Awaitable[None]]) -> None:
        """Starts a task that ends with the page. A DragonError from it is the page's last word."""
        if not self._stopped:
            self._tasks.add(task := asyncio.create_task(self._await(work)))
            task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        self._stopped = True
        for task in self._tasks:
            task.cancel()

    async def _await(self, work: Callable[[], Awaitable[None]]) -> None:
        try:
            with speaking(self.language):
                await work()
        except DragonError as error:
            self.end(reason(error))
        except Exception:
            self._fail()

    def _in_kernel(self, work: Callable[[], object]) -> None:
        try:
            if not self._stopped:
                self._kernel.run(work)
        except Exception:
            self._fail()

    def _fail(self) -> None:
        logging.getLogger(__name__).exception("A board failed.")
        self.stop()
        self.end(BROKEN)
