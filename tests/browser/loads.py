"""One seeded load of a page, on a bad line and while its match changes; then the comparison.

tests/browser/test_convergence.py runs a few, and benchmarks/convergence.py hundreds.
"""

import json
import re
import sqlite3
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from random import Random
from time import monotonic
from uuid import uuid4

import numpy as np
import pytest
from playwright.sync_api import Error as BrowserError

import dragonwidgets as dw
from dragonwidgets.table.keeping.ledger import Ledger
from tests.browser.meddler import other_table
from tests.browser.servers import until, write_notebook
from tests.browser.views import BoardView, LabView
from tests.kernel import find, find_all, heat_mesh, resting_poses, text
from tests.light import Visitor

GAMES = ["ludo-wheel", "ludo-dash", "royal-race", "ur"]
SEATS = [["hunter", "human"], ["human", "hunter"], ["human", "human"]]
SHOWN = Path(__file__).with_name("shown.js").read_text().strip().rstrip(";")
# What a page logs when its line is cut, or when it is reloaded in mid-load.
LINE_TROUBLE = ["WebSocket", "net::ERR", "Failed to fetch", "[Ll]oading (chunk|script)", "future"]


@lru_cache(maxsize=4)
def expected(record, heat=None):
    """The names of the tokens, and what a page should show: from a new board for that match."""
    board = dw.show(dw.Match.from_json(record), toolbar=True)
    rules, colours = board.match.rules, None
    if heat:
        board.heatmap(dict(heat))
        colours = heat_mesh(board).geometry.attributes["color"].array.ravel().astype(int)
    poses = {name: pose for name, pose in resting_poses(board).items() if name.startswith("token")}
    shown = {
        "status": text(board),
        "players": text(board, "dw-players" if find_all(board, "dw-players") else "dw-legend"),
        "turns": text(board, "dw-position"),
        "can_roll": not find(board, "dw-roll").disabled,
        "has_odds": True,
        "places": [pytest.approx(list(pose["at"][::2]), abs=1e-6) for pose in poses.values()],
        "surfaces": [rules.game == game for game in ("ludo-wheel", "snakes-and-ladders")],
        "heat": None if colours is None else int(colours @ (np.arange(len(colours)) % 97)),
    }
    board.close()
    return list(poses), shown


class Served:
    """The match is open on a second device too, which is where it is changed."""

    name, megabits = "served", [1.6, 4, 8, 30]
    troubles = ("load", "load", "reload", "cut", "late answer")
    orders = ("move", "move", "move", "mode", "upload")

    def __init__(self, server, line):
        self.server, self.line = server, line

    def start(self, page, game, seats, seed):
        query = f"game={game}&seats={','.join(seats)}&seed={seed}&toolbar=1&odds=1&speed=3"
        self._other = self.line.run(Visitor(f"{self.server.url}/").arrive(query))
        self._match = self._other.match
        return f"{self.line.url}/?match={self._match}"

    def order(self, order, seed):
        async def obey(other):
            if order == "mode" and other.find("dw-mode"):
                other.click("dw-mode", int("dw-on" in other.widget("dw-mode")["_dom_classes"]))
            elif order == "upload":
                other.send("upload", [other_table(dw.Match.from_json(record), Random(seed))])
            elif picks := other.frame["picks"]:
                other.send("pick", token=picks[0]["token"])
            else:
                other.send("advance")
            await other.catch_up()

        record, _ = self.truth()
        self.line.run(obey(self._other))

    def truth(self):
        with closing(sqlite3.connect(self.server.folder / "matches.sqlite", timeout=60)) as sql:
            query = "SELECT entry FROM log WHERE match = ? ORDER BY seq"
            log = until(lambda: [entry for (entry,) in sql.execute(query, [self._match])])
        return Ledger.replay(log).match.to_json(), None

    def end(self, page):
        self.line.run(self._other.leave())


