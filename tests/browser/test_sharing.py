"""Resuming and rooms, against real servers that are really killed."""

import json
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

import dragonwidgets as dw
from dragonwidgets.table.keeping.ledger import opening_entry, seat_entry
from tests.browser.servers import Server
from tests.browser.views import BoardView

SMALL = (390, 700)
BREAKS = ["WebSocket", "ERR_CONNECTION", "ERR_EMPTY", "404", "Failed to fetch", "[Kk]ernel"]


def plant_room(folder, page, match):
    """No address can script a room's dice, so this is done in the store."""
    with closing(sqlite3.connect(folder / "matches.sqlite")) as sql, sql:
        (host,) = sql.execute("SELECT host FROM matches").fetchone()
        sql.execute("UPDATE matches SET id = 'planted'")
        for seq, entry in enumerate([opening_entry(match), seat_entry(0, "Ana", holder=host)]):
            sql.execute("INSERT INTO log VALUES ('planted', ?, ?)", (seq, json.dumps(entry)))
    page.goto(page.url.split("match=")[0] + "match=planted")


def test_two_browsers_and_a_spectator_finish_a_match(visit, tmp_path):
    words = ["--data", tmp_path, "--token", "sesame", "--base-url", "class/a", "--max-players", 3]
    with Server(tmp_path, "dragonwidgets", *words) as server:
        visit.expected += ["status of 403", "status of 503"]
        page = visit(
            f"{server.url}/class/a/?game=ludo-dash&room=1&seats=human,human&speed=30", SMALL
        )
        page.get_by_label("Token").fill("sesame")
        page.get_by_role("button", name="Come in").click()
        page.wait_for_url("**match=*")
        page.get_by_label("Invitation link").wait_for()
        plant_room(tmp_path, page, dw.Match("ludo-dash", sides=[0, 1], dice=[1, *[6] * 5]))
        host = BoardView(page).settled()
        link = page.get_by_label("Invitation link").input_value()
        host.press("Play")

        guest = BoardView(visit(link, SMALL, touch=True)).settled()
        guest.page.get_by_placeholder("Your name").fill("<i>Bo</i>")
        guest.press("Take seat", touch=True)
        spectator = BoardView(visit(link, SMALL)).settled()
        expect(host.root.locator(".dw-company")).to_have_text("Ana you<i>Bo</i> here1 watching")
        expect(visit(link).locator("h2")).to_have_text("Every seat is taken just now")
        visit.contexts[-1].close()

        # Space reaches the kernel even when the button is disabled.
        guest.root.press("Space")
        host.press("Roll Dice", "Ana needs a 6 to leave home.")
        host.root.press("Space")
        guest.press("Roll Dice", "<i>Bo</i> entered the track. Roll again.", touch=True)
        guest.page.reload()
        for tile in (7, 13, 19):
            guest.press("Roll Dice", f"<i>Bo</i> moved to tile {tile}. Roll again.", touch=True)
        guest.press("Roll Dice", touch=True)
        for board in (host, guest, spectator):
            expect(board.status).to_have_text("<i>Bo</i> reached the goal and wins.")
        guest.button("New Match").tap(force=True)
        expect(guest.root.locator(".dw-notice")).to_have_text("Only the host can start again.")

        (secret,) = (c["value"] for c in guest.page.context.cookies() if "visitor" in c["name"])
        assert secret.encode() not in (tmp_path / "matches.sqlite").read_bytes()
        assert secret not in guest.page.content()


def test_a_match_outlives_a_reload_and_its_server(visit, tmp_path):
    with Server(tmp_path, "dragonwidgets", "--data", tmp_path) as server:
        page = visit(f"{server.url}/?game=snakes-and-ladders&seed=7&speed=0.2", SMALL)
        board = BoardView(page).settled()
        board.press("Roll Dragon Dice", "Ruby rolled 2. Move.")
        board.press("Move", "Ruby moved to square 2.")
        page.reload()
        board.press("Roll Dragon Dice", "Azure rolled 1. Move.")
        board.press("Move", "Azure moved to square 1.")

        visit.expected += BREAKS
        server.kill()
        expect(board.root.locator(".dw-notice")).to_contain_text("Trying to reconnect")
        with page.expect_event("load"):
            server.start()
        board.press("Roll Dragon Dice", "Jade rolled 4. Move.")

        page.get_by_role("link", name="All games").click()
        expect(page.locator(".unfinished li")).to_contain_text(["Round 1 · Ruby, Azure"])
        expect(visit(server.url).locator(".unfinished")).to_have_count(0)


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_play_goes_on_when_nothing_can_be_written(visit, tmp_path):
    (tmp_path / "data").touch()
    with Server(tmp_path, "dragonwidgets", "--data", tmp_path / "data") as server:
        refused = visit(f"{server.url}/?game=royal-race&room=1")
        expect(refused.get_by_role("alert")).to_contain_text("No room can be opened")
        board = BoardView(visit(f"{server.url}/?game=royal-race&seed=2", SMALL)).settled()
        expect(board.root.locator(".dw-unsaved")).to_contain_text("not being saved")
        board.press("Roll dice", "You rolled 6. Tap a glowing token.")

        (tmp_path / "data").unlink()
        board.tap("token-0-0", touch=False)
        expect(board.root.locator(".dw-unsaved")).to_be_hidden()
        server.process.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
        board.press("Roll dice")
        expect(board.root.locator(".dw-unsaved")).to_contain_text("not being saved")


def test_a_proxy_that_forces_the_older_socket_protocol_does_no_harm(app, visit):
    plain = "window.WebSocket = class extends WebSocket { constructor(url) { super(url) } }"
    board = BoardView(visit(f"{app.url}/?game=royal-race&seed=2", SMALL, script=plain)).settled()
    board.press("Roll dice", "You rolled 6. Tap a glowing token.")
