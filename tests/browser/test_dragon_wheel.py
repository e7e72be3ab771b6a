from playwright.sync_api import expect

from tests.browser.views import BoardView

RUBY, AZURE = "#ff4d68", "#31a8ff"


def test_both_modes_by_real_clicks(voila):
    board = BoardView(voila("dw.DragonWheel(dice=[6, 2, 4])", (1280, 800))).settled()
    expect(board.root.locator(".dw-legend li")).to_have_text(
        ["Ruby", "Azure", "Jade", "Gold", "Violet", "Ember"]
    )
    expect(board.button("Move")).to_be_disabled()
    entry = board.locate(None, (-6.54, 0.4, -6.54))
    assert not board.shows(RUBY, entry, tolerance=50)

    board.press("Roll Dragon Dice", then="Ruby rolled 6. Move.")
    expect(board.root.locator(".dw-die")).to_have_text("⚅")
    board.page.wait_for_function("probe.sounds > 0")
    board.press("Move", then="Ruby entered the wheel.")
    assert board.settled().shows(RUBY, entry, tolerance=50)
    expect(board.root.locator(".dw-turn p")).to_have_css("background-color", "rgb(49, 168, 255)")
    board.press("Roll Dragon Dice")
    board.press("Move", then="Azure needs a 6 to enter.")

    board.press("Snakes & Ladders", then="Roll the dragon dice to begin.")
    board.press("Roll Dragon Dice")
    board.press("Move", then="Ruby moved to square 4.")
    assert board.settled().shows(RUBY, board.locate("token-0-0", (0, 0.5, 0)))
    assert board.shows(AZURE, board.locate("token-1-0", (0, 0.5, 0)))
    assert 0 < board.page.evaluate("probe.mostCalls") <= 60


def test_the_narrow_layout_is_sharp_and_has_no_legend(app, visit):
    page = visit(f"{app.url}/?game=dragon-wheel", (390, 844), touch=True, device_scale_factor=2)
    board = BoardView(page).settled()
    expect(page).to_have_title("Ludo Wheel · Dragon Wheel")
    expect(board.root.locator(".dw-legend")).to_be_hidden()
    assert board.canvas.locator("canvas").evaluate("c => [c.width, c.height]") == [
        780,
        2 * board.canvas.bounding_box()["height"],
    ]
    board.button("Roll Dragon Dice").tap()
    expect(board.status).to_contain_text("Ruby rolled")
