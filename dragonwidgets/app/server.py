"""`dragonwidgets serve`: Voilà, showing the boards."""

import sys
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from traitlets.config import Config
from voila.app import Voila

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


def serve(host: str, port: int | None, *, browser: bool) -> None:
    config = Config()
    config.Voila.ip = host
    config.Voila.open_browser = browser
    if port is not None:
        config.Voila.port, config.Voila.port_retries = port, 0
    config.VoilaConfiguration.template = "dragonwidgets"
    config.VoilaConfiguration.kernel_spec_manager_class = _ThisPython
    # Every other JupyterLab extension would only slow the page down, or fail in it.
    config.VoilaConfiguration.extension_allowlist = _EXTENSIONS
    app = Voila(config=config)
    app.initialize([str(_NOTEBOOK)])
    app.start()
