"""Does every page come to show its match? `python -m benchmarks.convergence` (about an hour).

Each load has an empty cache and a slow line, and its match changes at random moments while the
page loads, reloads or reconnects. Name a host (served, voila, lab) and seeds to repeat only those.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.line import Line
from tests.browser.loads import Lab, Served, StockVoila, load
from tests.browser.servers import Server
from tests.browser.views import launch

LOADS = {Served: 120, StockVoila: 40, Lab: 40}


def words_for(kind: type, folder: Path) -> list[object]:
    return {
        Served: ["dragonwidgets", "--data", folder],
        StockVoila: ["voila", folder, "--Voila.ip=127.0.0.1"],
        Lab: ["dragonwidgets", "lab", folder],
    }[kind]


def main() -> None:
    counts = Counter[str]()
    for kind, loads in LOADS.items():
        if sys.argv[1:2] not in ([], [kind.name]):
            continue
        with (
            TemporaryDirectory() as name,
            Server(Path(name), *words_for(kind, Path(name))) as server,
            Line(server) as line,
            sync_playwright() as playwright,
        ):
            browser = launch(playwright)
            for seed in map(int, sys.argv[2:] or range(loads)):
                page = browser.new_page(
                    viewport={"width": 700, "height": 800}, reduced_motion="reduce"
                )
                try:
                    print(load(kind(server, line), page, seed, seconds=40), flush=True)
                    counts["converged"] += 1
                except AssertionError as error:
                    print("FAILED", error, flush=True)
                    counts["failed"] += 1
                page.context.close()
    print(f"{counts['converged']} of {counts.total()} loads converged (target: all)")


if __name__ == "__main__":
    main()
