"""An exported site beside the served app: `python -m benchmarks.exported [PART ...]`.

The parts are visit, frames, forms, coach and memory.
The site's host gzips scripts, as GitHub Pages does.
"""

import gzip
import json
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cache
from io import BytesIO
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic

import psutil
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from dragonwidgets.hosts.site import bundle, parts
from tests.browser import views
from tests.browser.line import Line
from tests.browser.servers import Files, Server, StaticHost

HERE = Path(__file__).parent
LINKS = {
    "dragon-wheel": "?game=dragon-wheel",
    "ludo-dash": "?game=ludo-dash",
    "royal-race": "?game=royal-race&seats=human,human,human,human&seed=6",
}
LOADS, CLICKS, GAMES = 3, 7, 10


@cache
def gzipped(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Compressing(Files):
    def send_head(self):
        path = Path(self.translate_path(self.path))
        if path.suffix not in (".js", ".css", ".html"):
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(gzipped(path))))
        self.end_headers()
        return BytesIO(gzipped(path))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


def context_in(browser: Browser, **options: object) -> BrowserContext:
    context = browser.new_context(viewport={"width": 1070, "height": 660}, **options)
    context.set_default_timeout(300_000)
    context.add_init_script(path=HERE / "browser.js")
    return context


def first_visit(browser: Browser, host: StaticHost, language: str) -> None:
    """At 8 Mbit/s."""
    # With a profile on disk: a private window's small cache would have large files fetched twice.
    with Line(host) as line, TemporaryDirectory() as profile:
        context = browser.browser_type.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=views.BROWSER_FLAGS,
            locale=language,
        )
        page = context.new_page()
        line.throttle(megabits=8, round_trip=0.04)
        start = monotonic()
        page.goto(f"{line.url}/{LINKS['dragon-wheel']}", wait_until="commit")
        page.wait_for_function("document.querySelector('#dw-splash img')?.complete", polling=20)
        print(f"In {language}, a picture and a bar after {monotonic() - start:.1f} s (target: 2)")
        page.set_default_timeout(300_000)
        views.BoardView(page).drawn()
        print(f"  the board after {monotonic() - start:.1f} s and {line.received / 1e6:.1f} MB")
        page.evaluate("navigator.serviceWorker.ready")
        print(f"  ready for offline play after {line.received / 1e6:.2f} MB (target: 15)")
        context.close()


def frames(browser: Browser, host: StaticHost, app: Server) -> None:
    """Second visits, in turn, so that a slow minute of the machine's falls on both."""
    contexts = {server: context_in(browser) for server in (host, app)}
    contexts[host].add_init_script("localStorage.clear()")  # or a link would ask about its match
    firsts, clicks = defaultdict(list), defaultdict(list)
    for load, (name, link), server in product(range(-1, LOADS), LINKS.items(), contexts):
        page = contexts[server].new_page()
        page.goto(f"{server.url}/{'play.html' * (server is host)}{link}", wait_until="commit")
        drawn = page.evaluate("s => bench.whenDrawn(s)", ".dw-canvas[data-shown]")
        if load >= 0:
            firsts[name, server].append(drawn / 1000)
        elif server is host:
            page.evaluate("navigator.serviceWorker.ready")
        if load == 0:
            page.wait_for_timeout(3000)
            clicks[name, server] = [page.evaluate("bench.click()") for _ in range(CLICKS)]
        page.close()
    for name in LINKS:
        for what, samples, target in (("first frame, s", firsts, 2), ("click, ms", clicks, 3)):
            ours, served = (median(samples[name, server]) for server in (host, app))
            print(f"{name}: {what} {ours:.1f}, {ours / served:.2f}x served (target: {target})")


