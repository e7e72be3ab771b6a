"""A board beside other widgets, in JupyterLab and under Voilà's own template."""

import os
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

DASHBOARD = Path(__file__).parents[2] / "notebooks" / "dashboard.ipynb"
SIZES = """boards => boards.map(board => {
    const { width, height } = board.getBoundingClientRect();
    return [Math.round(width), Math.round(height)];
})"""


def drag(page, name, pixels):
    handle = page.locator(".widget-slider", has_text=name).locator(".noUi-handle")
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + pixels, box["y"] + 5, steps=3)
    page.mouse.up()


def test_the_dashboard_by_clicks_and_drags(host):
    page = host(nbformat.read(DASHBOARD, 4).cells[-1].source + "\n")
    board, plot = BoardView(page).settled(), page.locator(".widget-output img")
    first, room = plot.get_attribute("src"), board.root.evaluate_all(SIZES)
    drag(page, "Speed", 300)
    board.press("Roll")
    expect(board.status).to_contain_text("Your turn.")
    expect(plot).not_to_have_attribute("src", first)
    drag(page, "Heat after", 300)
    expect(board.root.locator(".dw-scale")).to_contain_text("After 12 rolls")
    drag(page, "Squares", 300)
    expect(board.root.locator(".dw-count").first).to_have_text("0/64")
    expect(board.root.locator(".dw-scale")).to_be_visible()
    board.settled().press("Roll")
    expect(board.root.locator(".dw-count").first).not_to_have_text("0/64")
    assert board.root.evaluate_all(SIZES) == room


BOTS = """
import ipywidgets as w, matplotlib.pyplot as plt
board = dw.RoyalRace(seats=["hunter", "human"], dice=[6, 1, 2, 3], speed=20, hud=False)
out = w.Output()

def note(change):
    with out:
        plt.figure(figsize=(1, 0.3)).gca().axis("off")
        plt.show()

board.observe(note, "state")
board.observe(lambda change: 1 / 0, "state")
board.match.subscribe(out.capture()(lambda step: step.move and print(step.move.end, end=";")))
w.HBox([board, out])
"""


def test_an_output_gets_every_move_of_a_bot_before_a_click_and_after_one(host):
    page = host(BOTS)
    board, out = BoardView(page).settled(), page.locator(".widget-output")
    expect(out.locator("img")).to_have_count(4)
    board.settled().canvas.click(position={"x": 9, "y": 9})
    expect(out.locator("img")).to_have_count(8)
    expect(out.locator("pre")).to_have_text(["0;", "1;", "4;"])
    expect(board.root.locator(".dw-fault")).to_contain_text("ZeroDivisionError")


@pytest.mark.parametrize("host", ["voila"], indirect=True)
def test_an_output_follows_moves_that_a_cell_plays(host):
    page = host(
        "import ipywidgets as w\nboard, out = dw.LudoDash(dice=[6], hud=False), w.Output()\n"
        "board.observe(out.capture()(lambda change: print(change.new.positions[0])), 'state')\n"
        "board.match.roll(), board.match.move()\nw.HBox([board, out])"
    )
    expect(page.locator(".widget-output")).to_contain_text("(0,)")


CONTAINERS = """
import ipywidgets as w
boards = [dw.DragonWheel(), dw.LudoDash(), dw.RoyalRace(), dw.Tabletop("ur")]
plot, title = w.HTML(), w.HTML("Hi")
kinds = {
    "row": lambda b: w.HBox([b, plot]),
    "box in a row": lambda b: w.HBox([w.Box([b]), plot]),
    "column in a row": lambda b: w.HBox([plot, w.VBox([title, b])]),
    "centred": lambda b: w.VBox([w.Box([b]), title], layout={"align_items": "center"}),
    "grid": lambda b: w.GridBox([b, plot], layout={"grid_template_columns": "1fr 1fr"}),
    "app": lambda b: w.AppLayout(center=b, right_sidebar=plot, header=title),
    "tab": lambda b: w.Tab([w.HBox([w.Box([b]), plot]), title]),
    "accordion": lambda b: w.Accordion([w.VBox([b, plot])], selected_index=0),
}
shelf, step, done = w.VBox(), w.Button(description="Next"), w.Label("ready")
big = "<div style='width: 900px; height: 900px'></div>"
steps = iter([(kind, value) for kind in kinds for value in ("", big)])

def go(_):
    kind, plot.value = next(steps)
    if not plot.value:
        shelf.children = [kinds[kind](board) for board in boards]
    done.value = kind + ", plotted" * bool(plot.value)

step.on_click(go)
done.add_class("done")
# The boards are far below the window, where they are laid out but never drawn.
w.VBox([step, done, w.Box(layout={"height": "1000px"}), shelf])
"""


def test_every_board_has_its_room_in_every_container_and_holds_still(host):
    page = host(CONTAINERS)
    done, boards = page.locator(".done"), page.locator(".dw-board")

    def sizes_after_a_step():
        said = done.text_content()
        page.evaluate("document.querySelector('.done').previousSibling.click()")
        expect(done).not_to_have_text(said)
        if "plotted" not in done.text_content():
            expect(page.locator(".dw-board[data-measured]")).to_have_count(0)
        expect(page.locator(".dw-board[role=group]")).to_have_count(4)
        boards.evaluate_all("all => all.forEach(board => { board.dataset.measured = 1 })")
        return boards.evaluate_all(SIZES)

    expect(done).to_have_text("ready")
    for _ in range(8):
        alone = sizes_after_a_step()
        assert all(width >= 400 and 600 <= height <= 780 for width, height in alone), alone
        assert sizes_after_a_step() == alone, done.text_content()


INTERACT = """
import ipywidgets as w
count = w.Label().add_class("count")
button = w.Button(description="Count")
button.on_click(lambda _: setattr(count, "value", f"{len(w.widgets.widget._instances)} widgets"))
display(button, count)

@w.interact(seed=(0, 100))
def play(seed=0):
    return dw.RoyalRace(seed=seed, tokens=1, names=[f"Seed {seed}", "B"], seats=["random", "human"])
"""


@pytest.mark.parametrize("host", ["lab"], indirect=True)
def test_changes_under_interact_leave_one_board_and_five_widgets_for_each_other(host):
    page = host(INTERACT)
    board = BoardView(page).settled()

    def count():
        page.get_by_role("button", name="Count").click()
        page.wait_for_timeout(300)
        return page.locator(".count").text_content()

    at_first = until(count)
    for seed in range(1, 1 + int(os.environ.get("INTERACT_CHANGES", "20"))):
        page.locator(".noUi-handle").press("ArrowRight")
        if seed % 10 == 0:  # those between are replaced before the page can draw them
            expect(page.locator(".dw-who b").first).to_have_text(f"Seed {seed}")
    # Changes that come while the kernel is busy are merged, so there may be fewer boards.
    until(lambda: int(count().split()[0]) <= int(at_first.split()[0]) + 5 * seed)
    board.settled().press("Roll dice")
    expect(board.status).to_contain_text("rolled")


@pytest.mark.parametrize("game", ["dragon-wheel", "ludo-dash", "royal-race", "ur"])
def test_in_a_tiny_window_the_board_keeps_its_room_and_the_page_scrolls(app, visit, game):
    board = BoardView(visit(f"{app.url}/?game={game}", (400, 300))).settled()
    assert board.root.locator(".dw-window").bounding_box()["height"] >= 180
    board.page.mouse.move(200, 150)
    board.page.mouse.wheel(0, 900)
    expect(board.root.locator(".dw-roll")).to_be_in_viewport(ratio=1)
