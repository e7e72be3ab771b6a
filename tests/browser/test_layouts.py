from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.views import BoardView

SIZES = [(360, 640), (390, 844), (844, 390), (768, 1024), (1280, 800)]
# What a phone has left beside its browser's bars.
PHONE = [(375, 553), (844, 340)]
LAID_OUT = """async board => {
    board.scrollIntoView();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
CHECK = Path(__file__).with_name("layout.js").read_text()
# How far the cells reach from the middle, and how tall a token on them is.
CLASSES = {"dragon-wheel": "DragonWheel", "ludo-dash": "LudoDash", "royal-race": "RoyalRace"}
REACH = {"dragon-wheel": (7.15, 1.5), "ludo-dash": (3.5, 1.1), "royal-race": (6.95, 0)}


def faults(board, game, extra=(), sizes=SIZES):
    reach, height = REACH[game]
    edges = (-reach, 0, reach)
    points = [[x, 0.1, z] for x in edges for z in edges]
    points += [[x * 0.9, height, -reach * 0.9] for x in edges]
    found = {}
    for width, tall in sizes:
        board.page.set_viewport_size({"width": width, "height": tall})
        board.root.evaluate(LAID_OUT)
        found[width, tall] = board.root.evaluate(CHECK, [*points, *extra])
    return {size: problems for size, problems in found.items() if problems}


@pytest.mark.parametrize("game", REACH)
def test_nothing_is_cut_off_hidden_or_too_small(app, visit, game):
    board = BoardView(visit(f"{app.url}/?game={game}", SIZES[0])).settled()
    assert faults(board, game) == {}
    if game == "dragon-wheel":
        board.press("Snakes & Ladders", then="Roll the dragon dice to begin.")
        expect(board.root.locator(".dw-mode.dw-on")).to_have_text("Snakes & Ladders")
        assert faults(board.settled(), game, extra=[[-7.2, 0, 9], [0, 0, 9]]) == {}


EVERY_EXTRA = """
def chatty(state, moves):
    print("Thinking about", moves)
    return moves[0]

options = dict(seats=[chatty, "human"], dice=[6, 1, 1], finish="bounce", speed=100)
board = dw.{}(toolbar=True, odds=True, **options)
board.heatmap({{1: 1, 2: 2}}, "Some label")
board
"""


@pytest.mark.parametrize(
    ("game", "board_type"), [(name, CLASSES.get(name, "Tabletop")) for name in REACH]
)
def test_on_a_phone_the_board_keeps_its_room_beside_every_extra(voila, game, board_type):
    board = BoardView(voila(EVERY_EXTRA.format(board_type), PHONE[0], touch=True)).settled()
    expect(board.root.locator(".dw-bot-output")).to_contain_text("Thinking about")
    expect(board.root.locator(".dw-roll")).to_be_enabled()
    reach = REACH[game][0]

    def check(least=175):  # pixels, beside an open sheet that shows all its buttons
        for size in PHONE:
            assert faults(board, game, sizes=[size]) == {}
            left, right = (board.locate(None, (x, 0, 0))[0] for x in (-reach, reach))
            assert right - left > least

    check(200)
    board.press("More", touch=True)
    expect(board.root.locator(".dw-strip:visible")).to_have_count(5)
    check()
    board.press("Log", touch=True)
    expect(board.root.locator(".dw-moves")).to_be_in_viewport(ratio=0.8)
    check()
    board.root.get_by_role("slider").press("Home")
    expect(board.status).to_contain_text("Replay")
    check()


def test_on_a_phone_a_finished_race_shows_its_places_and_its_button(voila):
    cell = (
        "end = dw.Match('royal-race', stop_at_win=False).rules.position([[56] * 4] * 4, winner=2)\n"
        "dw.show(dw.Match.from_state(end), toolbar=True, odds=True)"
    )
    board = BoardView(voila(cell, PHONE[0], touch=True)).settled()
    for width, height in PHONE:
        board.page.set_viewport_size({"width": width, "height": height})
        expect(board.button("Play again")).to_be_in_viewport(ratio=1)
    expect(board.root.locator(".dw-places li").first).to_have_text("1st Emerald")


def test_extras_that_only_just_crowd_a_board_stay_folded(app, visit):
    page = visit(f"{app.url}/?game=ur&tokens=2&coach=1&odds=1&toolbar=1", (700, 600))
    expect(BoardView(page).settled().button("More")).to_be_visible()
    assert page.evaluate("probe.drawnDuring(20)") == 0


@pytest.mark.parametrize("game", REACH)
def test_on_a_phone_the_coachs_line_leaves_room_for_the_rest(app, visit, game):
    board = BoardView(visit(f"{app.url}/?game={game}&coach=1", PHONE[0])).settled()
    assert faults(board, game, sizes=PHONE) == {}
