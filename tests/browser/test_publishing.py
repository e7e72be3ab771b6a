"""Pages with no kernel. What they ask of a CDN is answered from npm's copies of those packages."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from functools import cache
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

import dragonwidgets as dw
from tests.browser.servers import write_notebook
from tests.browser.views import BoardView

BOARDS = """
import ipywidgets
boards = [
    dw.DragonWheel(dice=[6], toolbar=True),
    dw.LudoDash(dice=[6]),
    dw.RoyalRace(dice=[6]),
    dw.Tabletop("ludo", dice=[6]),
]
for board in boards:
    board.match.roll()
    board.match.move(0)
boards[2].heatmap({9: 1})
"""
REDS = ("#ff4d68", "#ff5d70", "#ff5c72", "#e8323c")


@pytest.fixture(scope="module")
def published(chromium, tmp_path_factory):
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No npm on PATH.")
    folder = tmp_path_factory.mktemp("npm")

    @cache
    def packed(package):
        name = subprocess.check_output(["npm", "pack", "--silent", package], cwd=folder, text=True)
        return folder / name.split()[-1]

    def answer(route):
        address = unquote(route.request.url)
        address = re.sub(r".*/require.js/([\d.]+)/.*", r"/npm/requirejs@\1/require.js", address)
        body = b""  # such as MathJax, which no board needs
        if found := re.search(r"(?:/npm|unpkg.com)/(@?[^@]+@[^/]+)/(.*)", address):
            with tarfile.open(packed(found[1])) as archive:
                body = archive.extractfile(f"package/{found[2]}").read()
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
        route.fulfill(body=body, headers=headers)

    def open_page(visit, file):
        # npm has require.js as it was before a CDN shortened it.
        file.write_text(re.sub(r' integrity="[^"]*"', "", file.read_text()))
        visit.expected += ["left loopback", r"ERR_FILE_NOT_FOUND.*(anywidget|jupyter-threejs)\.js"]
        page = visit("about:blank", (700, 800))
        page.route(re.compile("^https:"), answer)
        page.goto(file.as_uri())
        return page

    return open_page


def by_nbconvert(folder):
    write_notebook(folder / "page.ipynb", BOARDS, "display(*boards)")
    command = [sys.executable, "-m", "nbconvert", "--to=html", "--execute", "page.ipynb"]
    subprocess.run(command, cwd=folder, check=True)


def by_embedding(folder):
    call = "ipywidgets.embed.embed_minimal_html('page.html', views=boards)"
    script = f"import dragonwidgets as dw, ipywidgets.embed\n{BOARDS}\n{call}"
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True)


@pytest.mark.parametrize("publish", [by_nbconvert, by_embedding])
def test_a_published_board_shows_its_position_and_keeps_quiet(published, visit, tmp_path, publish):
    publish(tmp_path)
    page = published(visit, tmp_path / "page.html")
    for index, red in enumerate(REDS):
        board = BoardView(page, index).settled()
        assert board.shows(red, board.locate("token-0-0", (0, 0.3, 0)), radius=16)
        expect(board.root.locator(".dw-notice")).to_be_empty()
        expect(board.root.locator("button:enabled")).to_have_count(0)
    board.root.locator(".dw-roll").click(force=True)
    expect(board.root.locator(".dw-notice")).to_contain_text("This is a saved position.")


def test_a_matchs_picture_plays_every_move_by_itself(visit):
    match = dw.Match("ur", tokens=2, seats=["hunter"] * 2, seed=3)
    match.play()
    page = visit("about:blank")
    page.set_content(match.svg())
    seen = page.evaluate(
        """() => {
            const svg = document.querySelector("svg");
            const seconds = parseFloat(svg.querySelector("animate").getAttribute("dur"));
            const seen = [];
            svg.pauseAnimations();
            for (let time = 0; time < seconds; time += 0.2) {
                svg.setCurrentTime(time);
                const lines = [...svg.querySelectorAll("g[visibility]")]
                    .filter(line => getComputedStyle(line).visibility === "visible");
                const places = [...svg.querySelectorAll("circle")].map(token => {
                    const { e, f } = svg.getCTM().inverse().multiply(token.getCTM());
                    return [Math.round(e), Math.round(f)];
                });
                seen.push([lines.map(line => line.textContent), places]);
            }
            return seen;
        }"""
    )

    def still(state):
        picture = state.svg()
        places = re.findall(r'<circle cx="(-?\d+)" cy="(-?\d+)"', picture)
        return re.findall("<title>(.*?)<", picture), sorted([int(x), int(y)] for x, y in places)

    frames = iter((lines, sorted(places)) for lines, places in seen)
    for state in [*(step.after for step in match.history if step.is_roll), match.state]:
        assert still(state) in frames  # which goes on from the one found before
