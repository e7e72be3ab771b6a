"""Takes the pictures for the README and the gallery: `python -m docs.make_pictures [NAME ...]`.

The class's picture is `revealed.png` of `python -m benchmarks.school_class FOLDER`.
"""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.line import Line
from tests.browser.servers import Server, StaticHost, write_notebook
from tests.browser.views import BoardView, launch

ROOT = Path(__file__).parents[1]
# Each picture's game, seed and number of turns played.
SCENES = {
    "dragon-wheel": ("ludo-wheel", 4, 42),
    "snakes-and-ladders": ("snakes-and-ladders", 2, 66),
    "ludo-dash": ("ludo-dash", 11, 19),
    "royal-race": ("royal-race", 5, 200),
    "ludo": ("ludo", 3, 150),
    "ur": ("ur", 4, 50),
    "maedn": ("maedn", 2, 190),
    "goose": ("goose", 3, 8),
    "own": ("own", 1, 9),
}
CELL = """
own = dw.Game.track(
    30,
    title="The long walk",
    jumps={{4: 11, 17: 0, 23: 14}},
    again=[7],
    miss={{9: 1, 20: 2}},
    labels={{9: "🌧 Rain", 12: "Name a fruit", 20: "💤 Nap", 26: "Hop on one leg"}},
    seats=["human"] * 4,
)
match = dw.Match(dw.games.get({!r}, own), seed={})
for turn in range(10_000):
    match.roll()
    moves = match.legal_moves()
    if turn >= {} and match.state.turn == 0 and moves:
        break
    match.move(moves[turn % len(moves)] if moves else None)
if match.rules.game in ("ludo-dash", "goose") or match.game == own:
    match.move()
dw.show(match)
"""


REVIEW = """
match = dw.Match("ur", seed=6)
while not match.state.over:
    match.roll()
    advice = dw.advise(match.state)
    match.move(advice[-(len(match.history) % 5 == 0)][0] if advice else None)
    match.play()
dw.show(match, coach=True)
"""

PLAY_ON = """
board.match = match = dw.Match(board.match.game, seats=["human", "hunter"], seed=2)
for _ in range(10):
    match.roll()
    match.move()
"""


def save(page: Page, path: Path, width: int, board: bool = True) -> None:
    if board:
        BoardView(page).settled()
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
    )
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    picture.save(path, quality=86)


def draw_icons(browser) -> None:
    """For a phone's home screen, which may cut off all but a circle in the middle."""
    die = (ROOT / "dragonwidgets/pages/static/icon.svg").read_text()
    die = die.replace("0 0 64 64", "-16 -16 96 96")
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(die)
        page.add_style_tag(path=Path(__file__).with_name("icon.css"))
        picture = Image.open(BytesIO(page.screenshot())).convert("RGB").quantize(32)
        picture.save(ROOT / f"dragonwidgets/hosts/site/static/icon-{size}.png", optimize=True)
        page.close()


def picture_the_site(browser, folder: Path) -> None:
    """On a phone. The line is slow at first, so that the page can be seen loading."""
    command = [sys.executable, "-m", "dragonwidgets", "export", folder]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    phone = {"width": 390, "height": 664}
    page = browser.new_page(viewport=phone, device_scale_factor=2, service_workers="block")
    with StaticHost(folder) as host, Line(host) as line:
        page.goto(line.url)
        save(page, ROOT / "docs/pictures/site-gallery.webp", 900, board=False)
        line.throttle(megabits=20)
        page.goto(f"{line.url}/play.html?game=goose")
        page.wait_for_function("document.querySelector('progress').value > 0.4")
        save(page, ROOT / "docs/pictures/site-loading.webp", 900, board=False)
        save(page, ROOT / "docs/pictures/site-board.webp", 900)
        page.close()


def picture_the_languages(browser, folder: Path) -> None:
    """Three phones side by side, each some turns into a game."""
    links = {"de": "maedn&seed=4", "ar": "goose&seed=4", "zh": "royal-race&seed=6"}
    (width, height), gap = (390, 720), 24
    picture = Image.new("RGB", (3 * (2 * width + gap) - gap, 2 * height), "#fff")
    with Server(folder, "dragonwidgets", "--data", folder) as server:
        for n, (language, link) in enumerate(links.items()):
            phone = {"viewport": {"width": width, "height": height}, "device_scale_factor": 2}
            page = browser.new_page(locale=language, reduced_motion="reduce", **phone)
            page.goto(f"{server.url}/?game={link}&speed=50&auto_move=true")
            board = BoardView(page)
            for _ in range(12):
                board.settled()
                for key in "1234 ":
                    board.root.press(key)
                page.wait_for_timeout(1500)
            board.settled()
            picture.paste(Image.open(BytesIO(page.screenshot())), (n * (2 * width + gap), 0))
            page.close()
    picture.thumbnail((1440, 1440))
    picture.save(ROOT / "docs/pictures/languages.webp", quality=86)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "voila", folder, "--Voila.ip=127.0.0.1") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        if "icons" in sys.argv or not sys.argv[1:]:
            draw_icons(browser)
        if "site" in sys.argv or not sys.argv[1:]:
            picture_the_site(browser, Path(folder, "site"))
        if "languages" in sys.argv or not sys.argv[1:]:
            picture_the_languages(browser, Path(folder))
        for name, scene in SCENES.items():
            if sys.argv[1:] and name not in sys.argv:
                continue
            write_notebook(server.folder / f"{name}.ipynb", CELL.format(*scene))
            page = browser.new_page(
                viewport={"width": 1280, "height": 800},
                device_scale_factor=1.5,
                reduced_motion="reduce",
            )
            page.goto(f"{server.url}/voila/render/{name}.ipynb")
            save(page, ROOT / "docs" / "pictures" / f"{name}.webp", 1280)
            page.set_viewport_size({"width": 800, "height": 680})
            page.add_style_tag(path=Path(__file__).with_name("board-only.css"))
            save(page, ROOT / f"dragonwidgets/pages/pictures/{name}.webp", 800)
            page.close()
        if "review" in sys.argv or not sys.argv[1:]:
            write_notebook(server.folder / "review.ipynb", REVIEW)
            page = browser.new_page(viewport={"width": 960, "height": 540}, device_scale_factor=1.5)
            page.goto(f"{server.url}/voila/render/review.ipynb")
            BoardView(page).settled().press("Review")
            page.locator(".dw-chart").wait_for()
            save(page, ROOT / "docs" / "pictures" / "review.webp", 1280)
        if "dashboard" in sys.argv or not sys.argv[1:]:
            cell = nbformat.read(ROOT / "notebooks" / "dashboard.ipynb", 4).cells[-1].source
            write_notebook(server.folder / "dashboard.ipynb", cell, PLAY_ON, template="lab")
            page = browser.new_page(
                viewport={"width": 1200, "height": 760}, device_scale_factor=1.5
            )
            page.goto(f"{server.url}/voila/render/dashboard.ipynb")
            page.locator(".widget-output img").wait_for()
            save(page, ROOT / "docs" / "pictures" / "dashboard.webp", 1280)


if __name__ == "__main__":
    main()
