"""Each board beside a Voilà page that holds one button: `python -m benchmarks.browser`.

Both kinds of page come from one stock Voilà, to a new browser context, with WebGL in software.
"""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import views
from tests.browser.servers import Server, until, write_notebook

REPEATS = 3
CLICKS = 9
BUTTON = """
import ipywidgets
status = ipywidgets.HTML("0", _dom_classes=["dw-status"])
button = ipywidgets.Button(description="Roll", _dom_classes=["dw-roll"])
button.on_click(lambda _: setattr(status, "value", str(int(status.value) + 1)))
ipywidgets.VBox([button, status])
"""
PAGES = {
    "button": BUTTON,
    "dragon-wheel": "dw.DragonWheel(dice=[1] * 99)",
    "ludo-dash": "dw.LudoDash(dice=[1] * 99)",
    "royal-race": "dw.RoyalRace(dice=[1] * 99, seats=['human'] * 4)",
}


def first_frame(browser: Browser, server: Server, name: str) -> tuple[Page, dict[str, float]]:
    until(lambda: not server.kernels())
    page = browser.new_page(viewport={"width": 1070, "height": 660})
    page.add_init_script(path=Path(views.__file__).with_name("probe.js"))
    page.add_init_script(path=Path(__file__).with_name("browser.js"))
    frames: list[bytes] = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.goto(f"{server.url}/voila/render/{name}.ipynb", wait_until="commit")
    shown = ".dw-roll" if name == "button" else ".dw-canvas[data-shown]"
    seconds = page.evaluate("selector => bench.whenDrawn(selector)", shown) / 1000
    states = max(frames, key=lambda frame: frame.count(b'"model_name"'))
    figures = {"first frame, s": seconds, "models": states.count(b'"model_name"')}
    return page, figures | {"kB": sum(map(len, frames)) / 1000}


def measure(browser: Browser, server: Server, name: str, whole: bool) -> dict[str, float]:
    page, figures = first_frame(browser, server, name)
    if whole:
        page.wait_for_timeout(3000)
        figures["click, ms"] = median(page.evaluate("bench.click()") for _ in range(CLICKS))
    if whole and name != "button":
        figures["draw calls"] = page.evaluate("probe.mostCalls")
        figures["fps, adaptive"] = page.evaluate("bench.frameRate(true)")
        figures["fps, full"] = page.evaluate("bench.frameRate(false)")
    page.goto("about:blank")
    page.context.close()
    return figures


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "voila", folder, "--Voila.ip=127.0.0.1") as server,
        sync_playwright() as playwright,
    ):
        browser = views.launch(playwright)
        for name, cell in PAGES.items():
            write_notebook(server.folder / f"{name}.ipynb", cell)
        measure(browser, server, "dragon-wheel", whole=False)  # warms the disk's cache
        runs = [{n: measure(browser, server, n, run == 0) for n in PAGES} for run in range(REPEATS)]
    results = {
        name: {key: median(r[name][key] for r in runs if key in r[name]) for key in runs[0][name]}
        for name in PAGES
    }
    for name, figures in results.items():
        print(name, json.dumps({key: round(value, 2) for key, value in figures.items()}))
        if name != "button":
            first, click = (
                figures[k] / results["button"][k] for k in ("first frame, s", "click, ms")
            )
            gain = figures["fps, adaptive"] / figures["fps, full"]
            print(f"  first frame {first:.2f}x (target: at most 1.4), click {click:.2f}x", end=" ")
            print(f"(at most 2), frame rate {gain:.2f}x (at least 2)")


if __name__ == "__main__":
    main()
