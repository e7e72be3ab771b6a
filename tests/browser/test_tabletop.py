import re
from itertools import combinations, product
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_access import grave_findings
from tests.browser.test_layouts import CHECK, LAID_OUT, PHONE
from tests.browser.views import BoardView


def test_ur_on_a_phone_by_taps_and_keys_with_its_rules_and_extras(app, visit):
    query = "game=ur&seats=human,human&seed=1&speed=20&toolbar=1&odds=1"
    board = BoardView(visit(f"{app.url}/?{query}", PHONE[0], touch=True)).settled()
    board.press("Rules", touch=True)
    expect(board.root.get_by_role("dialog", name="How to play")).to_contain_text("rosette")
    route = board.root.get_by_role("img", name="The route").locator("svg:visible").bounding_box()
    assert route["height"] > route["width"]  # as the board stands
    assert grave_findings(board.page, ".dw-board") == []
    board.press("Got it", touch=True)
    board.press("Roll", "Light rolled 1. Tap a token, or where it lands.", touch=True)
    assert board.settled().shows("#3dffb0", board.locate("landing-0"), radius=22)
    board.tap("landing-0", touch=True)
    expect(board.status).to_have_text("Light entered. Dark to roll.")
    board.settled().root.dispatch_event("keydown", {"key": "Process", "code": "Space"})  # an IME
    expect(board.status).to_contain_text("Dark rolled 3. Tap")
    board.settled().root.dispatch_event("keydown", {"key": "è", "code": "Digit7"})  # AZERTY
    expect(board.status).to_have_text("Dark entered. Light to roll.")
    first, last = (board.locate(None, (x, 0, 0)) for x in (-4, 4))
    assert first[1] - last[1] > 250  # it stands upright
    corners = [[x, 0.2, z] for x in (-4, 4) for z in (-2.5, 2.5)]
    for _ in ("closed", "open"):
        for width, height in PHONE:
            board.page.set_viewport_size({"width": width, "height": height})
            board.root.evaluate(LAID_OUT)
            assert board.root.evaluate(CHECK, corners) == []
        board.press("More", touch=True)
    assert 0 < board.page.evaluate("probe.mostCalls") <= 60


def test_the_dice_beside_an_upright_board_keep_clear_of_a_tall_phones_edge(app, visit):
    board = BoardView(visit(f"{app.url}/?game=ur&seats=human,human", (390, 844))).settled()
    tips = [(0, 0.72, 0), (0.68, -0.24, 0), (-0.34, -0.24, 0.59), (-0.34, -0.24, -0.59)]
    assert max(board.locate(f"die-{n}", tip)[0] for n in range(4) for tip in tips) < 390 - 8


def test_tags_cover_no_token_nor_each_other_and_a_tap_on_one_plays_its_move(voila):
    rows = [[8, 8, 10, -1], [47, -1, -1, 3], [20, 36, 56, -1], [-1, 22, 22, 5]]
    state = f"dw.games['ludo'].rules.position({rows}, die=6)"
    match = f"dw.Match.from_state({state}, seats=['human'] * 4)"
    board = BoardView(voila(f"dw.show({match}, coach=True)", (375, 553), touch=True)).settled()
    board.press("Hint", touch=True)
    expect(board.root.locator(".dw-pointer:not(.dw-landing)")).to_have_count(3)
    for size in ({"width": 844, "height": 340}, {"width": 375, "height": 553}):
        board.page.set_viewport_size(size)
        board.root.evaluate(LAID_OUT)
        boxes = [tag.bounding_box() for tag in board.settled().root.locator(".dw-tag").all()]
        spots = [board.locate(f"token-{seat}-{token}") for seat in range(4) for token in range(4)]
        tokens = [{"x": x - 5, "y": y - 5, "width": 10, "height": 10} for x, y in spots]
        assert len(boxes) == 6
        assert not any(
            overlap(*pair) for pair in (*combinations(boxes, 2), *product(boxes, tokens))
        )
    box = board.root.locator(".dw-best:not(.dw-landing)").bounding_box()
    board.page.touchscreen.tap(box["x"] + 4, box["y"] + box["height"] / 2)
    expect(board.status).to_have_text("Red captured Green. Roll again.")


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_a_board_is_made_by_taps_on_a_phone_and_then_printed_and_played(app, visit):
    task = "好きな動物の名前を三つ、大きな声で言ってみましょう"
    printing = "window.print = () => { document.body.dataset.printed = true }"
    page = visit(f"{app.url}/make", (375, 553), touch=True, script=printing)

    def press(name):
        page.get_by_role("button", name=name, exact=True).tap()

    def square(number):
        page.locator(f"[data-square='{number}']").tap()

    page.get_by_label("Squares", exact=True).fill("٢٤")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("the jump 15-28, the jump 33-19")
    square(2)
    press("Ladder")
    square(11)
    square(4)
    press("Miss a turn")
    page.get_by_label("Label: a word").fill(task)
    assert grave_findings(page, "html") == []
    press("Done")
    expect(page.get_by_label("Ladders and snakes")).to_have_value("2-11, 3-16, 20-6")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.route("**/make?*", lambda asked: page.wait_for_timeout(300) or asked.continue_())
    page.get_by_label("Name", exact=True).fill("雨の日")  # and the tap comes before the answer
    press("Sheet to print")
    on_lines = "[\u2068\u2069]*".join(task)
    expect(page.locator("[data-printed] svg")).to_contain_text(re.compile(f"雨の日.*{on_lines}"))
    page.get_by_text("Back to the board").tap()
    page.get_by_label("Name of player 1").fill("ゆき")
    press("Play")
    board = BoardView(page).settled()
    expect(board.status).to_have_text("ゆき to roll.")
    page.touchscreen.tap(*board.locate(None, (0.5, 0, 1)))
    expect(board.root.locator(".dw-bubble")).to_contain_text(re.compile(f"{task}.*Miss a turn"))

    sample = (Path(__file__).parents[1] / "data" / "made-board-entry-v1.json").read_text()
    page.evaluate("entry => localStorage.setItem('dragonwidgets / board old', entry)", sample)
    page.goto(app.url)
    assert sorted(page.locator(".made b").all_inner_texts()) == ["Pond", "雨の日"]
    page.locator(".made li", has_text="雨の日").get_by_text("Edit").tap()
    expect(page.get_by_label("Name of player 1")).to_have_value("ゆき")

    # The second of these begins as the first did, and must not write over it.
    for titles in (["Twin"], ["Twin", "Other"]):
        page.goto(f"{app.url}/make")
        for title in titles:
            page.get_by_label("Name", exact=True).fill(title)
            page.keyboard.press("Enter")
            expect(page.locator(".picture svg > title")).to_have_text(title)
    page.goto(app.url)
    assert sorted(page.locator(".made b").all_inner_texts()) == ["Other", "Pond", "Twin", "雨の日"]
