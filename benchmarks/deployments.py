"""Play behind nginx with TLS, and under JupyterHub: `python -m benchmarks.deployments`.

Needs Chromium, `nginx`, `openssl` and npm's `configurable-http-proxy` on PATH, and `jupyterhub`
beside the project and its test tools. With the word "nginx" or "hub", only that part is run.
"""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser.servers import Server, until
from tests.browser.views import SERIAL, BoardView, LabView, launch

ROOT = Path(__file__).parents[1]
CONFIG = Path(__file__).with_name("deployments_config")
PATIENCE_MS = 90_000
ROOM = "?game=royal-race&room=1&seats=human,human"
HOST = "games.localhost"  # loopback to Chromium, and a name like any other to the server
NOTEBOOK = "1-fair-dice.ipynb"
TILE_BLUE = "#234cb1"


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


@contextmanager
def running(
    folder: Path, command: list[str], ports: list[int], **variables: str
) -> Iterator[psutil.Process]:
    """Waits for these ports, and afterwards ends the program and all that it started."""
    log = folder / f"{command[0]}.log"
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with log.open("w") as output:
        process = psutil.Popen(
            command,
            cwd=folder,
            env=os.environ | {"PATH": path} | variables,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )

    def listening(port: int) -> bool:
        assert process.poll() is None, f"{command[0]} has ended."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        until(lambda: all(map(listening, ports)), 180)
        yield process
    except Exception:
        print(log.read_text()[-5000:], file=sys.stderr)
        raise
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()


@contextmanager
def visit(browser: Browser, url: str, width: int = 390) -> Iterator[Page]:
    """A new visitor, with cookies of their own."""
    with browser.new_context(
        viewport={"width": width, "height": 700}, reduced_motion="reduce", ignore_https_errors=True
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(url)
        yield page


def take_turn(boards: list[BoardView], seat: int) -> None:
    """Rolls until the turn passes, and checks that the other visitor sees it."""
    board, other = boards[seat], boards[1 - seat]
    roll, next_roll = board.button("Roll dice"), other.button("Roll dice")
    seen = other.canvas.evaluate(SERIAL)
    while True:
        expect(roll).to_be_enabled()
        expect(next_roll).to_be_disabled()
        before = board.canvas.evaluate(SERIAL)
        roll.click()
        until(lambda before=before: board.canvas.evaluate(SERIAL) != before)
        choosing = board.status.filter(has_text="Tap a glowing token")
        until(lambda c=choosing: c.count() or roll.is_enabled() or next_roll.is_enabled())
        if choosing.count():
            board.tap(f"token-{seat}-0", touch=False)
            until(lambda: roll.is_enabled() or next_roll.is_enabled())
        if not roll.is_enabled():
            break
    expect(next_roll).to_be_enabled()
    until(lambda: other.canvas.evaluate(SERIAL) != seen)


def play_in_room(browser: Browser, page: Page, base: str, label: str, turns: int) -> None:
    """`page` has just opened a room. A second visitor follows its invitation."""
    host = BoardView(page).drawn()
    link = page.get_by_label("Invitation link").input_value()
    assert link.startswith(f"{base}?"), link
    print(f"{label}: the invitation starts with {base}")
    host.press("Play")
    with visit(browser, link) as second:
        guest = BoardView(second).drawn()
        guest.press("Take seat")
        for board in (host, guest):
            expect(board.root.locator(".dw-company")).to_contain_text("here")
        print(f"{label}: a second visitor follows it and takes a seat")
        for turn in range(turns):
            take_turn([host, guest], turn % 2)
        print(f"{label}: they play {turns} turns, and each sees the other's")


def behind_nginx(browser: Browser, folder: Path) -> None:
    docs = (ROOT / "docs/serving.md").read_text(encoding="utf-8")
    (recipe,) = re.findall(r"```nginx\n(.*?)```", docs, re.DOTALL)
    assert "http://127.0.0.1:8866" in recipe
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem -subj"
    subprocess.run([*request.split(), f"/CN={HOST}"], cwd=folder, check=True, capture_output=True)
    with Server(folder, "dragonwidgets", "--data", folder, "--base-url", "/games/") as server:
        (port,) = free_ports(1)
        config = shutil.copy(CONFIG / "nginx.conf", folder)
        (folder / "listen.conf").write_text(f"listen 127.0.0.1:{port} ssl;")
        (folder / "recipe.conf").write_text(recipe.replace("http://127.0.0.1:8866", server.url))
        base = f"https://{HOST}:{port}/games/"
        with (
            running(folder, ["nginx", "-e", "stderr", "-p", str(folder), "-c", config], [port]),
            visit(browser, base + ROOM) as page,
        ):
            play_in_room(browser, page, base, "nginx", turns=4)


def run_notebook(page: Page) -> None:
    lab = LabView(page)
    lab.command("notebook:run-all-cells")
    cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output["output_type"] == "error"], outputs
    assert any("The mean wait is" in str(output.get("text")) for output in outputs), outputs
    print(f"hub: {NOTEBOOK} runs to its end in JupyterLab")
    page.evaluate("() => { jupyterapp.shell.currentWidget.content.scrollToItem(1, 'start') }")
    board = BoardView(page).drawn()

    def drawn() -> bool:
        """Scrolls each time, because outputs that arrive late move the notebook."""
        board.canvas.evaluate("holder => holder.scrollIntoView({ block: 'center' })")
        tile = board.drawn().locate(None, (0, 0.2, -3))
        return board.shows(TILE_BLUE, tile, tolerance=20, radius=5)

    until(drawn)
    before = board.status.text_content()
    board.press("Roll Dice")
    expect(board.status).not_to_have_text(before)
    expect(board.status).not_to_contain_text("rolling")
    print(f"hub: its board is drawn, and Roll Dice gives {board.status.text_content()!r}")


