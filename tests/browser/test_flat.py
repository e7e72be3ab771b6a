"""Boards whose scene cannot draw, and hosts whose widget manager is not JupyterLab's own."""

import json
import re

from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import LATE_FRAMES, NO_WEBGL, BoardView

# Changes JupyterLab's manager as it is made: like Solara's it resolves no address, and like
# VS Code's it never says that it has restored.
OTHER_MANAGER = """Object.defineProperty(Object.prototype, "_restoredStatus", {
    set() {
        window.managerChanged = true;
        Object.defineProperties(this, {
            _restoredStatus: { get: () => false, set() {} },
            restored: { value: { connect() {}, disconnect() {} } },
            resolveUrl: { value: async () => { throw new TypeError("No urlResolver") } },
        });
    },
})"""
BREAK_DRAWING = """{
    const { clear } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.clear = function (mask) {
        if (window.broken) throw new Error("A broken scene");
        clear.call(this, mask);
    };
}"""
# Rolls, and passes where that takes a click, until there is a choice.
PLAY_ON = """() => {
    if (document.querySelector(".dw-choice")) return true;
    document.querySelector(":is(.dw-roll, .dw-move):enabled")?.click();
}"""


def expect_caption(page, words):
    expect(page.locator(".dw-flat-picture")).to_have_attribute("alt", re.compile(words))


def test_without_webgl_a_phone_chooses_a_token_by_a_button_on_each_board(app, visit):
    page = visit("about:blank", (375, 553), touch=True, script=NO_WEBGL)
    picture, choices = page.locator(".dw-flat-picture"), page.locator(".dw-choice")
    for game in ("dragon-wheel", "ludo-dash", "royal-race", "ur"):
        page.goto(f"{app.url}/?game={game}&seats=human,human&tokens=2&seed=6&speed=20")
        expect(page.locator(".dw-flat-why")).to_contain_text("no WebGL")
        expect_caption(page, "to roll")
        page.wait_for_function(PLAY_ON, polling=100)
        page.wait_for_function("document.querySelector('.dw-flat-picture').naturalWidth")
        assert picture.bounding_box()["height"] > 150
        assert min(choices.last.bounding_box()[side] for side in ("width", "height")) >= 44
        choices.last.tap()
        expect_caption(page, "to roll")
        expect(choices).to_have_count(0)


def test_a_notebook_without_webgl_takes_taps_and_keys(lab):
    notebook = lab(
        "b = dw.RoyalRace(seats=['human'] * 2, dice=[6] * 3, speed=20)\nb",
        script=f"{NO_WEBGL};{LATE_FRAMES}",
    )
    notebook.run(0)
    page, board = notebook.page, BoardView(notebook.page)
    board.press("Roll dice")
    expect(board.button("Token 1: yard → 1")).to_be_visible()
    flat = "b._running.view.stage.channel.flat"
    x, y, aspect = json.loads(notebook.python(f"[*{flat}['targets'][3]['at'], {flat}['aspect']]"))
    box = page.locator(".dw-flat-picture").bounding_box()
    width = box["height"] * aspect
    page.mouse.click(
        box["x"] + box["width"] / 2 + x * width, box["y"] + box["height"] / 2 + y * width
    )
    until(lambda: notebook.python("b.state.positions[0]") == "(-1, -1, -1, 0)")

    board.press("Roll dice")
    board.button("Token 4: 1 → 7").click()
    expect_caption(page, "to roll")
    expect(board.button("Roll dice")).to_be_enabled()  # the picture comes before the move has ended
    page.keyboard.press("Space")  # the focus has stayed in the board
    expect(board.button("Token 4: 7 → 13")).to_be_visible()
    page.keyboard.press("2")
    until(lambda: notebook.python("b.state.positions[0]") == "(-1, 0, -1, 6)")
    assert page.evaluate("probe.lateFrames")


def test_a_board_plays_where_pythreejs_is_missing(app, visit):
    page = visit("about:blank")
    visit.expected.append("")  # the manager complains of each of the scene's widgets
    page.route("**/jupyter-threejs/**", lambda asked: asked.fulfill(status=404))
    page.goto(f"{app.url}/?game=royal-race&seats=human,human")
    expect(page.locator(".dw-flat-why")).to_contain_text("pythreejs did not load")
    expect_caption(page, "Ruby. to roll")


def test_a_scene_that_throws_is_flat_until_it_draws_again(voila, visit):
    board = BoardView(voila("dw.RoyalRace(dice=[6])", (500, 640), script=BREAK_DRAWING)).settled()
    visit.expected.append("A broken scene")
    board.page.evaluate("window.broken = true")
    board.press("Roll dice")
    expect(board.root.locator(".dw-flat-why")).to_contain_text("could not be drawn")
    expect(board.canvas).to_be_hidden()
    expect_caption(board.page, "rolled 6")
    board.page.evaluate("window.broken = false")
    board.root.press("1")
    expect(board.root.locator(".dw-flat")).to_have_count(0)
    assert board.settled().shows("#ff5c72", board.locate("token-0-0"))


def test_another_hosts_manager_draws_the_textures_and_greets_the_kernel(lab):
    notebook = lab("dw.RoyalRace()", script=OTHER_MANAGER)
    notebook.run(0)
    board = BoardView(notebook.page).settled()
    assert notebook.page.evaluate("window.managerChanged")
    assert board.shows("#ff5c72", board.locate("token-0-0"))  # a counter is a textured card
    until(lambda: notebook.python("bool(dw.hosts.notebook.greeting._greeting)") == "True")
