"""Memory after re-running a cell 100 times, and after 20 bot games, in real JupyterLab.

Run `python -m benchmarks.endurance`. Each figure is given beside the one after a warm-up.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser import views
from tests.browser.servers import Server, until, write_notebook

WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
RESIDENT = "__import__('gc').collect() * 0 + __import__('psutil').Process().memory_info().rss"
RERUN = "board = dw.LudoDash()\nboard"
BOTS = "bots = dw.LudoDash(seats=['random'] * 4, speed=1000)\nbots"


def report(notebook: views.LabView, when: str) -> None:
    page = notebook.page
    views.BoardView(page).settled()
    page.wait_for_timeout(2000)
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")
    print(
        f"{when:>16}: {notebook.python(WIDGETS)} widgets,",
        f"kernel {int(notebook.python(RESIDENT)) / 1e6:.0f} MB,",
        f"page {(heap['usedSize'] + heap['backingStorageSize']) / 1e6:.0f} MB,",
        f"{page.evaluate('probe.buffers')} WebGL buffers",
        flush=True,
    )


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
        for run in range(1, 101):
            notebook.run(0)
            if run % 10 == 0:
                views.BoardView(page).settled()
            if run in (10, 50, 100):
                report(notebook, f"after {run} runs")
        notebook.run(1)
        for game in range(1, 21):
            notebook.run(2)
            until(lambda: notebook.python("bots.match.state.over") == "True")
            if game in (5, 20):
                report(notebook, f"after {game} games")


if __name__ == "__main__":
    main()
