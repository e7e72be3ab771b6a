"""`dragonwidgets serve`: every visitor's board, in one process."""

import gc
import re
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread

import segno
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import RedirectHandler, StaticFileHandler

from dragonwidgets.app.kernels.comms import widgets_in_kernels
from dragonwidgets.app.kernels.kernel import VirtualKernel
from dragonwidgets.app.kernels.scenery import SharingScope
from dragonwidgets.app.kernels.voila_app import VoilaApp
from dragonwidgets.app.live.limits import MAX_MESSAGE_BYTES, raise_open_file_limit
from dragonwidgets.app.store.database import StoreError
from dragonwidgets.app.web.board_socket import BoardSocket
from dragonwidgets.app.web.class_handlers import JoinHandler, NewClassHandler, TeacherHandler
from dragonwidgets.app.web.handlers import PageHandler
from dragonwidgets.app.web.site import Site
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.show import build_board
from dragonwidgets.coach import experts
from dragonwidgets.play.match import Match

_ASSETS = Path(__file__).parent / "web" / "static"
_PING_SECONDS = 20  # finds the phones that went to sleep without hanging up
_SWEEP_SECONDS = 2
_SWITCH_SECONDS = 0.0005  # how long the loop may wait for a thread that is computing


def make_app(site: Site, port: int | None, base_url: str) -> VoilaApp:
    app, base = VoilaApp(site.host, port, base_url, site.token), re.escape(base_url)
    to_gallery = {"url": base_url, "permanent": False}
    routes = [
        (rf"{base}api/kernels/[\w-]+/channels", BoardSocket),
        (f"{base}assets/(.*)", StaticFileHandler, {"path": str(_ASSETS)}),
        (f"{base}class/?", NewClassHandler),
        (rf"{base}class/(\w+)/?([\w.]*)", TeacherHandler),
        (f"{base}[Jj]oin/?", JoinHandler),
        (f"{base}(.*)", PageHandler),
        (f"(?:/|{base.rstrip('/')})", RedirectHandler, to_gallery),
    ]
    app.route(
        routes,
        dragonwidgets=site,
        websocket_ping_interval=_PING_SECONDS,
        websocket_ping_timeout=_PING_SECONDS,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
    )
    return app


def announce(site: Site, port: int, base_url: str) -> str:
    """Print the server's addresses, and return the one for this machine."""
    own = site.own_origin(port)
    address = site.link(own + base_url)
    print(f"\nPlay at {address}\nPress Ctrl+C to stop.", flush=True)
    if shared := site.shared_origin(own):
        link = site.link(shared + base_url)
        print(f"\nOn other devices: {link}")
        with suppress(UnicodeEncodeError):
            segno.make(link).terminal(compact=True, border=2)
        sys.stdout.flush()
    return address


def _warm_up() -> None:
    """Build each board's usual scenery and load its expert, so that no visitor waits for that."""
    kernel = VirtualKernel(lambda frame: None, None)
    for game in (game for entry in BOARDS.values() for game in entry.games):
        viewer = Viewer(Match(game))
        viewer.new_scope = SharingScope  # type: ignore[method-assign]
        kernel.run(partial(build_board, viewer, Settings())).close()
        if experts.is_shipped(viewer.match.rules):
            experts.expert_for(viewer.match.rules)
    kernel.close()
    gc.collect()
    gc.freeze()  # what is loaded by now stays, so collections need not look at it


def serve(site: Site, port: int | None, base_url: str, *, browser: bool) -> None:
    raise_open_file_limit(site.max_players)
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = make_app(site, port, base_url)

    async def tidy_store(check: bool = False) -> None:
        try:
            if check:
                await site.store.check()
            await site.store.expire()
        except StoreError as error:
            print(f"Matches cannot be saved in {site.store.path}: {error}.", file=sys.stderr)

    async def once_listening() -> None:
        PeriodicCallback(tidy_store, 3_600_000).start()
        PeriodicCallback(site.sweep, _SWEEP_SECONDS * 1000).start()
        address = announce(site, app.port, base_url)
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await tidy_store(check=True)
        await app.page("", "")

    with widgets_in_kernels():
        _warm_up()
        IOLoop.current().add_callback(once_listening)
        try:
            app.listen()
        finally:
            site.store.close()
