"""A board's page, as the served app has it, with the page's own script in the server's place."""

import asyncio
import json
import logging
from functools import partial
from typing import Any

from dragonwidgets.chances.cache import fingerprint
from dragonwidgets.engine.errors import DragonError, RecordError
from dragonwidgets.hosts.site.browser import Post, learnt
from dragonwidgets.hosts.site.browser.address import Address
from dragonwidgets.hosts.site.browser.helpers import Helpers
from dragonwidgets.hosts.site.browser.home import home_of
from dragonwidgets.hosts.site.browser.shelf import Shelf
from dragonwidgets.hosts.thoughts import WithinALimit
from dragonwidgets.hosts.virtual import wire
from dragonwidgets.hosts.virtual.guest import Guest
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from dragonwidgets.hosts.virtual.notes import UnsavedNote
from dragonwidgets.hosts.virtual.opening import new_keeper
from dragonwidgets.hosts.virtual.visit import Visit
from dragonwidgets.match.match import Match
from dragonwidgets.table.changes import Change
from dragonwidgets.table.host import Host
from dragonwidgets.table.keeping.ledger import Ledger
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table
from dragonwidgets.words import _, local, reason, speaking

_SWEEP_SECONDS = 1


def site_host(helpers: Helpers) -> Host:
    return Host(helpers, WithinALimit)


class BoardWorker:
    def __init__(self, post: Post, language: str) -> None:
        self._post = post
        self._helpers = Helpers(post, self._keep_learnt)
        self._answers: dict[str, list[asyncio.Future[tuple[str, bytes]]]] = {}
        self._greeted = asyncio.Event()  # Voilà has asked for the widgets
        kernel = VirtualKernel(partial(post, "message", ""))
        self._visit = Visit(site_host(self._helpers), "", kernel, self._end, language)

    def _end(self, why: str) -> None:
        with speaking(self._visit.language):
            self._post("end", local(why), b"")

    def hear(self, kind: str, text: str, data: bytes) -> None:
        if kind == "open":
            self._visit.kernel.open_page()
            self._visit.clock.start(partial(self._seat, json.loads(text)))
        elif kind == "message":
            try:
                self._visit.kernel.receive(request := wire.read(bytes(data), wire.PROTOCOL))
                if request.header["msg_type"] == "comm_msg":
                    self._greeted.set()
            except wire.WireError:
                self._visit.end(_("This page sent a message that cannot be read."))
        elif kind in self._answers:
            self._answers[kind].pop(0).set_result((text, bytes(data)))
        else:
            self._helpers.hear(kind, text, data)

    async def _ask(self, kind: str, text: str) -> tuple[str, bytes]:
        """Asks the page, which answers the questions of a kind in their order."""
        answer = asyncio.get_running_loop().create_future()
        self._answers.setdefault(kind, []).append(answer)
        self._post(kind, text, b"")
        return await answer  # type: ignore[no-any-return]

    async def _seat(self, wish: dict[str, Any]) -> None:
        table, visit = self._table_for(wish), self._visit
        self._post("seated", "", b"")
        await self._fetch_learnt(table.match)
        guest = Guest(table, visit)
        # Or the page would wait for its answer, and load no widget's script meanwhile.
        await self._greeted.wait()
        visit.show_board(guest, [UnsavedNote], home_of("", wish["folder"]))
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            table.sweep()

    def _table_for(self, wish: dict[str, Any]) -> Table[OneDevice]:
        address, record = Address(wish["link"], wish["made"]), wish.get("record")
        try:
            stored = record and Match.from_json(record)
        except DragonError as error:
            raise RecordError(
                _("This match cannot be read: {reason}", reason=reason(error))
            ) from error
        opening = Change.opening(stored or address.new_match())
        ledger = Ledger.opened(opening.entries, opening.result)
        if stored and (first := Address(wish["began"], wish["made"]).rules):
            ledger.earlier_rules.setdefault(first.game, first)  # for Dragon Wheel's other mode
        keeper = new_keeper(Shelf(self._ask, address), opening, address.settings)
        return Table(self._visit.host, OneDevice(ledger), keeper)

    async def _fetch_learnt(self, match: Match) -> None:
        data = (await self._ask("tables", fingerprint(match.rules)))[1]
        try:
            if data:
                learnt.adopt(data)
        except Exception:  # they are only a shortcut
            logging.getLogger(__name__).exception("What the expert had learnt is damaged.")

    def _keep_learnt(self) -> None:
        if (table := self._visit.table) and (data := learnt.packed(table.match.rules)):
            self._post("keep-tables", fingerprint(table.match.rules), data)
