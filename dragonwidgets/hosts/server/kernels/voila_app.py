"""Voilà's application, template and front end, without its kernels."""

import hashlib
import re
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server import DEFAULT_STATIC_FILES_PATH
from tornado.web import Application
from traitlets.config import Config
from voila.app import Voila
from voila.exporter import VoilaExporter
from voila.utils import get_page_config

from dragonwidgets.hosts.server.kernels.scripts import ScriptHandler, list_files, stamp_of
from dragonwidgets.hosts.virtual.kernel import ROOT_ID
from dragonwidgets.pages.answers import templates
from dragonwidgets.words import _, reader
from dragonwidgets.work.workers import Workers

_TEMPLATE = "dragonwidgets"
# Every other JupyterLab extension would only slow the page down, or fail in it.
_EXTENSIONS = [
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
    "jupyter-threejs",
]
# The package's own copy of the template, which always fits this code.
_FOLDER = Path(__file__).parents[1] / "web" / "template"
_OLD_BROWSER = templates(_FOLDER).get_template("old-browser.html")
# What is left open in the rendered page: a gap by its name, or a message by its English.
_GAP = re.compile(r"\{(gap|message) ([^{}]+)\}")


def old_browser() -> str:
    """Gives the script that tells a reader if their browser is too old."""
    return _OLD_BROWSER.render()


class VoilaApp(Voila):  # type: ignore[misc]
    def __init__(self, host: str, port: int | None, base_url: str, token: str) -> None:
        config = Config()
        # No voila.json is read: it would win over these, and could switch the token off.
        options = {"config_file_paths": [], "open_browser": False, "log_level": "ERROR"}
        config.Voila.update(options, ip=host, base_url=base_url)
        if port is not None:
            config.Voila.update(port=port, port_retries=0)
        if token:
            # The same secret after a restart, so that open pages find their way back in.
            secret = hashlib.sha256(f"cookie {token}".encode()).digest()
            config.Voila.update(token=token, cookie_secret=secret)
        if base_url != "/":  # a server further up on the same host must not shadow this login
            config.IdentityProvider.cookie_name = f"login-{port}-{base_url.encode().hex()}"
        config.VoilaConfiguration.update(template=_TEMPLATE, extension_allowlist=_EXTENSIONS)
        super().__init__(config=config)
        self.initialize([])
        self._page = ""
        self.connection_dir = ""
        self._settings = self.init_settings()
        extensions = {
            f"{name}/{file}": path
            for name in _EXTENSIONS
            for file, path in list_files(Path(at, name) for at in self.labextensions_path).items()
        }
        # The front end's files, by the setting that tells a page where they are.
        self.files = {
            "fullStaticUrl": list_files(map(Path, self.static_paths)),
            "fullLabextensionsUrl": extensions,
        }
        self.addresses = {"fullMathjaxUrl": f"{base_url}assets/no-mathjax.js"} | {
            setting: f"{base_url}voila/{stamp_of(files.values())}"
            for setting, files in self.files.items()
        }

    def route(self, routes: Sequence[tuple[Any, ...]], workers: Workers, **settings: Any) -> None:
        """Make the web application, from Voilà's scripts and then these routes.

        None of Voilà's own handlers is mounted: a board's page needs none.
        """
        self.app = Application(**self._settings, **settings)
        self.app.settings["static_path"] = DEFAULT_STATIC_FILES_PATH  # for Jupyter's error pages
        scripts = []
        for setting, files in self.files.items():
            options = {"files": files, "workers": workers, "stamped": True}
            scripts.append((f"{re.escape(self.addresses[setting])}/(.*)", ScriptHandler, options))
        self.app.add_handlers(".*$", [*scripts, *routes])

    def serve(self, listen: Callable[[int, str], None]) -> None:
        """Call `listen` with ports until one is free, and run until the server is stopped."""
        self.app.listen = listen  # type: ignore[assignment]
        self.listen()

    def stop(self) -> None:
        """Does nothing, since there is no kernel to end."""

    async def page(self, head: str, title: str) -> str:
        """A board's page for the reader, with this markup in its head, and this as its title."""
        self._page = self._page or await self._render()
        language = reader()
        gaps = {"head": head, "title": title, "dir": language.direction}
        gaps["lang"] = language.code.replace("_", "-")

        def fill(gap: re.Match[str]) -> str:
            return gaps[gap[2]] if gap[1] == "gap" else _(gap[2]).__html__()

        return _GAP.sub(fill, self._page)

    async def _render(self) -> str:
        """Renders once, with gaps, what Voilà would send for a cell that shows the root widget."""
        view = {"version_major": 2, "version_minor": 0, "model_id": ROOT_ID}
        shown = {"application/vnd.jupyter.widget-view+json": view}
        cell = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", shown)])
        gaps = {"title": "{gap title}", "dragonwidgets": True}
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=gaps)

        async def cells(*unused: object) -> AsyncIterator[Any]:
            yield cell

        exporter = VoilaExporter(
            template_paths=[str(_FOLDER), *self.template_paths],
            template_name=_TEMPLATE,
            base_url=self.base_url,
            show_margins=False,
            exclude_input=True,
            exclude_input_prompt=True,
            exclude_output_prompt=True,
        )
        config = get_page_config(
            self.base_url, self._settings, self.log, self.voila_configuration
        ) | {"jupyterLabTheme": "light", **self.addresses}
        context = {"frontend": "voila", "main_js": "voila.js", "cell_generator": cells}
        parts = exporter.generate_from_notebook_node(
            notebook,
            resources={"base_url": self.base_url, "theme": "light", "template": _TEMPLATE},
            extra_context=context | {"kernel_start": lambda notebook: "board"},
            page_config=config,
        )
        page = "".join([html async for html, _resources in parts])
        return re.sub("<html[^>]*>", '<html lang="{gap lang}" dir="{gap dir}">', page, count=1)
