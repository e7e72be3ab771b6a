import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.views import BoardView

GAMES = {
    "wheel": "dw.DragonWheel(dice=[6] * 9, six_again=True, stop_at_win=True, {})",
    "dash": "dw.LudoDash(dice=[6] * 5, {})",
    "royal": "dw.RoyalRace(dice=[6] * 10 + [2], tokens=1, {})",
}
KEYS = {"wheel": ["Space"] * 18, "dash": ["Space"] * 5, "royal": ["Space", "1"] * 11}


def grave_findings(page, selector):
    found = Axe().run(page, context=selector).response["violations"]
    grave = [finding for finding in found if finding["impact"] in ("serious", "critical")]
    return [(finding["id"], [node["html"] for node in finding["nodes"]]) for finding in grave]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_by_keyboard_with_nothing_grave_for_axe(voila, game):
    page = voila(GAMES[game].format("speed=100, toolbar=True"), (500, 640))
    board = BoardView(page).settled()
    expect(board.status).to_have_attribute("role", "status")
    assert grave_findings(page, ".dw-board") == []
    while not board.root.locator(".dw-roll:focus").count():
        page.keyboard.press("Tab")
    expect(board.root.locator(".dw-roll")).to_have_css("outline-style", "solid")

    for key in KEYS[game]:
        serial = board.canvas.get_attribute("data-shown")
        page.keyboard.press(key)
        expect(board.canvas).not_to_have_attribute("data-shown", serial)
        if game == "dash":
            expect(board.status).to_have_text(re.compile("again|wins"))
        elif game == "royal":
            expect(board.status).to_have_text(re.compile("Tap" if key == "Space" else "Your|home"))
        board.settled()
    board.button("More").press("Enter")
    board.root.locator(".dw-log").press("Enter")
    expect(board.root.locator(".dw-moves li").first).to_contain_text("wins!")
    expect(board.button("Log")).to_have_attribute("aria-pressed", "true")
    assert grave_findings(page, ".dw-board") == []


def test_the_gallery_its_form_and_a_room_have_nothing_grave_for_axe(app, visit):
    page = visit(f"{app.url}/?game=royal-race&room=1&odds=1")
    BoardView(page).settled()
    assert grave_findings(page, ".dw-board") == []
    for query in ("", "?setup=dragon-wheel"):
        page.goto(f"{app.url}/{query}")
        assert grave_findings(page, "html") == []
