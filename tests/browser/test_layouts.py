from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.views import BoardView

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1280, 800)]
CHECK = Path(__file__).with_name("layout.js").read_text()
# How far the cells reach from the middle, and how tall a token on them is.
REACH = {"dragon-wheel": (7.15, 1.5), "ludo-dash": (3.5, 1.1), "royal-race": (6.95, 0)}


def faults(board, game, extra=()):
    reach, height = REACH[game]
    edges = (-reach, 0, reach)
    points = [[x, 0.1, z] for x in edges for z in edges]
    points += [[x * 0.9, height, -reach * 0.9] for x in edges]
    found = {}
    for width, tall in SIZES:
        board.page.set_viewport_size({"width": width, "height": tall})
        board.root.evaluate("board => board.scrollIntoView()")
        found[width, tall] = board.root.evaluate(CHECK, [*points, *extra])
    return {size: problems for size, problems in found.items() if problems}


@pytest.mark.parametrize("game", REACH)
def test_nothing_is_cut_off_hidden_or_too_small(app, visit, game):
    board = BoardView(visit(f"{app.url}/?game={game}", SIZES[0])).settled()
    assert faults(board, game) == {}
    if game == "dragon-wheel":
        board.press("Snakes & Ladders", then="Roll the dragon dice to begin.")
        expect(board.root.locator(".dw-mode.dw-on")).to_have_text("Snakes & Ladders")
        assert faults(board.settled(), game, extra=[[-7.2, 0, 9], [0, 0, 9]]) == {}
