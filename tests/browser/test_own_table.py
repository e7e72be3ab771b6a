from playwright.sync_api import expect

import dragonwidgets as dw
from tests.browser.test_layouts import faults
from tests.browser.views import BoardView

NAMES = ["<img src=x onerror=alert(1)>", "بدر الدين", "W" * 200, "Cy"]


def test_the_toolbar_by_real_clicks(voila, tmp_path):
    page = voila("dw.RoyalRace(dice=[6, 6], seed=1, toolbar=True, speed=20)")
    board = BoardView(page).settled()
    board.press("Roll dice", "You rolled 6. Tap a glowing token.")
    board.tap("token-0-1", touch=False)
    board.press("Log")
    expect(board.root.locator(".dw-moves")).to_have_text("1Ruby rolled 6: token 2, yard → 1.")
    with page.expect_download() as download:
        board.press("Download")
    assert dw.load(download.value.path()).state.positions[0] == (-1, 0, -1, -1)
    board.root.get_by_role("slider").press("ArrowLeft")
    expect(board.status).to_have_text("Replay, turn 0 of 1. Press Back to game.")
    expect(board.button("Undo")).to_be_disabled()
    board.root.get_by_role("slider").press("End")
    board.press("Undo", "You rolled 6. Tap a glowing token.")
    board.press("Marks")
    expect(board.root.locator(".dw-mark")).to_have_count(16)

    def upload(path):
        with page.expect_file_chooser() as chooser:
            board.press("Upload")
        chooser.value.set_files(path)

    (tmp_path / "film.json").write_bytes(bytes(20_000_000))
    upload(tmp_path / "film.json")
    expect(board.root.locator(".dw-warning")).to_contain_text("too large")
    dw.Match("royal-race", names=["Ana", "Bo"], tokens=2, dice=[6]).save(tmp_path / "two.json")
    upload(tmp_path / "two.json")
    expect(board.root.locator(".dw-mark")).to_have_count(4)
    board.settled().press("Roll dice", "You rolled 6. Tap a glowing token.")


def test_odd_names_stay_text_and_break_no_layout(voila):
    games = ["ludo-wheel", "ludo-dash", "royal-race"]
    match = f"dw.Match(game, seats=['human'] * 4, names={NAMES}, dice=[1])"
    cell = f"for game in {games}: display(dw.show({match}))"
    page = voila(cell, (360, 640))
    for index, name in enumerate(["dragon-wheel", "ludo-dash", "royal-race"]):
        board = BoardView(page, index).settled()
        board.root.locator(".dw-roll").click()
        expect(board.root).to_contain_text(NAMES[0])
        assert board.root.locator(".dw-name img, .dw-label img").count() == 0
        assert faults(board, name) == {}


def test_speed_and_marks_outlive_a_reload(app, visit):
    board = BoardView(visit(f"{app.url}/?game=ludo-dash&toolbar=1")).settled()
    board.page.wait_for_url("**match=*")
    board.press("Speed 1\u00d7")
    board.press("Marks")
    expect(board.root.locator(".dw-mark")).to_have_count(4)
    board.page.reload()
    expect(board.button("Speed 2\u00d7")).to_be_visible()
    expect(board.root.locator(".dw-mark")).to_have_count(4)
