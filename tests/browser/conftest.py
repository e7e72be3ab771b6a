import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import Server, write_notebook
from tests.browser.views import BROWSER_FLAGS, LabView, find_chromium

PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", "90000"))
# These draw little, and go to the second worker, so that the two finish together.
MOSTLY_WAITING = (
    *("test_convergence", "test_smoke", "test_among_widgets", "test_course_server"),
    *("test_flat", "test_gallery", "test_typed"),
)
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            waits = item.path.stem in MOSTLY_WAITING
            item.add_marker(pytest.mark.xdist_group("waiting" if waits else "drawing"))
            if item.path.stem != "test_each_board":
                item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def chromium():
    """Lighter than the benchmarks' browser: it has no toolbar, and only WebGL emulates a GPU."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium-headless-shell") or find_chromium(playwright)
        if not Path(path).exists():
            advice = "No Chromium: put one on PATH, or run `.venv/bin/playwright install chromium`."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
        flags = [*BROWSER_FLAGS, "--disable-gpu-compositing"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


class Visitors:
    """Opens pages, each in a browser context of its own, and notes what goes wrong in them."""

    def __init__(self, chromium):
        self.chromium, self.contexts, self.faults = chromium, [], []
        # Patterns of the errors that a test brings about. anywidget raises this first one when a
        # busy machine takes two seconds over a module, and then renders it all the same.
        self.expected = [r"\[anywidget\] Failed to initialize model"]
        # And JupyterLab this one, when a kernel is too busy to answer its own debugger.
        self.expected.append("Could not restore the debugger state")

    def __call__(self, url, size=(1000, 700), *, touch=False, moving=False, script=None, **more):
        context = self.chromium.new_context(
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if moving else "reduce",
            has_touch=touch,
            is_mobile=touch,
            **more,
        )
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        if script:
            context.add_init_script(script)
        context.on("console", self._on_console)
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        context.on("request", self._on_request)
        page = context.new_page()
        page.goto(url)
        return page

    def _on_console(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} {message.location['url']}")

    def _on_request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname != "127.0.0.1":
            self.faults.append(f"A request left loopback: {request.url}")


@pytest.fixture
def visit(chromium):
    visitors = Visitors(chromium)
    yield visitors
    faults = [f for f in visitors.faults if not any(re.search(p, f) for p in visitors.expected)]
    for context in visitors.contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="package")
def installed(tmp_path_factory, request):
    """The Python of an environment that has the built wheel, outside the checkout."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*build, request.config.rootpath], check=True, capture_output=True)
    prefix = tmp_path / "env"
    venv.create(prefix, symlinks=True)
    python = prefix / "bin" / "python"
    apart = os.environ | {"PYTHONPATH": ""}
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True, env=apart)

    # Dependencies are lent by this environment, so that the test needs no network.
    site = next(prefix.glob("lib/*/site-packages"))
    (site / "lent.pth").write_text(sysconfig.get_path("purelib"))
    theirs, ours = Path(sys.prefix, "share/jupyter"), prefix / "share/jupyter"
    for folder in (".", "voila", "voila/templates"):
        for entry in (theirs / folder).iterdir():
            if not (ours / folder / entry.name).exists():
                (ours / folder / entry.name).symlink_to(entry)
    return python


@pytest.fixture(scope="package")
def app(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    with Server(folder, "dragonwidgets", "--data", folder) as server:
        yield server


@pytest.fixture(scope="package")
def voila_server(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("voila")
    # Voilà can miss the end of a cell that writes to an Output, and looks again only at a timeout.
    options = ["--Voila.ip=127.0.0.1", "--VoilaExecutor.timeout=40"]
    with Server(folder, "voila", folder, *options) as server:
        yield server


@pytest.fixture
def voila(voila_server, visit):
    """Opens a notebook of one cell under stock Voilà."""

    def open_page(code, *size, **options):
        name = f"{uuid4().hex}.ipynb"
        write_notebook(voila_server.folder / name, code)
        return visit(f"{voila_server.url}/voila/render/{name}", *size, **options)

    return open_page


@pytest.fixture(scope="package")
def lab_server(chromium, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with Server(folder, "dragonwidgets", "lab", folder) as server:
        yield server


@pytest.fixture
def lab(lab_server, visit):
    """Opens a notebook of these cells in JupyterLab, with none of them run."""

    def open_page(*cells, size=(1200, 900), **options):
        name = uuid4().hex
        write_notebook(lab_server.folder / f"{name}.ipynb", *cells)
        address = f"{lab_server.url}/lab/workspaces/{name}/tree/{name}.ipynb?token=test"
        return LabView(visit(address, size, **options))

    return open_page


@pytest.fixture(params=["lab", "voila"])
def host(request, visit):
    """Runs one cell in JupyterLab, or under Voilà's own template, and returns the page."""

    def in_lab(cell, size=(1280, 900)):
        notebook = request.getfixturevalue("lab")(cell, size=size)
        notebook.run(0)
        return notebook.page

    def under_voila(cell, size=(1280, 900)):
        server, name = request.getfixturevalue("voila_server"), f"{uuid4().hex}.ipynb"
        write_notebook(server.folder / name, cell, template="lab")
        page = visit("about:blank", size)
        # That template asks other hosts for its icons and for MathJax. They are answered here.
        visit.expected.append("left loopback.*(font-?awesome|mathjax)")
        page.route(re.compile("^https:"), lambda asked: asked.fulfill(body=""))
        page.goto(f"{server.url}/voila/render/{name}")
        return page

    return in_lab if request.param == "lab" else under_voila
