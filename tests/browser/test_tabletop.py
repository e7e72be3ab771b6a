from playwright.sync_api import expect

from tests.browser.test_access import grave_findings
from tests.browser.test_layouts import CHECK, LAID_OUT, PHONE
from tests.browser.views import BoardView


def test_ur_on_a_phone_by_taps_and_keys_with_its_rules_and_extras(app, visit):
    query = "game=ur&seats=human,human&seed=1&speed=20&toolbar=1&odds=1"
    board = BoardView(visit(f"{app.url}/?{query}", PHONE[0], touch=True)).settled()
    board.press("Rules", touch=True)
    expect(board.root.get_by_role("dialog", name="How to play")).to_contain_text("rosette")
    assert grave_findings(board.page, ".dw-board") == []
    board.press("Got it", touch=True)
    board.press("Roll", "Light rolled 1. Tap a token, or where it lands.", touch=True)
    assert board.settled().shows("#3dffb0", board.locate("landing-0"), radius=22)
    board.tap("landing-0", touch=True)
    expect(board.status).to_have_text("Light entered. Dark to roll.")
    board.settled().root.press("Space")
    expect(board.status).to_contain_text("Dark rolled 3. Tap")
    board.settled().root.press("7")
    expect(board.status).to_have_text("Dark entered. Light to roll.")
    corners = [[x, 0.2, z] for x in (-4, 4) for z in (-2.5, 2.5)]
    for _ in ("closed", "open"):
        for width, height in PHONE:
            board.page.set_viewport_size({"width": width, "height": height})
            board.root.evaluate(LAID_OUT)
            assert board.root.evaluate(CHECK, corners) == []
        board.press("More", touch=True)
    assert 0 < board.page.evaluate("probe.mostCalls") <= 60


def test_a_board_is_made_by_taps_on_a_phone_and_then_played(app, visit):
    page = visit(app.url, (390, 700), touch=True)
    page.get_by_text("Make a board").tap()
    length, jumps = page.locator(".length b"), page.get_by_label("Ladders and snakes")
    before = length.text_content()
    for square in (2, 30):
        page.locator(f"[data-square='{square}']").tap()
    expect(length).not_to_have_text(before)
    page.locator("[data-square='3']").tap()
    expect(page.locator("#result")).to_have_attribute("data-jumps", "2-30, 15-28, 20-6, 33-19")
    for square in (6, 20):
        page.locator(f"[data-square='{square}']").tap()
    expect(page.get_by_role("alert")).to_contain_text("cycle")
    expect(jumps).to_have_value("2-30, 15-28, 20-6, 33-19")
    assert grave_findings(page, "html") == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_role("link", name="Play", exact=True).tap()
    expect(BoardView(page).settled().status).to_have_text("Red to roll.")
