from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.views import BoardView

# Ruby has three tokens in the finishing area, and the fourth two sixes away from it.
NEARLY_WON = """
match = dw.Match("royal-race", dice=[6] * 38 + [6, 6, 2, 1, 1, 1] + [2, 1, 1, 1] * 3)
for token in [0] * 10 + [1] * 10 + [2] * 10 + [3] * 8:
    match.roll()
    match.move(token)
dw.show(match, speed=30)
"""
YOUR_TURN = "Your turn — roll the dice"


def play(board, die, token, touch, beside=(0, 0)):
    expect(board.button("Roll dice")).to_be_enabled()
    board.press("Roll dice", f"You rolled {die}. Tap a glowing token.", touch)
    board.tap(f"token-0-{token}", touch, beside)
    expect(board.status).not_to_contain_text("Tap a glowing token")


@pytest.mark.parametrize(("size", "touch"), [((1000, 700), False), ((390, 844), True)])
def test_play_to_a_win(voila, size, touch):
    board = BoardView(voila(NEARLY_WON, size, touch=touch)).settled()
    expect(board.root.locator(".dw-to-go")).to_have_text(["2 to go"] * 3)
    play(board, 6, 3, touch, beside=(0, 20))
    play(board, 6, 3, touch)
    for token in range(4):
        play(board, 2, token, touch)
        expect(board.root.locator(".dw-count").first).to_have_text(f"{token + 1}/4")
    expect(board.root.locator(".dw-result")).to_have_text(
        "You win!Ruby brought all four tokens home."
    )
    expect(board.button("Roll dice")).to_be_disabled()
    board.press("Play again", "Roll the dice to start", touch)
    expect(board.root.locator(".dw-overlay")).to_be_hidden()


def test_exact_colours_stacks_and_no_idle_drawing(voila):
    page = voila("dw.RoyalRace(dice=[6] * 5, speed=30)", (390, 844), touch=True, moving=True)
    board = BoardView(page).settled()
    expect(board.root.locator(".dw-players li")).to_have_text(
        ["You Ruby 0/4◀\ufe0e", "CPU Sapphire 0/4", "CPU Emerald 0/4", "CPU Gold 0/4"]
    )
    assert board.shows("#f2ead7", board.locate(None, (-4, 0, 0)), tolerance=1, radius=4)
    assert board.shows("#f9b9b7", board.locate(None, (-6.5, 0, -2)), tolerance=1, radius=4)
    assert page.evaluate("probe.drawnDuring(10)") == 0

    start = board.locate(None, (-5.5, 0, -0.5))
    play(board, 6, 0, True)
    play(board, 6, 1, True)
    for _ in range(2):
        board.press("Roll dice", "You rolled 6. Tap a glowing token.", True)
        assert board.settled().shows("#ffffff", board.locate("token-0-2"), tolerance=3, radius=22)
        page.touchscreen.tap(*start)
        expect(board.status).to_have_text(YOUR_TURN)
    assert board.settled().shows("#fffdf8", start, tolerance=3, radius=7)
    for token in ("token-0-0", "token-0-1"):
        assert dist(board.locate(token), start) > 100
    assert board.shows("#ff5c72", board.locate(None, (-0.5, 0, -1.5)), tolerance=30)
    assert 0 < page.evaluate("probe.mostCalls") <= 60
