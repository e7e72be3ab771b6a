"""Real servers on loopback, each with Jupyter folders of its own."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
import psutil

LAB_SETTINGS = {
    "IdentityProvider": {"token": "test"},
    "LabApp": {
        "expose_app_in_browser": True,
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.05)
    return result


def write_notebook(path, *cells, prelude="import dragonwidgets as dw\n", template="dragonwidgets"):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    sources = [prelude + cell for cell in cells]
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources],
        metadata={"kernelspec": kernel, "voila": {"template": template}},
    )
    nbformat.write(notebook, path)


class Files(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):  # the page has gone
            super().handle()

    def log_message(self, *_):
        pass


class StaticHost:
    """Python's own http.server, which sends no header that a site could ask for."""

    def __init__(self, folder, handler=Files):
        self._handler, self.port = partial(handler, directory=folder), 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), self._handler, False)
        self._server.request_queue_size = 100  # a page asks for eighty files at once
        self._server.server_bind()
        self._server.server_activate()
        self.port = self._server.server_port
        Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class Server:
    """`python -m` these words, on a free port."""

    def __init__(self, folder, *words, python=sys.executable):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.folder, self.url = folder, f"http://127.0.0.1:{self.port}"
        self.command = [python, "-m", *map(str, words), "--no-browser", f"--port={self.port}"]
        private = folder / ".jupyter"
        private.mkdir(exist_ok=True)
        (private / "jupyter_server_config.json").write_text(json.dumps(LAB_SETTINGS))
        # JupyterLab's question about its news would cover a corner of the page.
        plugin = private / "lab/user-settings/@jupyterlab/apputils-extension"
        plugin.mkdir(parents=True, exist_ok=True)
        (plugin / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_DATA_HOME"]
        self.environment = os.environ | dict.fromkeys(names, str(private))
        self.log = private / "server.log"
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = psutil.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        until(self._listening)

    def _listening(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kernels(self):
        alive = []
        for child in self.process.children():
            with suppress(psutil.Error):
                if "-f" in child.cmdline():
                    alive.append(child)
        return alive

    def megabytes(self):
        """Of the server and its workers, with the pages that they share counted once (Linux)."""
        total = 0
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
        return total / 1e6

    def kill(self):
        for process in [self.process, *self.process.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