def forms(browser: Browser, host: StaticHost, app: Server) -> None:
    """The same edits in both makers, in turn, and then the site's list of its matches."""
    makers = {host: context_in(browser).new_page(), app: context_in(browser).new_page()}
    edits = defaultdict(list)
    for server, page in makers.items():
        page.goto(f"{server.url}/{'make.html' if server is host else 'make'}")
        page.locator(".dw-link").wait_for(state="attached")
    for squares, server in product(range(40, 41 + CLICKS), makers):
        edits[server].append(makers[server].evaluate("n => bench.edit(n)", squares))
    ours, served = (median(edits[server][1:]) for server in makers)
    print(f"An edit to its picture: {ours:.0f} ms, {ours / served:.1f}x served (target: 3)")
    page = makers[host]
    page.get_by_role("button", name="Play", exact=True).click()
    views.BoardView(page).drawn().press("Roll")
    page.goto(host.url, wait_until="commit")
    page.locator(".unfinished").wait_for()
    print(f"The gallery lists its matches after {page.evaluate('performance.now()') / 1000:.1f} s")
    for page in makers.values():
        page.context.close()


def coach(browser: Browser, host: StaticHost, site: Path) -> None:
    """The same script in CPython, and in the site's own Python in the browser."""
    script = HERE / "exported_coach.py"
    native = json.loads(subprocess.check_output([sys.executable, script]))
    folder = site / "bench"
    folder.mkdir()
    for name, data in parts.pyodide(None).items():
        (folder / name).write_bytes(data)
    packages = {}
    for name in ("numpy.bin", "packages.bin"):
        packages |= bundle.unzipped(gzip.decompress(next(site.rglob(name)).read_bytes()))
    (folder / "packages.zip").write_bytes(bundle.zipped(packages))
    page = context_in(browser, service_workers="block").new_page()
    page.goto(f"{host.url}/NOTICES.txt")
    there = json.loads(page.evaluate("code => bench.inPyodide(code)", script.read_text()))
    for game, (move, review, record, chances) in there.items():
        own_move, own_review, own_record, own_chances = native[game]
        apart = max(abs(a - b) for a, b in zip(chances, own_chances, strict=True))
        print(
            f"{game}: a move {move * 1000:.1f} ms, {move / own_move:.1f}x (target: 3); "
            f"a review {review:.2f} s, {review / own_review:.1f}x (8); "
            f"the same record: {record == own_record}; chances {apart:.0e} apart"
        )
    page.context.close()


def memory(browser: Browser, host: StaticHost) -> None:
    """The proportional size of the tab's process, which has its workers too."""
    page = context_in(browser, reduced_motion="reduce").new_page()
    page.goto(f"{host.url}/play.html?game=ur&tokens=2&seats=hard,easy&speed=20&coach=1&odds=1")
    board, sizes = views.BoardView(page), []
    for _ in range(GAMES):
        board.press("Review")
        page.locator(".dw-chart").wait_for()
        board.press("Close")
        page.request_gc()
        tabs = (p for p in psutil.Process().children(True) if "=renderer" in " ".join(p.cmdline()))
        sizes.append(round(max(tab.memory_full_info().pss for tab in tabs) / 1e6))
        board.press("New match")
        page.locator(".dw-result").wait_for(state="hidden")
    print(f"The tab after each game and its review, in MB: {sizes} (target: level)")


def main() -> None:
    wanted = sys.argv[1:] or ["visit", "frames", "forms", "coach", "memory"]
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), views.launch(playwright)
        command = [sys.executable, "-m", "dragonwidgets", "export", folder / "site"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        with StaticHost(folder / "site", Compressing) as host:
            if "visit" in wanted:
                for language in ("en", "hi"):
                    first_visit(browser, host, language)
            for part in (part for part in (forms, frames) if part.__name__ in wanted):
                with Server(folder, "dragonwidgets", "--data", folder) as app:
                    part(browser, host, app)
            if "coach" in wanted:
                coach(browser, host, folder / "site")
            if "memory" in wanted:
                memory(browser, host)


if __name__ == "__main__":
    main()
