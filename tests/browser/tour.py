"""Visits every kind of page and board of a server, by no word of any language."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.views import BoardView

PHONE, PROJECTOR = (375, 553), (1280, 720)
BOARDS = ["dragon-wheel", "ludo-dash", "royal-race", "goose"]
NAMES = ["Zoë", "نور"]  # of what is typed, none is plain English
EXTRAS = "coach=1&odds=1&toolbar=1"


def _play(board, rolls):
    for _ in range(rolls):
        before = board.status.inner_text()
        board.settled().root.locator(":is(.dw-roll, .dw-move):enabled").first.click()
        expect(board.status).not_to_have_text(before)
    board.settled()


def forms(page, url):
    page.goto(f"{url}/?setup=dragon-wheel&game=dragon-wheel&jumps=true")
    yield "table"
    page.goto(f"{url}/make?{urlencode({'title': '雨', 'squares': 30, 'labels': '9: 雨'})}")
    page.locator("details").evaluate_all("all => all.map((each) => { each.open = true })")
    yield "maker"
    page.locator("[data-square='3']").click()
    yield "square"
    page.keyboard.press("Escape")
    page.locator("[name=jumps]").fill("3-9, 9-3")
    page.keyboard.press("Enter")
    page.locator("#mistake").wait_for()
    yield "mistake"
    page.goto(f"{url}/make?use=print&miss=9&again=7")
    yield "sheet"
    page.goto(f"{url}/?game=ludo&tokens=99")
    yield "gallery"


def boards(page, url):
    board = BoardView(page)
    for game in BOARDS:
        page.goto(f"{url}/?game={game}&seats=human,human&seed=3&speed=20")
        _play(board, 1)
        yield game
    board.root.locator(".dw-rules").click()
    yield "rules"
    page.goto(f"{url}/?game=ur&tokens=2&seats=hard,easy&seed=5&speed=1000&{EXTRAS}")
    expect(board.root.locator(".dw-result")).to_be_visible()
    board.settled()
    yield "result"
    board.root.locator(".dw-more").click()
    yield "extras"
    board.root.locator(".dw-more").click()
    board.root.locator(".dw-open-review").click()
    board.root.locator(".dw-mistake").first.wait_for()
    yield "review"
    page.goto(f"{url}/?game=royal-race&room=1")
    expect(board.settled().root.locator(".dw-lobby")).to_be_visible()
    yield "lobby"
    board.root.locator(".dw-done").click()
    expect(board.root.locator(".dw-lobby")).to_be_hidden()
    yield "room"


def a_class(page, url):
    page.goto(f"{url}/class")
    page.locator("[name=die]").select_option("loaded")
    yield "class-setup"
    page.locator("form.sheet > button").click()
    code, teacher = page.locator(".code").inner_text(), page.url
    page.goto(f"{url}/join?code={code}")
    yield "join"
    page.locator("[name=name]").fill(NAMES[0])
    page.keyboard.press("Enter")
    BoardView(page).settled()
    yield "pupil"
    table = page.url
    page.goto(teacher)
    yield "teacher"
    page.set_viewport_size(dict(zip(("width", "height"), PROJECTOR, strict=True)))
    yield "projector"
    page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
    page.goto("about:blank")
    page.context.clear_cookies()
    page.goto(table)
    page.locator("#dw-refusal").wait_for()
    yield "refusal"


def tour(page, url):
    """Yields each screen's name while the page shows it."""
    for part in (boards, forms, a_class):
        yield from part(page, url)
