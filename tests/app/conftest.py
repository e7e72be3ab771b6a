"""An `async def` test gets the real server, on loopback and on the test's own event loop."""

import asyncio
import inspect
import json
import sqlite3
from contextlib import closing
from time import monotonic

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets

from dragonwidgets.app.classes import registry
from dragonwidgets.app.kernels.comms import widgets_in_kernels
from dragonwidgets.app.live import limits, room, table, tables, visit, visits
from dragonwidgets.app.server import make_app
from dragonwidgets.app.web.site import Site
from dragonwidgets.play import dice
from tests.light import Visitor

SEED = 987654321


def in_motion(visit):
    return visit._clock.building or (visit._board and visit._board._presenter._playback.playing)


def class_tables(site):
    return [table for group in site.classes._open.values() for table in group.tables]


class Served:
    def __init__(self, folder, monkeypatch):
        self.folder, self._patch, self._skipped = folder, monkeypatch, 0
        self.visitors, self._running = [], []
        for module in (limits, registry, room, table, tables, visit, visits):
            monkeypatch.setattr(module, "monotonic", lambda: monotonic() + self._skipped)
        # So that a busy test machine is not taken for a locked store.
        for name in ("web.handlers.QUICK", "web.board_socket.QUICK", "store.database.PATIENCE"):
            monkeypatch.setattr(f"dragonwidgets.app.{name}_SECONDS", 60)

    def start(self, token="", base_url="/", most=50):
        """Again, it starts another server on the same store."""
        self.site = Site("127.0.0.1", token, self.folder, most)
        (socket,) = bind_sockets(0, "127.0.0.1")
        self.app = make_app(self.site, socket.getsockname()[1], base_url)
        server = HTTPServer(self.app.app)
        server.add_socket(socket)
        self._running.append((server, self.site))
        self.url = f"http://127.0.0.1:{self.app.port}{base_url}"

    async def stop(self):
        for visitor in self.visitors:
            await visitor.leave()
        for server, site in self._running:
            server.stop()
            await server.close_all_connections()
            site.store.close()

    def script(self, *rolls):
        """The next match to be opened has these dice, which no address can ask for."""
        self._patch.setattr("dragonwidgets.play.match.Dice", lambda *_: dice.Dice(SEED, rolls))

    async def get(self, address, by=None, **options):
        return await (by or Visitor(self.url)).get(address, **options)

    async def visit(self, query, again=None, **headers):
        visitor = Visitor(self.url, again.cookie if again else "", keep=True)
        self.visitors.append(await visitor.arrive(query, **headers))
        await self.settle()
        return visitor

    async def join(self, host, seat=None, name=""):
        guest = await self.visit(f"match={host.match}")
        if seat is not None:
            guest.type("dw-your-name", name)
            await self.click(guest, "dw-sit", seat)
        return guest

    async def click(self, visitor, css_class, index=0):
        visitor.click(css_class, index)
        await self.settle()

    async def settle(self):
        for _ in range(2):
            for visitor in self.visitors:
                await visitor.catch_up()
            for _, site in self._running:
                for each in [*site.tables._open.values(), *class_tables(site)]:
                    while each.busy:
                        await asyncio.sleep(0.001)
                while any(map(in_motion, site.visits._open)):
                    await asyncio.sleep(0.001)

    async def skip(self, seconds):
        await self.settle()
        self._skipped += seconds
        self.site.sweep()
        await self.settle()

    def table(self, visitor):
        return self.site.tables._open[visitor.match]

    def sql(self, script):
        with closing(sqlite3.connect(self.site.store.path)) as sql:
            sql.executescript(script)

    async def log(self, visitor):
        return [json.loads(entry) for entry in await self.site.store.log(visitor.match)]


@pytest.fixture
def served(tmp_path, monkeypatch):
    with widgets_in_kernels():
        yield Served(tmp_path / "data", monkeypatch)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}

    async def run(served):
        served.start()
        try:
            await asyncio.wait_for(test(**arguments), 100)
        finally:
            await served.stop()

    asyncio.run(run(arguments["served"]))
    return True
