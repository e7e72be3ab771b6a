"""A board's page, as the served app has it, with the page's own script in the server's place."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from dragonwidgets.app.kernels import wire
from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.app.live.banner import Banner, Earlier
from dragonwidgets.app.live.notes import UnsavedNote
from dragonwidgets.app.live.resources import LoopTime, Resources
from dragonwidgets.app.live.table import StoredTable, begin
from dragonwidgets.app.live.viewers import TableViewer
from dragonwidgets.app.live.visit import Visit
from dragonwidgets.app.site.browser import Post, tables
from dragonwidgets.app.site.browser.address import Address
from dragonwidgets.app.site.browser.helpers import Helpers
from dragonwidgets.app.site.browser.shelf import Shelf
from dragonwidgets.app.store.ledger import opening_entry
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.chances.cache import fingerprint
from dragonwidgets.engine.errors import DragonError, RecordError
from dragonwidgets.match.match import Match
from dragonwidgets.scene.scope import WidgetScope

_SWEEP_SECONDS = 1


class _AllOfTheTime(LoopTime):
    """There is nobody to share it with."""

    @contextmanager
    def counting(self, owner: str) -> Iterator[None]:
        yield


class _OnlyViewer(TableViewer):
    """With nobody to share scenery with, it is built on the spot, as in a notebook."""

    def new_scope(self) -> WidgetScope:
        return WidgetScope()

    def with_scenery(self, needed: object, then: Callable[[], None]) -> None:
        self.clock.call(then)


class Page:
    def __init__(self, post: Post) -> None:
        self._post = post
        self._helpers = Helpers(post, self._keep_tables)
        self._answers: dict[str, list[asyncio.Future[tuple[str, bytes]]]] = {}
        self._greeted = asyncio.Event()  # Voilà has asked for the widgets
        kernel = VirtualKernel(partial(post, "message", ""))
        self._visit = Visit("", "", kernel, lambda why: post("end", why, b""), lambda: None)

    def hear(self, kind: str, text: str, data: bytes) -> None:
        if kind == "open":
            self._visit.kernel.open_page()
            self._visit.clock.start(partial(self._seat, json.loads(text)))
        elif kind == "message":
            try:
                self._visit.kernel.receive(request := wire.read(bytes(data), wire.PROTOCOL))
                if request.header["msg_type"] == "comm_msg":
                    self._greeted.set()
            except wire.WireError as error:
                self._visit.end(f"This page sent a message that is {error}.")
        elif kind in self._answers:
            self._answers[kind].pop(0).set_result((text, bytes(data)))
        else:
            self._helpers.hear(kind, text, data)

    async def _ask(self, kind: str, text: str) -> tuple[str, bytes]:
        """The page answers those of a kind in their order."""
        answer = asyncio.get_running_loop().create_future()
        self._answers.setdefault(kind, []).append(answer)
        self._post(kind, text, b"")
        return await answer  # type: ignore[no-any-return]

    async def _seat(self, wish: dict[str, Any]) -> None:
        table, visit = self._table_for(wish), self._visit
        self._post("seated", "", b"")
        await self._fetch_tables(table.match)
        visit.join(_OnlyViewer(table, visit.presence, visit.clock))
        strips: list[StripMaker] = [partial(UnsavedNote, table)]
        if wish["earlier"]:
            strips.append(partial(Banner, Earlier(**wish["earlier"])))
        # Or the page would wait for its answer, and load no widget's script meanwhile.
        await self._greeted.wait()
        visit.show_board(strips, "./")
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            table.sweep()

    def _table_for(self, wish: dict[str, Any]) -> StoredTable:
        address, record = Address(wish["link"], wish["made"]), wish.get("record")
        try:
            stored = record and Match.from_json(record)
        except DragonError as error:
            raise RecordError(f"This match cannot be read: {error}") from error
        match = stored or address.new_match()
        kept, log, ledger = begin(match, [opening_entry(match)], address.settings, None)
        if stored and (first := Address(wish["began"], wish["made"]).rules):
            ledger.earlier_rules.setdefault(first.game, first)  # for Dragon Wheel's other mode
        resources = Resources(Shelf(self._ask, address), self._helpers, _AllOfTheTime())
        return StoredTable(resources, kept, log, ledger, "")

    async def _fetch_tables(self, match: Match) -> None:
        _, data = await self._ask("tables", fingerprint(match.rules))
        try:
            if data:
                tables.adopt(data)
        except Exception:  # they are only a shortcut
            logging.getLogger(__name__).exception("What the expert had learnt is damaged.")

    def _keep_tables(self) -> None:
        if (table := self._visit.table) and (data := tables.packed(table.match.rules)):
            self._post("keep-tables", fingerprint(table.match.rules), data)
