"""The one browser test among the quick ones: each board draws, and takes a click."""

import pytest
from playwright.sync_api import expect

from tests.browser.views import BoardView

REDS = {
    "dragon-wheel": "#ff4d68",
    "ludo-dash": "#ff5d70",
    "royal-race": "#ff5c72",
    "ludo": "#e8323c",
}


@pytest.mark.parametrize("game", REDS)
def test_a_board_draws_and_takes_a_click(app, visit, game):
    address = f"{app.url}/?game={game}&seats=human,human&seed=1&toolbar=true"
    board = BoardView(visit(address, (640, 720))).settled()
    assert board.shows(REDS[game], board.locate("token-0-0", (0, 0.3, 0)), radius=16)
    board.root.locator(".dw-roll").click()
    expect(board.root.locator(".dw-position")).to_have_text("1 / 1")
