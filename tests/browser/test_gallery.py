from playwright.sync_api import expect

from tests.browser.views import BoardView


def test_the_gallery_shows_each_board_and_starts_one_in_a_click(app, visit):
    page = visit(app.url, (390, 844), touch=True)
    expect(page.locator(".play h2")).to_have_text(["Dragon Wheel", "Ludo Dash 3D", "Royal Race"])
    assert (
        page.locator(".play img").evaluate_all("all => all.map(i => i.naturalWidth)") == [800] * 3
    )
    page.get_by_text("Royal Race").first.tap()
    expect(BoardView(page).settled().status).to_have_text("Roll the dice to start")
    expect(page).to_have_title("Royal Race")


def test_an_unknown_game_leads_to_the_gallery_with_a_message(app, visit):
    page = visit(f"{app.url}/?game=<b>chess</b>")
    expect(page.get_by_role("alert")).to_contain_text("Unknown game '<b>chess</b>'")
    expect(page.locator(".play")).to_have_count(3)
