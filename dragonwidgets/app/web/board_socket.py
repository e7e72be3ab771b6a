"""A page's websocket. Its board lives as long as this does."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from jupyter_server.auth.decorator import ws_authenticated
from tornado.websocket import WebSocketHandler

from dragonwidgets.app.classes.class_table import ClassTable
from dragonwidgets.app.classes.pupil_board import in_class
from dragonwidgets.app.classes.school_class import SchoolClass
from dragonwidgets.app.kernels import wire
from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.app.kernels.outbox import Outbox
from dragonwidgets.app.live import limits
from dragonwidgets.app.live.table import NOT_STARTED, Table
from dragonwidgets.app.live.visit import BROKEN, Visit
from dragonwidgets.app.store.database import Kept, StoreError
from dragonwidgets.app.web.links import read_link
from dragonwidgets.app.web.requests import SiteHandler
from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.engine.errors import DragonError

# served.js shows the reason for these two, and after the first it tries again.
FULL, REFUSED = 4503, 4400
QUICK_SECONDS = 1  # for what a page can do without, if the store is slow

_MOST_REASON_BYTES = 123  # that a closing frame can carry


class BoardSocket(WebSocketHandler, SiteHandler):  # type: ignore[misc]
    _visit: Visit | None = None

    @ws_authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return wire.PROTOCOL if wire.PROTOCOL in subprotocols else None

    async def open(self, *args: str, **kwargs: str) -> None:
        """Messages wait until this has returned."""
        self.set_nodelay(True)
        self._allowance, self._ending = limits.Allowance(*limits.MESSAGES), False
        assert self.ws_connection is not None
        assert self.ws_connection.stream is not None
        self._outbox = outbox = Outbox(
            self.ws_connection.stream, limits.MAX_UNSENT_BYTES, lambda: self._end("")
        )
        # A board is built on a thread, and what it sends from there must get back to the loop.
        clock = Clock()
        kernel = VirtualKernel(
            lambda frame: clock.call(partial(outbox.send, frame)), self.selected_subprotocol
        )
        self._visit = visit = Visit(self.identify(remember=False), kernel, self._end)
        try:
            query = self.read_query(spare=100)
            match = query.get("match", [""])[-1]
            if not self.site.visits.admit(visit, match):
                self._end("Every seat is taken just now. This page tries again by itself.", FULL)
                return
            if match and (seated := await self._in_a_class(match, visit.visitor)):
                await visit.sit_down(
                    partial(in_class, *seated, visit.visitor, self._end), self.base_url
                )
                return
            if match:
                table, earlier = await self.site.tables.open(match), None
            else:
                table, earlier = await self._new_table(query, visit.visitor)
            invitation = self.invitation(f"match={table.kept.id}") if table.kept.host else None
            await visit.sit_at(table, self.base_url, invitation, earlier)
        except DragonError as error:
            self._end(str(error))
        except Exception:
            logging.getLogger(__name__).exception("A board could not be built.")
            self._end(BROKEN)

    def on_message(self, message: str | bytes) -> None:
        if self._visit is None or self._ending:
            return
        self._visit.heard = monotonic()
        if not self._allowance.spend(1 + len(message) // limits.BYTES_A_MESSAGE):
            self._end(
                f"This page sent too much: the limit is {limits.MESSAGES[1]:g} messages a second."
            )
            return
        try:
            self._visit.kernel.receive(wire.read(message, self.selected_subprotocol))
        except wire.WireError as error:
            self._end(f"This page sent a message that is {error}.")

    def on_close(self) -> None:
        visit, self._visit = self._visit, None
        if visit:
            self.site.visits.release(visit)

    async def _in_a_class(self, match: str, visitor: str) -> tuple[SchoolClass, ClassTable] | None:
        """A match that is open as anybody's own needs no word from the store."""
        return None if match in self.site.tables else await self.site.classes.table(match, visitor)

    async def _new_table(
        self, query: dict[str, list[str]], visitor: str
    ) -> tuple[Table, Kept | None]:
        """Also the match on that board which this visitor last left unfinished."""
        link = await asyncio.to_thread(read_link, query)
        self.spend_a_match()
        unfinished = []
        with suppress(StoreError, TimeoutError):
            unfinished = await asyncio.wait_for(self.site.store.unfinished(visitor), QUICK_SECONDS)
        host = visitor if link.room else None
        table = await self.site.tables.create(link.match, link.settings, host)
        alike = (k for k in unfinished if (k.board, bool(k.host)) == (table.kept.board, link.room))
        return table, next((kept for kept in alike if kept.summary != NOT_STARTED), None)

    def _end(self, reason: str, code: int = REFUSED) -> None:
        """Without a reason, the page comes back by itself once somebody looks at it."""
        if not self._ending:
            self._ending = True
            self._outbox.close()
            short = reason.encode(errors="replace")[:_MOST_REASON_BYTES].decode(errors="ignore")
            self.close(code if reason else 1001, short)
            # Not at once: this may be called from the board that it frees.
            asyncio.get_running_loop().call_soon(self.on_close)
