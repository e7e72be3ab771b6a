"""The kernels that are running: how many there may be, who is at them, and when they end."""

from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from tornado.web import HTTPError

from dragonwidgets.app.live.ticket import Ticket
from dragonwidgets.app.store.database import Store, StoreError

SWEEP_SECONDS = 2
IDLE_SECONDS = 30 * 60

_LOADING_SECONDS = 90  # for a page that has been sent to connect to its kernel
_RECONNECTING_SECONDS = 6


@dataclass(eq=False)
class Visit:
    """Stands in for the kernel manager during one request, to hand its kernel the ticket."""

    kernels: Any
    ticket: Ticket
    in_room: bool = False
    kernel: str | None = None
    deadline: float = float("inf")  # when it ends, unless a page is connected

    async def start_kernel(self, *, env: dict[str, str], **options: object) -> str:
        started: str = await self.kernels.start_kernel(
            env=env | self.ticket.as_environment(), **options
        )
        self.kernel = started
        return started

    def __getattr__(self, name: str) -> Any:
        return getattr(self.kernels, name)

    def page_sent(self, whole: bool) -> None:
        self.deadline = monotonic() + (_LOADING_SECONDS if whole and self.kernel else 0)

    @property
    def running(self) -> bool:
        return self.kernel in self.kernels

    @property
    def connected(self) -> bool:
        return self.running and self.kernels.kernel_model(self.kernel)["connections"] > 0

    @property
    def over(self) -> bool:
        return (self.kernel is not None and not self.running) or monotonic() >= self.deadline


class Visits:
    def __init__(self, store: Store, most: int) -> None:
        self._store, self._most = store, most
        self._open: list[Visit] = []

    async def admit(self, visit: Visit) -> bool:
        """False if the server is full. A reload takes the place of the page that it replaces."""
        ticket = visit.ticket
        ending = [other for other in self._open if other.over]
        if len(self._open) - len(ending) >= self._most:
            ending += [
                other
                for other in self._open
                if other.running and not other.over and ticket.match is not None
                if (other.ticket.visitor, other.ticket.match) == (ticket.visitor, ticket.match)
            ][:1]
        admitted = len(self._open) - len(ending) < self._most
        if admitted:
            self._open.append(visit)
        await self._end(ending)
        return admitted

    async def sweep(self) -> None:
        connected = [visit for visit in self._open if visit.connected]
        for visit in connected:
            visit.deadline = monotonic() + _RECONNECTING_SECONDS
        self.note([visit for visit in connected if visit.in_room])
        await self._end([visit for visit in self._open if visit.over])

    def note(self, visits: list[Visit]) -> None:
        here = [
            (visit.ticket.match, visit.ticket.visitor) for visit in visits if visit.ticket.match
        ]
        if here:
            with suppress(StoreError):
                self._store.note_visits(here)

    async def _end(self, visits: list[Visit]) -> None:
        # Before anything is awaited, so that requests which overlap all count the same places.
        self._open = [visit for visit in self._open if visit not in visits]
        for visit in visits:
            # The page's own request to end its kernel may be under way.
            with suppress(HTTPError, KeyError, RuntimeError):
                if visit.running:
                    await visit.kernels.shutdown_kernel(visit.kernel, now=True)
