"""What Binder's memory must hold: the server, the index and each lesson, in real JupyterLab.

Run `python -m benchmarks.binder [LESSON ...]`, on Linux. Each lesson starts with nothing solved,
and runs from top to bottom with its folded solutions in place of the three dots. A figure is the
process's peak resident size.
"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, sync_playwright

from tests.browser.servers import Server, until
from tests.browser.views import LabView, launch

TARGET_MB = 150
PATIENCE_MS = 600_000
SOLUTION = re.compile(r"```python\n(.*?)```", re.DOTALL)


def peak(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def fill_in_solutions(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    for exercise, cell in zip(notebook.cells, notebook.cells[1:], strict=False):
        if "answer = ..." in cell.source:
            cell.source = cell.source.replace("answer = ...", SOLUTION.findall(exercise.source)[0])
    nbformat.write(notebook, path)


def measure(browser: Browser, lesson: str, folder: Path) -> None:
    os.environ["XDG_CACHE_HOME"] = str(folder / ".cache")
    with (
        Server(folder, "dragonwidgets", "lab", folder) as server,
        browser.new_page(viewport={"width": 700, "height": 600}, reduced_motion="reduce") as page,
    ):
        path = next(folder.glob(f"{lesson}-*.ipynb"))
        fill_in_solutions(path)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{server.url}/lab/tree/index.ipynb?token=test")
        page.locator(f".jp-RenderedMarkdown a[href*='{path.name}']").click()
        page.wait_for_function(
            "name => jupyterapp.shell.currentWidget.title.label === name", arg=path.name
        )
        notebook = LabView(page)
        pid = int(notebook.python("__import__('os').getpid()"))
        bare = peak(pid)
        notebook.command("notebook:run-all-cells")
        assert notebook.python("hasattr(__import__('sys'), 'last_value')") == "False"
        used, kernels = peak(pid), until(server.kernels)
        total = peak(server.process.pid) + sum(peak(kernel.pid) for kernel in kernels)
        print(
            f"{path.stem}: {used:.0f} MB, {used / bare:.2f}x its bare kernel's {bare:.0f}",
            f"({'under' if used < TARGET_MB else 'OVER'} {TARGET_MB});",
            f"{total:.0f} MB with the server; kernels: {len(kernels)}",
            flush=True,
        )


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for lesson in sys.argv[1:] or "1234567":
            with TemporaryDirectory() as folder:
                measure(browser, lesson, Path(folder))


if __name__ == "__main__":
    main()
