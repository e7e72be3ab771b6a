import pytest
from playwright.sync_api import expect

from tests.browser.views import BoardView

TURN = "holder => holder.screen.turn"


@pytest.mark.parametrize(("size", "touch"), [((1000, 640), False), ((390, 844), True)])
def test_play_to_a_win(voila, size, touch):
    board = BoardView(voila("dw.LudoDash(dice=[6] * 5, speed=30)", size, touch=touch)).settled()
    expect(board.status).to_have_text("Roll to start. You need a 6 to leave home.")
    board.press("Roll Dice", "Red entered the track. Roll again.", touch)
    for tile in (7, 13, 19):
        board.press("Roll Dice", f"Red moved to tile {tile}. Roll again.", touch)
        expect(board.root.locator(".dw-players li").first).to_have_text(f"RedTile {tile} / 24")
    board.press("Roll Dice", "Red reached the goal and wins.", touch)
    expect(board.root.locator(".dw-turn")).to_have_text("Red wins")
    expect(board.root.locator(".dw-die")).to_have_text("🏆")
    expect(board.button("Roll Dice")).to_be_disabled()
    assert board.settled().shows("#ff5d70", board.locate(None, (0, 0.8, 0)))
    assert 0 < board.page.evaluate("probe.mostCalls") <= 60
    board.press("New Match", "Roll to start. You need a 6 to leave home.", touch)


def test_dragging_turns_the_board_but_not_from_the_hud_and_a_swipe_scrolls(voila):
    page = voila("dw.LudoDash()", (390, 844), touch=True)
    board = BoardView(page).settled()

    def drag(x, y, right):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + right, y, steps=3)
        page.mouse.up()

    def swipe(x, y, right, down):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6, "touchEnd"]):
            points = [{"x": x + right * step / 6, "y": y + down * step / 6}] * (kind != "touchEnd")
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    dock = board.status.bounding_box()
    drag(40, dock["y"] + 10, 200)
    drag(40, 30, 150)
    assert board.canvas.evaluate(TURN) == 0
    before = board.locate("token-0-0")
    drag(40, 380, 300)
    assert board.canvas.evaluate(TURN) == 0.45
    assert board.locate("token-0-0") != before

    finger = page.context.new_cdp_session(page)
    swipe(350, 380, -300, 0)
    page.wait_for_function(TURN + " === -0.45", arg=board.canvas.element_handle())
    page.evaluate("document.querySelector('.dw-board').style.marginBottom = '100vh'")
    board.picture()  # the compositor scrolls only what it has drawn
    swipe(200, 480, 0, -250)
    page.wait_for_function("scrollY > 0")
