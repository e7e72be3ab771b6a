"""The canvas and the bridge under Voilà."""

from playwright.sync_api import expect

from tests.browser.servers import Server, until
from tests.browser.views import BoardView


def test_idling_is_drawn_only_when_it_is_seen_and_wanted_and_sends_nothing(voila):
    page = voila("dw.DragonWheel()", (420, 420), moving=True)
    messages = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda m: messages.append(m)))
    page.on("websocket", lambda socket: socket.on("framesent", lambda m: messages.append(m)))
    page.reload()
    BoardView(page).settled()

    def drawn():
        return page.evaluate("probe.drawnDuring(80)")  # longer than a slow board's pause

    until(drawn)
    heard = len(messages)
    until(drawn)
    assert len(messages) == heard
    assert 0 < heard < 150  # all that loading took

    page.evaluate("document.querySelector('.dw-board').style.translate = '0 -200vh'")
    until(lambda: drawn() == 0)
    page.evaluate("document.querySelector('.dw-board').style.translate = ''")
    until(drawn)
    hide = """value => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(hide, True)
    assert drawn() == 0
    page.evaluate(hide, False)
    until(drawn)
    page.emulate_media(reduced_motion="reduce")
    until(lambda: drawn() == 0)


def test_a_shipped_notebook_is_served_as_it_is_and_tells_of_a_lost_server(visit, tmp_path, request):
    notebook = request.config.rootpath / "notebooks" / "dragon-wheel.ipynb"
    with Server(tmp_path, "voila", notebook, "--Voila.ip=127.0.0.1") as server:
        board = BoardView(visit(server.url)).settled()
        assert board.root.bounding_box() == {"x": 0, "y": 0, "width": 1000, "height": 700}
        visit.expected += ["WebSocket", "ERR_CONNECTION"]
    expect(board.root.locator(".dw-notice")).to_contain_text("connection to the game is lost")


def test_a_click_that_gets_no_answer_says_so_until_one_comes(voila):
    mute = """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) { if (!window.cut) send.call(this, data); };"""
    board = BoardView(voila("dw.LudoDash(dice=[6])", script=mute)).settled()
    notice = board.root.locator(".dw-notice")
    board.page.evaluate("window.cut = true")
    board.press("Roll Dice")
    expect(notice).to_contain_text("No answer yet")
    board.page.evaluate("window.cut = false")
    board.press("Roll Dice", then="Red entered the track. Roll again.")
    expect(notice).to_be_hidden()


def test_no_swipe_on_the_hud_is_left_to_the_browsers_history(voila):
    board = BoardView(voila("dw.LudoDash()", (375, 553), touch=True)).settled()
    for part in (".dw-dock", ".dw-status", ".dw-roll"):
        # A browser pans only in the ways that an element and all its ancestors allow.
        allowed = board.root.locator(part).evaluate(
            """node => {
                const found = [];
                for (; node; node = node.parentElement) {
                    const style = getComputedStyle(node);
                    found.push(style.touchAction);
                    if (style.overflowX !== "visible") return found;
                }
            }"""
        )
        assert "pan-y pinch-zoom" in allowed
