import re

from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

RUBY = "#ff4d68"
LOOKS = """elements => elements.map(element => {
    const style = getComputedStyle(element);
    return ["color", "background", "font", "border", "margin"].map(name => style[name]);
})"""


def test_a_board_follows_other_cells_and_survives_a_reload(lab):
    notebook = lab("board = dw.DragonWheel(dice=[6, 3])\nboard", "board.match.roll()")
    notebook.run(0)
    board = BoardView(notebook.page).settled()
    notebook.run(1)
    expect(board.status).to_have_text("Ruby rolled 6. Move.")
    board.press("Move", then="Ruby entered the wheel.")

    notebook.command("docmanager:save")
    notebook.page.reload()
    assert board.settled().shows(RUBY, board.locate(None, (-6.54, 0.4, -6.54)), tolerance=50)
    board.press("Roll Dragon Dice", then="Azure rolled 3. Move.")

    width = board.canvas.locator("canvas").get_attribute("width")
    notebook.command("application:toggle-left-area")
    expect(board.canvas.locator("canvas")).not_to_have_attribute("width", width)

    notebook.command("kernelmenu:shutdown")
    expect(board.root.locator(".dw-notice")).to_contain_text("has stopped")


def test_a_board_shown_twice_works_in_both_places_until_closed(lab):
    make = "board = dw.DragonWheel(dice=[6], toolbar=True, stop_at_win=True)\nboard"
    notebook = lab(make, "board", "board.close()")
    first, second = BoardView(notebook.page, 0), BoardView(notebook.page, 1)
    notebook.run(0)
    first.settled().press("Roll Dragon Dice")
    expect(first.root.locator(".dw-strip:visible")).to_have_count(2)
    room = notebook.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert first.root.bounding_box()["height"] <= room["height"]
    notebook.run(1)
    second.settled().press("Move", then="Ruby entered the wheel.")
    for board in (second, first):
        assert board.settled().shows(RUBY, board.locate(None, (-6.54, 0.4, -6.54)), tolerance=50)
    notebook.run(2)
    expect(notebook.page.locator(".dw-board")).to_have_count(0)


def test_no_style_leaks_in_or_out(lab):
    notebook = lab("import ipywidgets\nipywidgets.Button(description='Mine')", "dw.DragonWheel()")
    notebook.run(0)
    outside = notebook.page.locator(".jupyter-button:not(.dw-button), body")
    expect(outside).to_have_count(2)
    stock = outside.evaluate_all(LOOKS)
    notebook.run(1)
    inside = BoardView(notebook.page).settled().root.locator(".dw-hud :is(button, p, h1, li)")
    light = inside.evaluate_all(LOOKS)
    assert outside.evaluate_all(LOOKS) == stock
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(notebook.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    until(lambda: inside.evaluate_all(LOOKS) == light)


def test_three_boards_share_a_notebook_and_keys_reach_only_the_focused_one(lab):
    notebook = lab(
        "dw.DragonWheel(dice=[2])",
        "dw.LudoDash(dice=[6], speed=20)",
        "royal = dw.RoyalRace(dice=[6, 1, 6, 1, 1, 1], speed=20)\nroyal",
    )
    wheel, dash, royal = (BoardView(notebook.page, index) for index in range(3))
    for cell, board in enumerate((wheel, dash, royal)):
        notebook.run(cell)
        board.settled()

    royal.root.locator("h1").click()
    for key, status in [
        ("Space", "You rolled 6. Tap a glowing token."),
        ("3", "Your turn — roll the dice"),
        ("Space", "You rolled 1. Tap a glowing token."),
    ]:
        notebook.page.keyboard.press(key)
        expect(royal.status).to_have_text(status)
        royal.settled()
    notebook.page.keyboard.press("3")
    until(lambda: notebook.python("royal.match.state.round") == "2")
    expect(royal.status).to_have_text("Your turn — roll the dice")
    assert (
        notebook.python("royal.match.state.positions[:2]") == "((-1, -1, 1, -1), (1, -1, -1, -1))"
    )
    expect(notebook.page.locator(".jp-CodeCell")).to_have_count(3)

    expect(dash.settled().status).to_contain_text("Roll to start.")
    dash.press("Roll Dice", then="Red entered the track. Roll again.")
    wheel.settled().press("Roll Dragon Dice", then="Ruby rolled 2. Move.")
    for board, colour in ((wheel, RUBY), (dash, "#ff5d70"), (royal, "#ff5c72")):
        assert board.settled().shows(colour, board.locate("token-0-0", (0, 0.3, 0)), radius=16)


def test_after_a_click_on_a_board_ctrl_s_saves_the_notebook(lab, lab_server):
    notebook = lab("dw.RoyalRace(dice=[6])")
    notebook.run(0)
    BoardView(notebook.page).settled().press("Roll dice", "You rolled 6. Tap a glowing token.")
    saved = lab_server.folder / notebook.page.evaluate(
        "jupyterapp.shell.currentWidget.context.path"
    )
    assert "RoyalRace showing" not in saved.read_text()
    notebook.page.keyboard.press("Control+s")
    until(lambda: "RoyalRace showing" in saved.read_text())


def test_a_bot_that_never_answers_is_stopped_mended_and_tried_again(lab):
    notebook = lab(
        "def mine(state, moves):\n    print('Hmm')\n    while True: pass",
        "dw.LudoDash(seats=[mine, 'human'], dice=[6, 1], speed=50)",
        "def mine(state, moves):\n    return moves[0]",
    )
    notebook.run(0)
    notebook.run(1)
    board = BoardView(notebook.page).settled()
    expect(board.root.locator(".dw-warning")).to_contain_text("is still thinking")
    assert notebook.python("6 * 7") == "42"
    board.press("Stop it")
    expect(board.root.locator(".dw-bot-output")).to_contain_text(re.compile(r"Hmm[^$]*line 4"))
    notebook.run(2)
    board.press("Try again")
    expect(board.root.locator(".dw-players li").first).to_contain_text("Tile 2 / 24")
