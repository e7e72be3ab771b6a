"""Every page and board in a made-up language, which shows what is untranslated or too tight."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.servers import Server
from tests.browser.test_layouts import CHECK
from tests.browser.tour import BOARDS, PHONE, tour
from tests.browser.views import BoardView
from tests.words.made_up import LONGER, english_in, write_catalogues

WORDS = Path(__file__).with_name("words.js").read_text()
# An option's key, a command's, and the end of an address.
KEPT = ["tokens", "host", "join"]
# Voilà hangs up as a page is left, and a widget that is still starting then throws this.
LEFT_EARLY = "^Cannot send$"


def test_no_screen_has_english_or_too_little_room(visit, tmp_path, monkeypatch):
    write_catalogues(tmp_path)
    monkeypatch.setenv("DRAGONWIDGETS_WORDS", str(tmp_path))
    page = visit("about:blank", PHONE, locale=LONGER, script="window.print = () => {}")
    visit.expected.append(LEFT_EARLY)
    faults = {}
    with Server(tmp_path, "dragonwidgets", "--data", tmp_path) as server:
        for screen in tour(page, server.url):
            assert page.locator("html").get_attribute("lang") == LONGER
            found = page.evaluate(WORDS)
            faults[screen] = english_in(found["words"], KEPT) + found["cramped"]
            if screen in (*BOARDS, "room", "pupil"):
                faults[screen] += BoardView(page).root.evaluate(CHECK, [])
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_a_link_and_the_chooser_set_a_language_which_is_remembered(app, visit):
    page = visit(app.url, locale="de-AT")
    visit.expected.append(LEFT_EARLY)
    root = page.locator("html")
    expect(root).to_have_attribute("lang", "de")
    page.goto(f"{app.url}/make?lang=ar")
    expect(root).to_have_attribute("dir", "rtl")
    assert "lang=" not in page.url + page.locator(".dw-link").input_value()
    page.goto(f"{app.url}/?game=ludo-dash&seed=1")
    board = BoardView(page).settled()
    expect(board.root).to_have_attribute("lang", "ar")
    page.wait_for_url("**match=*")
    address = page.url
    page.locator(".dw-language").select_option("en")
    expect(board.button("Roll Dice")).to_be_visible()
    assert page.url == address
    page.goto(f"{app.url}/?lang=tlh")
    expect(root).to_have_attribute("lang", "en")