class StockVoila:
    """A reload would start another kernel, so its page only loads and reconnects."""

    name, megabits = "voila", [8, 30]
    troubles = ("load", "load", "cut", "late answer")
    orders = ("move", "move", "heat", "heat", "mode", "upload")

    def __init__(self, server, line):
        self.server, self.line = server, line

    def start(self, page, game, seats, seed):
        self._name, self._given = uuid4().hex, 0
        (folder := self.server.folder / self._name).mkdir()
        match = f"dw.Match({game!r}, seats={seats}, seed={seed})"
        board = f"dw.show({match}, toolbar=True, odds=True, speed=3)"
        cell = (
            f"import sys; sys.path.append({str(Path(__file__).parents[2])!r})\n"
            f"from tests.browser.meddler import meddle_with\nmeddle_with({board}, {str(folder)!r})"
        )
        write_notebook(self.server.folder / f"{self._name}.ipynb", cell)
        return f"{self.line.url}/voila/render/{self._name}.ipynb"

    def order(self, order, seed):
        self._given += 1
        draft = self.server.folder / self._name / "draft"
        draft.write_text(json.dumps([order, seed]))
        draft.replace(draft.with_name(f"{self._given:03}.order"))
        self.truth()

    def truth(self):
        file = self.server.folder / self._name / "truth.json"
        until(lambda: file.exists() and json.loads(file.read_text())["done"] == self._given)
        truth = json.loads(file.read_text())
        return truth["record"], tuple(map(tuple, truth["heat"] or ()))

    def end(self, page):
        page.goto("about:blank")


class Lab(StockVoila):
    """The cell has been run, and the notebook saved, before the load that counts."""

    name, megabits = "lab", [50, 200]
    troubles = ("load", "load", "reload", "cut", "late answer")

    def start(self, page, game, seats, seed):
        super().start(page, game, seats, seed)
        path = f"/lab/workspaces/{self._name}/tree/{self._name}.ipynb?token=test"
        page.goto(self.server.url + path)  # another origin than the line's, so another cache
        notebook = LabView(page)
        notebook.run(0)
        BoardView(page).settled()
        notebook.command("docmanager:save")
        return self.line.url + path

    def end(self, page):
        page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")


def load(host, page, seed, trouble=None, hold_scripts=None, seconds=90):
    """Raises AssertionError, with what was tried, unless the page comes to show its match.

    With `hold_scripts`, those that the page asks for once it has a socket wait for the changes.
    """
    random, line = Random(seed), host.line
    game, seats, drawn = random.choice(GAMES), random.choice(SEATS), random.choice(host.troubles)
    trouble, holding = trouble or drawn, random.random() < 0.5
    holding = holding if hold_scripts is None else hold_scripts
    megabits, round_trip = random.choice(host.megabits), random.choice([0.02, 0.1, 0.2])
    orders = random.choices(host.orders, k=random.randint(1, 4))
    tried = f"{host.name} {seed}: {game} {seats}, {trouble}, {megabits} Mbit/s, {orders}, {holding}"
    address = host.start(page, game, seats, seed)
    line.throttle(megabits, round_trip, first_answer=6 * (trouble == "late answer"))
    sockets, held = [], []
    page.on("websocket", lambda socket: "/channels" in socket.url and sockets.append(socket))

    def on_script(request):
        held.append(request) if holding and sockets else request.continue_()

    def release():
        while held:
            held.pop().continue_()

    if holding:
        page.route(re.compile(r"\.js"), on_script)

    def wait_for(condition):
        deadline = monotonic() + seconds
        while not (result := condition()) and monotonic() < deadline:
            page.wait_for_timeout(50)
        return result

    def shown(names=()):
        try:
            return page.evaluate(SHOWN, list(names))
        except BrowserError:  # it is reloading
            return None

    page.goto(address, wait_until="commit")
    assert wait_for(lambda: sockets), f"{tried}: no socket"
    if trouble == "reload":
        page.wait_for_timeout(random.uniform(0, 2_000))
        sockets.clear()
        page.reload(wait_until="commit")
        release()
        assert wait_for(lambda: sockets), f"{tried}: no socket after the reload"
    elif trouble == "cut":
        holding = False
        release()
        assert wait_for(shown), f"{tried}: nothing shown before the cut"
        line.cut()
    if holding:
        # Unless a test insists, the page may have asked for all its scripts before its socket.
        assert wait_for(lambda: held or (not hold_scripts and shown())), f"{tried}: no script held"
    for order in orders:
        page.wait_for_timeout(random.uniform(0, 900))
        host.order(order, random.randrange(99))
    holding = False
    release()

    def converged():
        record, heat = host.truth()
        match = dw.Match.from_json(record)
        stuck = match.state.die is not None and not match.legal_moves() and "wheel" not in game
        if stuck or not match.seats[match.state.turn].is_human:
            return False  # the table has more to play
        names, wanted = expected(record, heat)
        last[:] = shown(names), wanted
        return last[0] == wanted and host.truth() == (record, heat)

    last = []
    try:
        assert wait_for(converged), f"{tried}: shown and wanted: {last}"
    finally:
        line.throttle()
        host.end(page)
    return tried
