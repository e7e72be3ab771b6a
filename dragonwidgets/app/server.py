"""`dragonwidgets serve`: Voilà, showing the boards."""

import hashlib
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from threading import Thread
from typing import Any

import segno
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.utils import url_path_join
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.log import gen_log
from tornado.web import RedirectHandler, StaticFileHandler
from tornado.websocket import WebSocketHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from dragonwidgets.app.live.visits import IDLE_SECONDS, SWEEP_SECONDS
from dragonwidgets.app.store.database import StoreError
from dragonwidgets.app.web.handlers import PageHandler, prepare_notebook
from dragonwidgets.app.web.site import Site

_NOTEBOOK = Path(__file__).parent / "live" / "page.ipynb"
_ASSETS = Path(__file__).parent / "web" / "static"
# Every other JupyterLab extension would only slow the page down, or fail in it.
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyter-threejs",
]
_PING_MILLISECONDS = 15_000  # finds the phones that went to sleep without hanging up


class _ThisPython(KernelSpecManager):
    """The user's "python3" kernel may be another environment, without dragonwidgets in it."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        # -P keeps the kernel's working folder, which is this one, off its import path.
        command = [
            sys.executable,
            "-P",
            "-m",
            "dragonwidgets.app.live.kernel",
            "-f",
            "{connection_file}",
        ]
        return KernelSpec(argv=command, language="python", display_name="Python")


class _KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    def write_message(self, message: Any, binary: bool = False) -> Any:
        # Voilà reads all bytes as Jupyter's newer protocol. With the older one, which a proxy
        # can force, that loops for ever and stops the whole server.
        if isinstance(message, bytes) and not self.selected_subprotocol:
            return WebSocketHandler.write_message(self, message, binary)
        return super().write_message(message, binary)


class _App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        *voilas_own, (everything_else, _, settings) = super().init_handlers()
        assets = url_path_join(self.server_url, "assets/(.*)")
        return [
            *(
                (path, _KernelSocket if kind is VoilaKernelWebsocketHandler else kind, *rest)
                for path, kind, *rest in voilas_own
                if "/voila/files/" not in path
            ),
            (assets, StaticFileHandler, {"path": str(_ASSETS)}),
            (everything_else, PageHandler, settings),
            (
                f"(?:/|{self.base_url.rstrip('/')})",
                RedirectHandler,
                {"url": self.base_url, "permanent": False},
            ),
        ]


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


def _expire(site: Site) -> None:
    try:
        site.store.expire()
    except StoreError as error:
        print(f"Matches cannot be saved in {site.store.path}: {error}.", file=sys.stderr)


def _configure(site: Site, port: int | None, base_url: str) -> Config:
    config = Config()
    app, pages, kernels = config.Voila, config.VoilaConfiguration, config.MappingKernelManager
    app.ip, app.base_url, app.open_browser, app.log_level = site.host, base_url, False, "ERROR"
    if port is not None:
        app.port, app.port_retries = port, 0
    if site.token:
        app.token = site.token
        # The same after a restart, so that open pages find their way back in.
        app.cookie_secret = hashlib.sha256(f"cookie {site.token}".encode()).digest()
    pages.template = "dragonwidgets"
    pages.allow_template_override = pages.allow_theme_override = "NO"
    pages.prelaunch_hook = prepare_notebook
    pages.kernel_spec_manager_class = _ThisPython
    pages.extension_allowlist = _EXTENSIONS
    kernels.cull_idle_timeout, kernels.cull_interval = IDLE_SECONDS, 60
    kernels.cull_connected = kernels.cull_busy = True
    # Files, where their paths are short enough: kernels that start together race for TCP ports.
    if sys.platform == "linux" and len(gettempdir()) < 30:
        config.KernelManager.transport = "ipc"
    # A whole class may arrive at once, and their kernels then start slowly.
    config.VoilaExecutor.startup_timeout = kernels.kernel_info_timeout = 300
    return config


def serve(site: Site, port: int | None, base_url: str, *, browser: bool) -> None:
    app = _App(config=_configure(site, port, base_url))
    app.initialize([str(_NOTEBOOK)])
    app.tornado_settings = {
        **app.tornado_settings,
        "dragonwidgets": site,
        "ws_ping_interval": _PING_MILLISECONDS,
        "ws_ping_timeout": 3 * _PING_MILLISECONDS,
    }
    # Jupyter's own pings need a timeout above their interval; Tornado warns, thinking of its own.
    gen_log.addFilter(lambda record: "websocket_ping_timeout" not in record.getMessage())

    def once_listening() -> None:
        _expire(site)
        PeriodicCallback(lambda: _expire(site), 3_600_000).start()
        PeriodicCallback(site.visits.sweep, SWEEP_SECONDS * 1000).start()
        address = announce(site, app.port, base_url)
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    IOLoop.current().add_callback(once_listening)
    app.start()
