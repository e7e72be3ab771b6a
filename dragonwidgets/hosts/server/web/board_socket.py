"""A page's websocket. Its board lives as long as this does."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from typing import Any

from jupyter_server.auth.decorator import ws_authenticated
from tornado.websocket import WebSocketHandler

from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.classes.pupil_board import ClassGuest, pupil_strips
from dragonwidgets.hosts.server.kernels.outbox import Outbox
from dragonwidgets.hosts.server.live.room_bar import room_strips
from dragonwidgets.hosts.server.live.served_visit import ServedVisit
from dragonwidgets.hosts.server.web.requests import SiteHandler
from dragonwidgets.hosts.virtual import wire
from dragonwidgets.hosts.virtual.banner import Banner, Earlier
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.hosts.virtual.notes import MendedNote, UnsavedNote
from dragonwidgets.hosts.virtual.opening import address_of
from dragonwidgets.pages.invitation import invitation
from dragonwidgets.pages.links import Query, last, read_link
from dragonwidgets.pages.listing import summary_words, title_of
from dragonwidgets.table.attendance import now
from dragonwidgets.table.keeping.kept import StoreError
from dragonwidgets.table.seatings.room import Room
from dragonwidgets.table.seatings.school import InAClass, OutsideTheClassError
from dragonwidgets.table.table import Table
from dragonwidgets.words import _, in_a_row, local, reason, speaking
from dragonwidgets.work.jobs import Job

# served.js shows the reason for these. After the first it tries again; the last leads to /join.
FULL, REFUSED, NO_PUPIL = 4503, 4400, 4403
QUICK_SECONDS = 1  # for what a page can do without, if the store is slow


class BoardSocket(WebSocketHandler, SiteHandler):  # type: ignore[misc]
    _visit: ServedVisit | None = None

    @ws_authenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return wire.PROTOCOL if wire.PROTOCOL in subprotocols else None

    def get_compression_options(self) -> dict[str, Any] | None:
        """The outbox does the compressing, and cannot follow terms that a client sets for that."""
        offer = self.request.headers.get("Sec-WebSocket-Extensions", "")
        return (
            {"mem_level": 1} if "permessage-deflate" in offer and "server_" not in offer else None
        )

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self._allowance, self._ending = limits.Allowance(*limits.MESSAGES), False
        assert self.ws_connection is not None
        stream = self.ws_connection.stream
        assert stream is not None
        stream.max_write_buffer_size = limits.MAX_UNSENT_BYTES
        deflates = self.get_compression_options() is not None
        self._outbox = Outbox(stream, self.selected_subprotocol, deflates, partial(self._end, ""))
        kernel = VirtualKernel(self._outbox.send, self._outbox.send_deflated)
        visitor = self.identify(remember=False)
        self._visit = visit = ServedVisit(
            self.site.host, visitor, self.owner, kernel, self._end, self._pulse, self.language
        )
        kernel.open_page()
        # Not awaited here: Tornado reads nothing from a page, not even a pong, until this returns.
        visit.clock.start(partial(self._admit, visit))

    async def on_message(self, message: str | bytes) -> None:
        await self.site.host.turn(self.owner)
        if self._visit is None or self._ending:
            return
        self._visit.presence.heard = now()
        if not self._allowance.spend(1 + len(message) // limits.BYTES_A_MESSAGE):
            words = _("This page sent too much: the limit is {most} messages a second.")
            self._end(words.filled(most=round(limits.MESSAGES[1])))
            return
        try:
            with self.site.host.counting(self.owner):
                self._visit.kernel.receive(wire.read(message, self.selected_subprotocol))
        except wire.WireError as error:
            self._end(reason(error))
        await asyncio.sleep(0)  # or Tornado would go through all that it has buffered

    def on_pong(self, data: bytes) -> None:
        if self._visit:
            self._visit.presence.heard = now()

    def on_close(self) -> None:
        visit, self._visit = self._visit, None
        if visit:
            if self.close_code is not None and not self._ending:  # the page said goodbye just now
                visit.presence.heard = now()
            self.site.visits.release(visit)

    def _pulse(self) -> None:
        """The pong tells this end that the line is alive, and the status tells the page."""
        self._outbox.ping()
        self._outbox.send(wire.write("status", {"execution_state": "idle"}))

    async def _admit(self, visit: ServedVisit) -> None:
        try:
            await self._seat(visit)
        except OutsideTheClassError as error:
            self._end(reason(error), NO_PUPIL)

    async def _seat(self, visit: ServedVisit) -> None:
        query, site = self.read_query(spare=100), self.site
        match = last(query, "match")
        if not site.visits.admit(visit, match):
            self._end(_("Every seat is taken just now. This page tries again by itself."), FULL)
            return
        # A match that is open as anybody's own needs no word from the store.
        stored = match and match not in site.tables
        if stored and (seated := await site.classes.table(match, visit.visitor)):
            pupil = ClassGuest(seated[1], visit, partial(self._end, code=NO_PUPIL))
            self._show(pupil, pupil_strips(seated[0], pupil))
            return
        if match:
            table, earlier = await site.tables.open(match, visit.owner), None
        else:
            table, earlier = await self._new_table(query, visit)
        guest: Guest[Any] = Guest(table, visit)  # now, or the table might be let go meanwhile
        strips: list[StripMaker]
        if isinstance(table.seating, Room):
            asked = self.home, f"match={table.kept.id}"
            inviting = Job(partial(invitation, *asked), key=("invitation", *asked))
            strips = room_strips(guest, await self.work(inviting), earlier)
        else:
            strips = [UnsavedNote, partial(Banner, earlier)] if earlier else [UnsavedNote]
        self._show(guest, strips)

    def _show(self, guest: Guest[Any], strips: list[StripMaker]) -> None:
        if guest.seating.ledger.mended:
            strips = [*strips, MendedNote]
        home = self.home._replace(shared="") if isinstance(guest.seating, InAClass) else self.home
        guest.page.show_board(guest, strips, home)

    async def _new_table(
        self, query: Query, visit: ServedVisit
    ) -> tuple[Table[Any], Earlier | None]:
        """Opens a link's table, and finds the match that this visitor last left of that game."""
        site = self.site
        link = await self.work(Job(partial(read_link, query)))
        site.visits.spend_a_match(visit.owner, self.address)
        unfinished = []
        with suppress(StoreError, TimeoutError):
            unfinished = await asyncio.wait_for(site.store.unfinished(visit.visitor), QUICK_SECONDS)
        host = visit.visitor if link.room else None
        table = await site.tables.create(link.match, link.settings, visit.owner, host)
        for kept, in_a_class in unfinished:
            alike = (kept.board, bool(kept.host)) == (table.kept.board, link.room)
            alike &= not kept.summary or kept.summary.title in ("", link.match.game.title)
            if alike and not in_a_class and kept.summary and kept.summary.round != 0:
                words = in_a_row(title_of(kept), summary_words(kept.summary), between=" · ")
                return table, Earlier(words, self.base_url + address_of(kept))
        return table, None

    def _end(self, why: str, code: int = REFUSED) -> None:
        """Hangs up. Without a reason, the page comes back once somebody looks at it."""
        if not self._ending:
            self._ending = True
            # In a message of its own, since a closing frame holds only 123 bytes.
            with speaking(self.language):
                self._outbox.close(json.dumps({"refusal": local(why)}) if why else None)
            self.close(code if why else 1001)
            # Not at once: this may be called from the board that it frees.
            asyncio.get_running_loop().call_soon(self.on_close)
