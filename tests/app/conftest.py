"""An `async def` test can have the real server, on loopback and on the test's own event loop."""

import asyncio
import inspect
import json
import pickle
import random
import sqlite3
from contextlib import closing, suppress
from time import monotonic, time

import pytest
from tornado.netutil import bind_sockets

from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.classes import registry, school_class
from dragonwidgets.hosts.server.serve import make_app
from dragonwidgets.hosts.server.store import database, dates, file
from dragonwidgets.hosts.server.store.damage import copies
from dragonwidgets.hosts.server.web.connections import LimitedServer
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.hosts.virtual import opening
from dragonwidgets.hosts.virtual.comms import widgets_in_kernels
from dragonwidgets.match import dice
from dragonwidgets.table import attendance, keeper
from dragonwidgets.work.workers import Workers
from tests.light import Visitor

SEED = 987654321
DAY = 86_400

_kept = Workers()._kept  # scenery is built once for all the tests


class PicklingThreads(Workers):
    """Threads see a test's patches. Each job is still pickled, as for a process."""

    def __init__(self):
        super().__init__()
        self._kept = _kept

    def _execute(self, task):
        task.job = task.job._replace(work=pickle.loads(pickle.dumps(task.job.work)))
        return super()._execute(task)


def in_motion(visit):
    return visit.clock.waiting or (visit._board and visit._board._presenter._playback.playing)


def all_tables(site):
    classes = [table for group in site.classes._open.values() for table in group.tables]
    return [*site.tables._open.values(), *classes]


class Served:
    def __init__(self, folder, monkeypatch):
        self.folder, self._patch, self._skipped = folder, monkeypatch, 0
        self.visitors, self.server = [], None
        for module in (attendance, limits):
            monkeypatch.setattr(module, "monotonic", lambda: monotonic() + self._skipped)
        self.clock_error = 0  # seconds by which the computer's date is wrong
        for module in (copies, database, dates, registry, school_class, keeper, opening):
            monkeypatch.setattr(module, "time", lambda: time() + self._skipped + self.clock_error)
        # So that a busy test machine is not taken for a locked store.
        for name in ("web.handlers.QUICK", "web.board_socket.QUICK", "store.file.PATIENCE"):
            monkeypatch.setattr(f"dragonwidgets.hosts.server.{name}_SECONDS", 60)
        monkeypatch.setattr(keeper, "PROMPT_SECONDS", 60)
        # A match that is given no seed, such as a rematch, has the same one in every run.
        monkeypatch.setattr("secrets.randbits", random.Random(SEED).getrandbits)

    async def start(self, token="", base_url="/", most=50, connections=1_000, workers=None):
        """Again, it stops the server and starts another on the same store."""
        await self.stop()
        self.site = Site("127.0.0.1", token, self.folder, most, workers or PicklingThreads())
        (socket,) = bind_sockets(0, "127.0.0.1")
        self.app = make_app(self.site, socket.getsockname()[1], base_url)
        self.server = LimitedServer(self.app.app, connections)
        self.server.add_socket(socket)
        self.url = f"http://127.0.0.1:{self.app.port}{base_url}"

    async def stop(self):
        for visitor in self.visitors:
            await visitor.leave()
        self.visitors = []
        if self.server:
            for visit in list(self.site.visits._open):
                self.site.visits.release(visit)
            await self.settle()
            self.server.stop()
            await self.server.close_all_connections()
            self.site.close()
            self.server = None

    def stop_the_clock(self):
        """From now on, time passes at the tables only by `skip`."""
        stopped = monotonic()
        self._patch.setattr(attendance, "monotonic", lambda: stopped + self._skipped)

    def script(self, *rolls):
        """The next match to be opened has these dice, which no address can ask for."""
        self._patch.setattr("dragonwidgets.match.match.Dice", lambda *_: dice.Dice(SEED, rolls))

    async def get(self, address, by=None, **options):
        (visitor := by or Visitor(self.url)).url = self.url
        return await visitor.get(address, **options)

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
            while any(each.busy for each in all_tables(self.site)) or any(
                map(in_motion, self.site.visits._open)
            ):
                await asyncio.sleep(0.001)

    async def skip(self, seconds, silent=()):
        """The pages' connections answer all along, but for those of the `silent` visitors."""
        await self.settle()
        self._skipped += seconds
        for visit in self.site.visits._open:
            if not any(visit.kernel.comms.keys() & set(v.find("dw-status")) for v in silent):
                visit.presence.heard = attendance.now()
        with suppress(file.StoreError):
            await self.site.store._read("SELECT 1")  # a real server looks every second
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
        await served.start()
        try:
            await asyncio.wait_for(test(**arguments), 100)
        finally:
            await served.stop()

    asyncio.run(run(arguments["served"]) if "served" in arguments else test(**arguments))
    return True