def under_jupyterhub(browser: Browser, folder: Path) -> None:
    ports, password, token = free_ports(4), secrets.token_hex(16), secrets.token_hex(16)
    plugin = folder / "ana/.jupyter/lab/user-settings/@jupyterlab/apputils-extension"
    plugin.mkdir(parents=True)
    (plugin / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    shutil.copy(ROOT / "notebooks" / NOTEBOOK, folder / "ana")
    command = ["jupyterhub", "-f", str(CONFIG / "jupyterhub_config.py")]
    given = {"HUB_PORTS": " ".join(map(str, ports)), "HUB_PASSWORD": password, "GAMES_TOKEN": token}
    url = f"http://127.0.0.1:{ports[0]}"
    with running(folder, command, ports, **given) as hub:
        until(lambda: "JupyterHub is now running" in (folder / "jupyterhub.log").read_text())
        with visit(browser, f"{url}/user/ana/lab/tree/{NOTEBOOK}", width=1000) as page:
            page.get_by_label("Username").fill("ana")
            page.get_by_label("Password").fill(password)
            page.get_by_label("Password").press("Enter")
            page.wait_for_url(re.compile(r"/(hub/user|user)/ana/lab|/spawn-pending/"))
            if "/hub/user/" in page.url:
                page.locator("#start").click()
            page.wait_for_url(f"{url}/user/ana/lab**")
            print("hub: a student logs in, and their server starts")
            run_notebook(page)

        base = f"{url}/services/games/"
        with visit(browser, base + ROOM) as page:
            page.get_by_label("Token").fill(token)
            page.get_by_role("button", name="Come in").click()
            page.wait_for_url("**match=*")
            print("hub service: it asks for its token, and needs no hub login")
            play_in_room(browser, page, base, "hub service", turns=2)

        family = [hub, *hub.children(recursive=True)]
        sockets = [each for member in family for each in member.net_connections()]
        listeners = [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN]
        assert set(listeners) == {"127.0.0.1"}, listeners
        print(f"hub: all {len(listeners)} listeners are on 127.0.0.1")


def main() -> None:
    parts = {"nginx": behind_nginx, "hub": under_jupyterhub}
    if not set(sys.argv[1:]) <= set(parts):
        sys.exit(__doc__)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright) as browser:
        for name in sys.argv[1:] or parts:
            with TemporaryDirectory() as folder:
                parts[name](browser, Path(folder))


if __name__ == "__main__":
    main()
