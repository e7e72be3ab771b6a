from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
COMMS = "[...jupyterapp.shell.currentWidget.sessionContext.session.kernel._comms.values()]"
LOSE_CONTEXT = """canvas => (canvas.getContext("webgl2") ?? canvas.getContext("webgl"))
    .getExtension("WEBGL_lose_context").loseContext()"""


def shows_ruby(board):
    return board.shows("#ff5c72", board.locate("token-0-0"), tolerance=30, radius=12)


def test_rerunning_a_cell_frees_its_earlier_boards_and_a_restart_starts_afresh(lab):
    notebook = lab("board = dw.RoyalRace(dice=[6])\nboard", "kept = [board]", "dw.RoyalRace()")
    board = BoardView(notebook.page)
    notebook.run(0)
    board.settled()
    one_board, buffers = int(notebook.python(WIDGETS)), notebook.page.evaluate("probe.buffers")
    comms = notebook.page.evaluate_handle(COMMS)
    for _ in range(3):
        notebook.run(0)
    board.settled()
    until(lambda: comms.evaluate("all => all.filter(comm => !comm.onMsg).length") == one_board)
    assert notebook.page.evaluate("window[Symbol.for('dragonwidgets.bridges')].size") == 1
    until(lambda: int(notebook.python(WIDGETS)) == one_board)
    until(lambda: notebook.page.evaluate("probe.buffers") == buffers)

    for cell in (1, 0, 2, 2):
        notebook.run(cell)
    until(lambda: int(notebook.python(WIDGETS)) == 3 * one_board)
    assert "Renderer" in notebook.python("type(kept[0].renderer)")

    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.ready()
    notebook.run(0)
    board.settled().press("Roll dice", "You rolled 6. Tap a glowing token.")
    assert shows_ruby(board.settled())


def test_ten_boards_share_eight_contexts_and_a_lost_one_is_replaced(voila):
    page = voila("for _ in range(10): display(dw.RoyalRace(dice=[6], tokens=1))", (360, 560))
    boards = [BoardView(page, index) for index in range(10)]
    for board in boards:
        board.settled()
    first = boards[0]
    expect(first.canvas.locator("img")).to_have_count(1)
    first.settled().press("Roll dice", "You rolled 6. Tap a glowing token.")
    first.settled().canvas.locator("canvas").evaluate(LOSE_CONTEXT)
    first.root.press("1")
    expect(first.status).to_have_text("Your turn — roll the dice")
    assert shows_ruby(first.settled())


def test_a_slow_machine_draws_less_while_moving_and_is_sharp_at_rest(voila):
    # Every frame is held up, so that this machine is slow whatever it really is.
    stall = """{
        const { clear } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.clear = function (mask) {
            for (const end = performance.now() + 45; performance.now() < end; );
            clear.call(this, mask);
        };
    }"""
    page = voila("dw.LudoDash(dice=[1], speed=0.2)", (400, 500), moving=True, script=stall)
    board = BoardView(page).settled()
    expect(board.root).to_have_attribute("data-pace", "slow")
    board.press("Roll Dice")
    page.wait_for_function("document.querySelector('canvas').width < 300")
    expect(board.status).to_have_text("Red needs a 6 to leave home.")
    expect(board.settled().canvas.locator("canvas")).to_have_attribute("width", "400")
