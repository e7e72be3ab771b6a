"""An exported site's lessons: `python -m benchmarks.course [lessons] [board]`.

The first part runs every notebook in the browser and in CPython, both without matplotlib, and
compares all that they print. The second times a first board. Times are processor time.
"""

import argparse
import difflib
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
import psutil
from nbclient import NotebookClient
from playwright.sync_api import BrowserType, Page, sync_playwright

from benchmarks.exported import Compressing
from dragonwidgets.hosts.site import parts
from dragonwidgets.hosts.site.course import lite, packages
from dragonwidgets.hosts.site.course.kernel import NO_PLOT
from tests.browser import views
from tests.browser.course import LiteView, texts_of
from tests.browser.line import Line
from tests.browser.servers import StaticHost

LESSON, LOADS = "1-fair-dice.ipynb", 3


@contextmanager
def new_browser(chromium: BrowserType) -> Iterator[Page]:
    """With a profile on disk: a private window's small cache would have files fetched twice."""
    with TemporaryDirectory() as profile:
        context = chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=views.BROWSER_FLAGS,
            viewport={"width": 1000, "height": 700},
        )
        context.set_default_timeout(900_000)
        yield context.pages[0]
        context.close()


def browser_seconds(thread: str = "") -> float:
    """The processor time of the browser's threads whose names begin so (Linux)."""
    total = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            if "chrom" in process.name() and not thread:
                total += sum(process.cpu_times()[:2])
            elif "chrom" in process.name():
                for each in process.threads():
                    if Path(f"/proc/{each.id}/comm").read_text().startswith(thread):
                        total += each.user_time + each.system_time
    return total


def opened(page: Page, root: str, name: str) -> LiteView:
    page.goto(f"{root}/lab/index.html?path={name}", wait_until="commit")
    notebook = LiteView(page, name)
    notebook.ready()
    return notebook


