"""Each board beside a Voilà page that holds one button: `python -m benchmarks.browser`.

The button comes from stock Voilà, and the boards from the served app. Each page goes to a new
browser context, with WebGL in software. With the word "first", only first frames are timed, and
with "bytes" only the traffic is counted.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import views
from tests.browser.line import Line
from tests.browser.servers import Server, until, write_notebook

Figures = dict[str, list[float]]

LOADS = 5
SESSIONS = 0 if "first" in sys.argv else 1  # the loads that go on to be clicked and animated
CLICKS = 7
BUTTON = """
import ipywidgets
status = ipywidgets.HTML("0", _dom_classes=["dw-status"])
button = ipywidgets.Button(description="Roll", _dom_classes=["dw-roll"])
button.on_click(lambda _: setattr(status, "value", str(int(status.value) + 1)))
ipywidgets.VBox([button, status])
"""
PAGES = {
    "button": "voila/render/button.ipynb",
    "dragon-wheel": "?game=dragon-wheel",
    "ludo-dash": "?game=ludo-dash",
    "royal-race": "?game=royal-race&seats=human,human,human,human&seed=6",
}


@contextmanager
def visit(browser: Browser, stock: Server, app: Server, name: str) -> Iterator[Page]:
    until(lambda: not stock.kernels())
    page = browser.new_page(viewport={"width": 1070, "height": 660})
    page.add_init_script(path=Path(views.__file__).with_name("probe.js"))
    page.add_init_script(path=Path(__file__).with_name("browser.js"))
    page.goto(f"{(stock if name == 'button' else app).url}/{PAGES[name]}", wait_until="commit")
    yield page
    page.goto("about:blank")
    page.context.close()


def measure(page: Page, is_board: bool, whole: bool) -> Figures:
    shown = ".dw-canvas[data-shown]" if is_board else ".dw-roll"
    figures = {"first frame, s": [page.evaluate("s => bench.whenDrawn(s)", shown) / 1000]}
    if whole:
        page.wait_for_timeout(3000)
        figures["click, ms"] = [page.evaluate("bench.click()") for _ in range(CLICKS)]
    if whole and is_board:
        figures["draw calls"] = [page.evaluate("probe.mostCalls")]
        figures["fps, adaptive"] = [page.evaluate("bench.frameRate(true)")]
        figures["fps, full"] = [page.evaluate("bench.frameRate(false)")]
    return figures


def count_bytes(browser: Browser, app: Server) -> None:
    """All that the server sends, as it travels, until the board is drawn and the line is quiet."""
    with Line(app) as line:
        for game in ("dragon-wheel", "snakes-and-ladders", "ludo-dash", "royal-race", "ludo", "ur"):
            page, totals = browser.new_page(), []
            for _ in range(2):
                line.throttle()
                page.goto(f"{line.url}/?game={game}")
                views.BoardView(page).drawn()
                page.wait_for_timeout(1000)
                totals.append(line.received / 1e6)
                page.goto("about:blank")
            page.context.close()
            print(f"{game}: {totals[0]:.2f} MB at first (target: 1.8), then {totals[1]:.2f} (0.4)")


def report(samples: dict[str, Figures]) -> None:
    results = {name: {k: median(v) for k, v in each.items()} for name, each in samples.items()}
    for name, figures in results.items():
        print(name, json.dumps({key: round(value, 2) for key, value in figures.items()}))
        for figure, target in (("first frame, s", 1.0), ("click, ms", 2.0)):
            if name != "button" and figure in figures:
                ratio = figures[figure] / results["button"][figure]
                print(f"  {figure}: {ratio:.2f}x the button's (target: at most {target})")
        if "fps, full" in figures:
            gain = figures["fps, adaptive"] / figures["fps, full"]
            print(f"  frame rate: {gain:.2f}x by adapting (target: at least 2)")


def main() -> None:
    samples: dict[str, Figures] = {name: defaultdict(list) for name in PAGES}
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "voila", folder, "--Voila.ip=127.0.0.1") as stock,
        Server(Path(folder), "dragonwidgets", "--data", folder) as app,
        sync_playwright() as playwright,
    ):
        browser = views.launch(playwright)
        if "first" not in sys.argv:
            count_bytes(browser, app)
        if "bytes" in sys.argv:
            return
        write_notebook(stock.folder / "button.ipynb", BUTTON, prelude="")
        for name in PAGES:  # warms the disk's cache
            with visit(browser, stock, app, name) as page:
                measure(page, name != "button", whole=False)
        # The pages take turns, so that a slow minute of the machine's falls on all of them.
        for load, name in product(range(LOADS), PAGES):
            with visit(browser, stock, app, name) as page:
                for key, values in measure(page, name != "button", load < SESSIONS).items():
                    samples[name][key] += values
    report(samples)


if __name__ == "__main__":
    main()
