"""Memory after re-running a cell 100 times, and after 20 bot games, in real JupyterLab.

Run `python -m benchmarks.endurance`. Each figure is given beside the one after a warm-up.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import views
from tests.browser.servers import Server, until, write_notebook

WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
RESIDENT = "__import__('psutil').Process().memory_info().rss"
RERUN = "board = dw.LudoDash()\nboard"
BOTS = "bots = dw.LudoDash(seats=['random'] * 4, speed=1000)\nbots"


def measure(notebook: views.LabView) -> dict[str, float]:
    page = notebook.page
    views.BoardView(page).drawn()
    page.wait_for_timeout(2000)
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")
    return {
        "widgets": int(notebook.python(WIDGETS)),
        "WebGL buffers": page.evaluate("probe.buffers"),
        "kernel, MB": int(notebook.python(RESIDENT)) / 1e6,
        "page, MB": (heap["usedSize"] + heap["backingStorageSize"]) / 1e6,
    }


def repeat(notebook: views.LabView, name: str, work: Callable[[], None], *stages: int) -> None:
    """Measures after each of these counts, and compares with the first."""
    measured = []
    for count in range(1, stages[-1] + 1):
        work()
        if count in stages:
            measured.append(measure(notebook))
            first, latest = measured[0], measured[-1]
            figures = (f"{k} {v:.1f} ({v / first[k]:.2f}x)" for k, v in latest.items())
            print(f"{count} {name}:", "; ".join(figures), flush=True)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "dragonwidgets", "lab", folder) as server,
        sync_playwright() as playwright,
    ):
        write_notebook(server.folder / "long.ipynb", RERUN, BOTS, "bots.match.reset()")
        page = views.launch(playwright).new_page(
            viewport={"width": 600, "height": 500}, reduced_motion="reduce"
        )
        page.add_init_script(path=Path(views.__file__).with_name("probe.js"))
        page.on("pageerror", lambda error: print("Page error:", error))
        page.goto(f"{server.url}/lab/tree/long.ipynb?token=test")
        notebook = views.LabView(page)

        def rerun() -> None:
            notebook.run(0)
            views.BoardView(page).drawn()

        def bot_game() -> None:
            notebook.run(2)
            until(lambda: notebook.python("bots.match.state.over") == "True")

        repeat(notebook, "runs", rerun, 10, 50, 100)
        notebook.run(1)
        repeat(notebook, "games", bot_game, 5, 20)


if __name__ == "__main__":
    main()