def write_bare(folder: Path) -> None:
    """JupyterLite with no widgets, on Pyodide as it comes, with the wheels of its kernel."""
    folder.mkdir()
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 + 1")])
    notebook.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    notebooks = {"bare.ipynb": nbformat.writes(notebook).encode()}
    tool = parts.wheels(packages.pinned("tool"), None)
    files = lite.build(tool, notebooks, {}, other_hosts=False)[0] | parts.pyodide(None)
    settings = json.loads(files["jupyter-lite.json"])
    (kernel,) = settings["jupyter-config-data"]["litePluginSettings"].values()
    kernel |= {"pyodideUrl": "./pyodide.mjs", "loadPyodideOptions": {}}

    lock = json.loads(parts.files_in(None, [parts.LOCK])[parts.LOCK])
    listed = lock["packages"]
    listed["comm"] = listed["six"] | {"name": "comm", "version": "0.2.3", "imports": ["comm"]}
    names = {"comm", "ipython", "jedi", "micropip", "parso", *listed["ipython"]["depends"]}
    wanted = {name: listed[name.replace("_", "-")] for name in names}
    command = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary=:all:"]
    command += [f"{name}=={entry['version']}" for name, entry in wanted.items()]
    subprocess.run([*command, "--python-version=3.14", "-d", folder], check=True)
    for name, entry in wanted.items():
        (wheel,) = folder.glob(f"{name.replace('-', '_')}-*.whl")
        entry |= {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
    files |= {"jupyter-lite.json": json.dumps(settings).encode()}
    for name, data in (files | {parts.LOCK: json.dumps(lock).encode()}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def first_board(chromium: BrowserType, host: StaticHost) -> None:
    """First visits, in turn, so that a slow minute of the machine's falls on both."""
    bare, ours = [], []
    for _ in range(LOADS):
        with new_browser(chromium) as page:
            start = browser_seconds()
            assert opened(page, f"{host.url}/bare", "bare.ipynb").run_all() == ["2"]
            bare.append(browser_seconds() - start)
        with new_browser(chromium) as page:
            start = browser_seconds()
            notebook = opened(page, f"{host.url}/site/lessons", LESSON)
            notebook.run(notebook.scroll_to("dw.LudoDash"))
            notebook.board()
            ours.append(browser_seconds() - start)
        print(f"  a bare first result {bare[-1]:.1f} s, a first board {ours[-1]:.1f} s", flush=True)
    print(f"A first board: {median(ours) / median(bare):.2f}x a bare first result (target: 1.4)")


def afterwards(notebook: nbformat.NotebookNode, exercises: bool) -> str:
    """Code that prints each result that a lesson only plots, and may solve each exercise."""
    text = "\n".join(cell.source for cell in notebook.cells)
    code = [f"print({plotted})" for plotted in re.findall(r"^(.+)\.plot\(\)$", text, re.M)]
    code = [line for line in code if not line.startswith("print(plot =")]
    solutions = re.findall(r"\*\*(\d\.\d)\*\*.*?```python\n(.*?)```", text, re.S)
    for number, solution in solutions * exercises:
        code.append(f"{solution}verdict = dw.check({number!r}, answer)\nassert verdict, verdict")
        code.append("print(verdict, f'{answer:.6g}' if hasattr(answer, '__float__') else '')")
    return "\n".join(code)


def in_cpython(path: Path, last: str) -> tuple[float, list[str]]:
    notebook = nbformat.read(path, 4)
    first = "import sys; sys.modules['matplotlib'] = None"
    notebook.cells = [nbformat.v4.new_code_cell(first), *notebook.cells]
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    client = NotebookClient(
        notebook, allow_errors=True, resources={"metadata": {"path": path.parent}}
    )
    # With no solved tables in its cache, as a browser has none.
    with (
        TemporaryDirectory() as cache,
        client.setup_kernel(env=os.environ | {"XDG_CACHE_HOME": cache}),
    ):
        kernel, times = psutil.Process(client.km.provisioner.pid), []
        for index, cell in enumerate(notebook.cells):
            times.append(sum(kernel.cpu_times()[:2]))
            client.execute_cell(cell, index)
            outputs = cell.get("outputs", [])
            outputs[:] = [
                o for o in outputs if not re.search("matplotlib|'plt'", o.get("evalue", ""))
            ]
    return times[-1] - times[1], texts_of(notebook.cells)


def run_and_compare(notebook: LiteView, path: Path, exercises: bool) -> None:
    start = browser_seconds("DedicatedWorker")
    lines = notebook.run_all()
    seconds = browser_seconds("DedicatedWorker") - start
    last = afterwards(nbformat.read(path, 4), exercises)
    lines = [line for line in lines + notebook.execute(last) if line != NO_PLOT]
    with ThreadPoolExecutor() as apart:  # from Playwright's event loop
        native, expected = apart.submit(in_cpython, path, last).result()
    ratio = f"{seconds / native:.1f}x CPython's {native:.1f} s" if native > 0.1 else "no code"
    print(f"{path.stem}: Run All {seconds:.1f} s, {ratio}")
    print(f"  {len(lines)} lines of output, as in CPython: {lines == expected}", flush=True)
    for line in difflib.unified_diff(expected, lines, "CPython", "the site", n=0, lineterm=""):
        print(f"    {line}")


def lessons(chromium: BrowserType, host: StaticHost, paths: list[Path], exercises: bool) -> None:
    """Each notebook has a new kernel, whose thread is timed."""
    with Line(host) as line, new_browser(chromium) as page:
        for path in paths:
            if path == paths[0]:
                notebook = opened(page, f"{line.url}/site/lessons", path.name)
            else:
                notebook.close()
                notebook.command("docmanager:open", path=path.name)
                (notebook := LiteView(page, path.name)).ready()
            run_and_compare(notebook, path, exercises)
            if path == paths[0]:
                print(f"  as a first visit, {line.received / 1e6:.1f} MB (target: 22)", flush=True)
    print("The target for the slowest lesson is 5x.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["lessons", "board"])
    parser.add_argument("--only", default="*", help="a pattern of notebooks, such as [45]*")
    parser.add_argument("--exercises", action="store_true", help="solve and check those too")
    parser.add_argument("--site", type=Path, help="an export with --lessons, in place of a new one")
    options = parser.parse_args()
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        site, chromium = Path(name, "site"), playwright.chromium
        if options.site:
            shutil.copytree(options.site, site)
        else:
            command = [sys.executable, "-m", "dragonwidgets", "export", site, "--lessons"]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with StaticHost(name, Compressing) as host:
            if "lessons" in options.parts:
                paths = sorted(site.glob(f"lessons/files/{options.only}.ipynb"))
                lessons(chromium, host, paths, options.exercises)
            if "board" in options.parts:
                write_bare(Path(name, "bare"))
                first_board(chromium, host)


if __name__ == "__main__":
    main()
