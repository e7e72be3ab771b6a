"""The banner and a room's bar have their own place, on every board and screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_layouts import CHECK, LAID_OUT, PHONE
from tests.browser.views import BoardView

SCREENS = [*PHONE, (1280, 720)]
# Waits until new buttons take taps, and then tells whether the bar or the banner is over the stage.
OVERLAPS = """async board => {
    const bar = board.querySelector(".dw-room-bar") ?? board.querySelector(".dw-banner");
    await Promise.allSettled(bar.getAnimations({ subtree: true }).map((each) => each.finished));
    const stage = board.querySelector(".dw-stage").getBoundingClientRect();
    const { right, bottom } = board.querySelector(".dw-banner").getBoundingClientRect();
    return right > stage.left && bottom > stage.top;
}"""
# How a button takes the pointer just as it appears.
JUST_SHOWN = """button => {
    button.classList.add("dw-hidden");
    button.getBoundingClientRect();
    button.classList.remove("dw-hidden");
    return getComputedStyle(button).pointerEvents;
}"""


def check(board, screens=SCREENS):
    for width, height in screens:
        board.page.set_viewport_size({"width": width, "height": height})
        board.root.evaluate(LAID_OUT)
        found = board.root.evaluate(OVERLAPS), board.root.evaluate(CHECK, [])
        assert found == (False, []), (width, height)


@pytest.mark.parametrize("game", ["dragon-wheel", "ludo-dash", "royal-race", "goose"])
def test_a_rooms_banner_and_reactions_cover_nothing(app, visit, game):
    page = visit(f"{app.url}/?game={game}&room=1&seats=human,human,human,human", SCREENS[0])
    board = BoardView(page).settled()
    expect(board.button("Play")).to_be_in_viewport(ratio=1)
    board.press("Play")
    expect(board.root.locator(".dw-lobby")).to_be_hidden()
    expect(board.root.locator(".dw-banner")).to_contain_text("3 seats are empty.")
    check(board)
    if game == "goose":
        assert board.button("Add bots").evaluate(JUST_SHOWN) == "none"
        board.press("React")
        expect(board.button("Mute")).to_be_visible()
        check(board, PHONE)


def test_the_banner_of_one_device_covers_nothing(app, visit):
    address = f"{app.url}/?game=dragon-wheel&seed=7"
    board = BoardView(visit(address, SCREENS[0])).settled()
    board.press("Roll Dragon Dice", "Ruby rolled 2. Move.")
    board.page.goto(address)
    expect(board.settled().root.locator(".dw-banner")).to_contain_text("unfinished match")
    check(board)
