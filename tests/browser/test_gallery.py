import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import dragonwidgets as dw
from dragonwidgets.pages.links import pack_game
from dragonwidgets.rulebook.presets import find_game
from tests.browser.views import BoardView


def test_the_gallery_shows_each_board_and_starts_one_in_a_click(app, visit):
    page = visit(app.url, (390, 844), touch=True)
    expect(page.locator(".play h2")).to_have_text(
        [
            "Dragon Wheel",
            "Ludo Dash 3D",
            "Royal Race",
            "Snakes & Ladders",
            "Ludo",
            "The Royal Game of Ur",
            "Mensch ärgere dich nicht",
            "The Game of the Goose",
            "A board of your own",
        ]
    )
    assert (
        page.locator(".play img").evaluate_all("all => all.map(i => i.naturalWidth)") == [800] * 9
    )
    page.get_by_text("Royal Race").first.tap()
    expect(BoardView(page).settled().status).to_have_text("Roll the dice to start")
    expect(page).to_have_title("Royal Race")


def test_an_unknown_game_leads_to_the_gallery_with_a_message(app, visit):
    page = visit(f"{app.url}/?game=<b>chess</b>")
    expect(page.get_by_role("alert")).to_contain_text("Unknown game '<b>chess</b>'")
    expect(page.locator(".play")).to_have_count(9)


def test_a_table_of_ones_own_keeps_its_form_on_an_error_and_makes_a_link(app, visit):
    page = visit(f"{app.url}/?setup=royal-race")
    page.get_by_label("Name for Ruby").fill('"><b>Ana')
    page.get_by_label("Who plays Gold").select_option("Nobody")
    page.get_by_label("Landing on a rival").uncheck()
    page.get_by_label("Starts and stars").check()
    page.get_by_role("button", name="Play here").click()
    expect(page.get_by_role("alert")).to_have_text(
        "Tick “Landing on a rival sends it to its yard” too, or untick this."
    )
    page.get_by_label("Landing on a rival").check()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Invitation link").input_value()
    page.get_by_label("Name for Ruby").press("x")
    expect(page.locator(".invitation")).to_have_count(0)
    page.goto(link)
    board = BoardView(page).settled()
    expect(board.root.locator(".dw-who b")).to_have_text(['"><b>Ana', "Sapphire", "Emerald"])
    expect(board.root.locator(".dw-house-rules")).to_contain_text("starts and stars are safe")


def test_the_gallery_opens_a_record(app, visit, tmp_path):
    page = visit(app.url, (390, 844), touch=True)
    dw.Match("royal-race", names=["Ana", "Bo"]).save(tmp_path / "two.json")
    page.get_by_label("Open a record").set_input_files(tmp_path / "two.json")
    expect(BoardView(page).settled().root.locator(".dw-who b")).to_have_text(["Ana", "Bo"])


@pytest.mark.parametrize("query", ["match=nothing", "game=ludo-dash&tokens=%ff%00", "setup=x"])
def test_a_bad_address_gets_a_readable_page(app, visit, query):
    expect(visit(f"{app.url}/?{query}").get_by_role("alert")).to_contain_text(
        re.compile("no such match|must be a number|Unknown game")
    )


def test_a_browser_that_is_too_old_is_told_so(app, visit):
    page = visit(app.url, script="CSS.supports = () => false")
    expect(page.get_by_role("alert")).to_contain_text("too old")
    visit.expected += [""]  # Voilà goes on loading into a page that has been emptied
    page.goto(f"{app.url}/?game=royal-race")
    expect(page.get_by_role("alert")).to_contain_text("Safari 16.5")


def test_a_phone_plays_snakes_to_a_winner_and_finds_its_review_in_the_gallery(app, visit):
    page = visit(app.url, (375, 553), touch=True)
    link = page.get_by_role("link", name="Try your luck: Snakes & Ladders").get_attribute("href")
    page.goto(f"{app.url}{link}&jumps=1-99,2-99,3-99,4-99,5-99,6-99&speed=20")
    board = BoardView(page).settled()
    expect(page).to_have_title("Snakes & Ladders · Dragon Wheel")
    for name in ("More", "Odds", "More"):
        board.press(name, touch=True)
    for name in ("Roll Dragon Dice", "Move") * 2:
        board.press(name, touch=True)
    expect(board.status).to_have_text("Ruby wins!")
    expect(board.button("Review")).to_be_in_viewport(ratio=1)
    page.goto(app.url)
    expect(page.locator(".scores li")).to_have_text(["Other 1 won, 0 lost"])
    page.get_by_role("link", name="You beat the computer").tap()
    expect(page.locator(".dw-faces")).to_contain_text("These counts are normal.")
    expect(page.locator(".dw-odds")).to_be_attached()


@pytest.mark.parametrize(
    "game", ["goose", f"own&made={pack_game(find_game(dw.Game.track(9)))}"], ids=["preset", "made"]
)
def test_nothing_in_the_pages_own_strip_overlaps_at_any_width(app, visit, game):
    page = visit(f"{app.url}/?game={game}", (1000, 900))
    parts = BoardView(page).settled().root.locator(".dw-page-strip :is(a, button, input, select)")
    for width in (1000, 620, 390, 320):
        page.set_viewport_size({"width": width, "height": 900})
        assert parts.evaluate_all(
            "all => all.every(n => n.scrollWidth <= n.clientWidth || n.value)"
        )
        boxes = parts.evaluate_all("all => all.map(n => n.getBoundingClientRect().toJSON())")
        assert all(box["left"] >= 0 and box["right"] <= width for box in boxes)
        for one, other in combinations(boxes, 2):
            assert any(
                min(one[end], other[end]) <= max(one[start], other[start])
                for start, end in (("left", "right"), ("top", "bottom"))
            )
