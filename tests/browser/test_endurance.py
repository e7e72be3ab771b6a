from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"
COMMS = "[...jupyterapp.shell.currentWidget.sessionContext.session.kernel._comms.values()]"
LOSE_CONTEXT = """canvas => (canvas.getContext("webgl2") ?? canvas.getContext("webgl"))
    .getExtension("WEBGL_lose_context").loseContext()"""


def shows_ruby(board):
    return board.shows("#ff5c72", board.locate("token-0-0"), tolerance=30, radius=12)


def test_rerunning_a_cell_puts_its_earlier_boards_to_sleep_and_a_restart_starts_afresh(lab):
    keep = "import pythreejs as t\nkept = [board]\nboard.renderer.scene.add(t.Group(name='mine'))"
    notebook = lab("board = dw.RoyalRace(dice=[6])\nboard", keep, "kept[0]")
    board = BoardView(notebook.page)
    notebook.run(0)
    board.settled()
    one_board, buffers = int(notebook.python(WIDGETS)), notebook.page.evaluate("probe.buffers")
    comms = notebook.page.evaluate_handle(COMMS)
    for _ in range(3):
        notebook.run(0)
    board.settled()
    # Of the first board, only its box and its layout are left.
    until(lambda: comms.evaluate("all => all.filter(comm => comm.onMsg).length") == 2)
    assert notebook.page.evaluate("window[Symbol.for('dragonwidgets.bridges')].size") == 1
    until(lambda: int(notebook.python(WIDGETS)) == one_board + 3 * 5)
    until(lambda: notebook.page.evaluate("probe.buffers") == buffers)

    board.press("Roll dice", "You rolled 6. Tap a glowing token.")
    for cell in (1, 0):
        notebook.run(cell)
    until(lambda: "dw-asleep" in notebook.python("kept[0].children[0]._dom_classes"))
    notebook.run(2)
    woken = BoardView(notebook.page, 1).settled()
    expect(woken.status).to_have_text("You rolled 6. Tap a glowing token.")
    added = "holder => holder.screen.stage.added.map(part => part.name)"
    assert woken.canvas.evaluate(added) == ["mine"]
    assert shows_ruby(woken)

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
