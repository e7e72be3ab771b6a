"""`dragonwidgets serve`: every visitor's board in one process, and the slow work in others."""

import gc
import re
import signal
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import segno
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RedirectHandler

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.boards.common.page import Page
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.dragon_wheel import scene as wheel_scene
from dragonwidgets.boards.ludo_dash import scene as dash_scene
from dragonwidgets.boards.royal_race import scene as royal_scene
from dragonwidgets.boards.tabletop import scene as tabletop_scene
from dragonwidgets.boards.views import view_for
from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.kernels import scenery, scripts
from dragonwidgets.hosts.server.kernels.scenery import building
from dragonwidgets.hosts.server.kernels.scripts import ScriptHandler, list_files
from dragonwidgets.hosts.server.kernels.voila_app import VoilaApp
from dragonwidgets.hosts.server.web import class_form
from dragonwidgets.hosts.server.web.board_socket import BoardSocket
from dragonwidgets.hosts.server.web.class_handlers import (
    JoinHandler,
    NewClassHandler,
    TeacherHandler,
)
from dragonwidgets.hosts.server.web.connections import LimitedServer
from dragonwidgets.hosts.server.web.handlers import PageHandler
from dragonwidgets.hosts.server.web.logs import keep_queries_out
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.hosts.virtual.comms import widgets_in_kernels
from dragonwidgets.match.match import Match
from dragonwidgets.pages import own_table
from dragonwidgets.pages.answers import ASSETS
from dragonwidgets.pages.maker import page as maker
from dragonwidgets.table import coach_jobs
from dragonwidgets.table.keeping.kept import StoreError
from dragonwidgets.work import processes
from dragonwidgets.work.processes import Processes

_ASSETS = [Path(__file__).parent / "web" / "static", *ASSETS]
_SCENES = wheel_scene, dash_scene, royal_scene, tabletop_scene
_SWEEP_SECONDS = 1
_SWITCH_SECONDS = 0.0005  # how long the loop may wait for a thread that is pickling
# What the workers' jobs are in. They import it once, before their first.
_WORKERS_IMPORT = [
    module.__name__
    for module in (scenery, scripts, class_form, maker, own_table, coach_jobs, processes, *_SCENES)
]


def make_app(site: Site, port: int | None, base_url: str) -> VoilaApp:
    app, base = VoilaApp(site.address, port, base_url, site.token), re.escape(base_url)
    workers = site.host.workers
    routes = [
        (rf"{base}api/kernels/[\w-]+/channels", BoardSocket),
        (f"{base}assets/(.*)", ScriptHandler, {"files": list_files(_ASSETS), "workers": workers}),
        (f"{base}class/?", NewClassHandler),
        (rf"{base}class/(\w+)/?([\w.]*)", TeacherHandler),
        (f"{base}[Jj]oin/?", JoinHandler),
        (f"{base}(.*)", PageHandler),
        (f"(?:/|{base.rstrip('/')})", RedirectHandler, {"url": base_url, "permanent": False}),
    ]
    app.route(
        routes, workers, dragonwidgets=site, websocket_max_message_size=limits.MAX_MESSAGE_BYTES
    )
    keep_queries_out(app.log)
    return app


def announce(site: Site, port: int, base_url: str) -> str:
    """Print the server's addresses, and return the one for this machine."""

    def printed(origin: str) -> str:
        """What does not go to a terminal goes to a log, which is no place for the token."""
        return site.link(origin + base_url) if sys.stdout.isatty() else origin + base_url

    own = site.own_origin(port)
    site.store.lock.tell(own + base_url)
    print(f"\nPlay at {printed(own)}\nPress Ctrl+C to stop.", flush=True)
    if shared := site.shared_origin(own):
        print(f"\nOn other devices: {printed(shared)}")
        with suppress(UnicodeEncodeError):
            segno.make(printed(shared)).terminal(compact=True, border=2)
        sys.stdout.flush()
    return site.link(own + base_url)


async def _warm_up(site: Site) -> None:
    """Have each board's usual scenery built, so that no visitor waits for that."""
    games = (game for entry in BOARDS.values() for game in entry.games)
    page = Page(site.host, site.host.clock)
    viewers = [Viewer(page.table_for(Match(game)), page) for game in games]
    needed = [each for viewer in viewers for each in view_for(viewer.match.rules).scenery(viewer)]
    gc.collect()
    gc.freeze()  # what is loaded by now stays, so collections need not look at it
    for each in needed:
        await site.host.workers.run(building(each))


def open_site(host: str, token: str, folder: Path | None, max_players: int) -> tuple[Site, int]:
    """The site, and how many connections it can hold. Raises if another server has its store."""
    connections = limits.most_connections(max_players)
    if (most := limits.most_boards(connections)) < max_players:
        print(f"This system has connections for only {most} players at once.", file=sys.stderr)
    site = Site(host, token, folder, min(most, max_players), Processes(_WORKERS_IMPORT))
    with suppress(OSError):  # play goes on without a store, and says so
        site.store.lock.hold()
    return site, connections


def serve(site: Site, connections: int, port: int | None, base_url: str, *, browser: bool) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are ended
    app = make_app(site, port, base_url)
    server = LimitedServer(app.app, connections)

    async def tidy_store() -> None:
        try:
            await site.store.check()
            await site.expire()
        except StoreError as error:
            print(f"Matches cannot be saved in {site.store.path}: {error}.", file=sys.stderr)

    async def once_listening() -> None:
        PeriodicCallback(tidy_store, 3_600_000).start()
        for part in (site, server):
            PeriodicCallback(part.sweep, _SWEEP_SECONDS * 1000).start()
        address = announce(site, app.port, base_url)
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await app.page("", "")
        await _warm_up(site)

    with widgets_in_kernels():
        IOLoop.current().add_callback(once_listening)
        IOLoop.current().add_callback(tidy_store)
        try:
            app.serve(server.listen)
        finally:
            site.close()
