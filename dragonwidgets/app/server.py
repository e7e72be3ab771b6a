"""`dragonwidgets serve`: Voilà, showing the boards."""

import sys
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.utils import url_path_join
from tornado.web import StaticFileHandler
from traitlets.config import Config
from voila.app import Voila

from dragonwidgets.app.handlers import PageHandler, entitle

_NOTEBOOK = Path(__file__).with_name("page.ipynb")
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyter-threejs",
]


class _ThisPython(KernelSpecManager):
    """The user's "python3" kernel may be another environment, without dragonwidgets in it."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=command, language="python", display_name="Python")


class _App(Voila):  # type: ignore[misc]
    def init_handlers(self) -> list[Any]:
        *voilas_own, (everything_else, _, settings) = super().init_handlers()
        assets = url_path_join(self.server_url, "assets/(.*)")
        return [
            *voilas_own,
            (assets, StaticFileHandler, {"path": str(_NOTEBOOK.with_name("static"))}),
            (everything_else, PageHandler, settings),
        ]


def serve(host: str, port: int | None, *, browser: bool) -> None:
    config = Config()
    config.Voila.ip = host
    config.Voila.open_browser = browser
    if port is not None:
        config.Voila.port, config.Voila.port_retries = port, 0
    config.VoilaConfiguration.template = "dragonwidgets"
    config.VoilaConfiguration.allow_template_override = "NO"
    config.VoilaConfiguration.allow_theme_override = "NO"
    config.VoilaConfiguration.prelaunch_hook = entitle
    config.VoilaConfiguration.kernel_spec_manager_class = _ThisPython
    # Every other JupyterLab extension would only slow the page down, or fail in it.
    config.VoilaConfiguration.extension_allowlist = _EXTENSIONS
    app = _App(config=config)
    app.initialize([str(_NOTEBOOK)])
    app.start()
