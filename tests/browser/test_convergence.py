"""However bad its line, a page comes to show what Python holds."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.loads import LINE_TROUBLE, Lab, Served, StockVoila, load
from tests.browser.views import BoardView

SERVERS = {Served: "app", StockVoila: "voila_server", Lab: "lab_server"}


@pytest.mark.parametrize(
    ("kind", "seed", "trouble"),
    [
        (Served, 0, "load"),
        (Served, 3, "late answer"),
        (Served, 11, "cut"),
        (StockVoila, 0, "load"),
        (StockVoila, 1, "cut"),
        (Lab, 0, "reload"),
    ],
)
def test_a_page_catches_up_with_what_happened_meanwhile(request, visit, kind, seed, trouble):
    visit.expected += LINE_TROUBLE
    server = request.getfixturevalue(SERVERS[kind])
    with Line(server) as line:
        page = visit("about:blank", (700, 800))
        load(kind(server, line), page, seed, trouble, hold_scripts=True)


def test_a_page_gets_over_a_lost_script_and_a_line_that_dies_without_a_word(app, visit):
    visit.expected += [*LINE_TROUBLE, r"^Event .*voila\.js", "jupyter-threejs", "'traverse'"]
    with Line(app) as line:
        page = visit("about:blank", (500, 700))
        page.route(re.compile(r"remoteEntry.*\.js"), lambda request: request.abort(), times=1)
        page.goto(f"{line.url}/?game=ludo-dash&seats=human,human&seed=1")
        expect(page.locator("#dw-splash")).to_contain_text("The connection was lost. Trying again…")
        board = BoardView(page).settled()
        said = board.status.text_content()
        line.cut(silently=True)
        with page.expect_event("load"):
            board.press("Roll Dice")
        expect(board.settled().status).to_have_text(said)
        board.press("Roll Dice")
        expect(board.status).not_to_have_text(said)
