from playwright.sync_api import expect

from tests.browser.views import LATE_FRAMES, BoardView

LAST_CHOICE = """
rules = dw.Match("ur", tokens=2).rules
start = rules.position([[4, 12], [6, 14]], die=2)
match = dw.Match.from_state(start, seats=["human"] * 2, dice=[4, 0, 4])
board = dw.show(match, coach=True, speed=20)
board
"""


def test_a_hint_a_review_and_a_try_by_keyboard_in_jupyterlab(lab):
    notebook = lab(LAST_CHOICE, script=LATE_FRAMES)
    notebook.run(0)
    board, keys = BoardView(notebook.page).settled(), notebook.page.keyboard
    expect(board.button("Hint")).to_be_enabled()
    board.root.focus()
    keys.press("h")
    expect(board.root.locator(".dw-pointer.dw-best").last).to_contain_text("★ ")
    keys.press("2")
    expect(board.status).to_contain_text("Dark to roll")
    notebook.python("[(match.roll(), match.move()) for _ in range(3)]")
    board.button("Review").press("Enter")
    dialog = board.root.get_by_role("dialog", name="Review")
    expect(dialog).to_be_focused()
    keys.press("Tab")
    expect(board.button("Close")).to_be_focused()
    keys.press("Tab")
    expect(board.root.locator(".dw-mistake:focus")).to_contain_text(", Light: ")
    keys.press("Enter")
    expect(board.root.locator(".dw-pointer.dw-played").last).to_contain_text("✗ ")
    board.button("Try from here").press("Enter")
    expect(board.status).to_contain_text("Light rolled 2")
    keys.press("1")
    expect(board.status).to_contain_text("Light captured Dark")
    assert notebook.python("len(board.match.history), board.match.state.winner") == "(7, 1)"
    board.button("Review").press("Enter")
    expect(dialog).to_be_focused()
    keys.press("Escape")
    expect(dialog).to_be_hidden()
