"""What a user does to a board's scene, and a sheet of puzzles."""

from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.servers import until
from tests.browser.views import BoardView

MAGENTA = "#ff00ff"
BALL = """
import pythreejs as three
board = dw.LudoDash(dice=[6], hud=False, layout={"width": "400px"})
paint = three.MeshBasicMaterial(color="magenta")
board.renderer.scene.add(three.Mesh(three.SphereGeometry(0.3), paint, position=board.point(4)))
board
"""


def drag(board, right, down):
    box = board.canvas.bounding_box()
    x, y = box["x"] + 100, box["y"] + 200
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    board.page.mouse.move(x + right, y + down, steps=3)
    board.page.mouse.up()


def test_a_users_mesh_camera_and_controls_work_and_outlive_other_rules(lab):
    notebook = lab(
        BALL,
        "camera = board.renderer.camera\ncamera.position = (0, 12, -14)",
        "board.renderer.controls = [three.OrbitControls(controlling=camera)]",
        "board.match = dw.Match('ludo-dash', tokens=2, dice=[6])",
    )
    notebook.run(0)
    board, cell = BoardView(notebook.page), (1, 0.2, -3)

    def ball_after(change):
        before = board.settled().locate("board", cell)
        change()
        until(lambda: dist(board.settled().locate("board", cell), before) > 15)
        until(lambda: board.settled().shows(MAGENTA, board.locate("board", cell), radius=6))
        return board.locate("board", cell)

    turned = ball_after(lambda: drag(board, 90, 0))
    from_behind = ball_after(lambda: notebook.run(1))
    assert from_behind[1] > turned[1] + 100
    notebook.run(2)
    until(lambda: board.canvas.evaluate("holder => holder.screen.stage.steered"))
    ball_after(lambda: drag(board, 60, 0))
    until(lambda: notebook.python("abs(camera.position[0]) > 1") == "True")
    notebook.run(3)
    until(lambda: board.canvas.evaluate("holder => holder.screen?.actors.has('token-0-1')"))
    ball_after(lambda: drag(board, 60, 0))
    board.canvas.click(position={"x": 9, "y": 9})
    until(lambda: board.canvas.evaluate("holder => holder.screen.frame.picks.length") == 2)
    board.tap("token-0-1", touch=False)
    until(lambda: notebook.python("board.state.positions[0]") == "(-1, 0)")


SHEET = """
import ipywidgets
rules = dw.Match("royal-race", sides=[0, 2]).rules
states = [rules.position([[n, 22, 56, 56], [0, 56, 56, 56]], die=4) for n in range(10)]
ipywidgets.Box([dw.Puzzle(state) for state in states], layout={"flex_flow": "wrap"})
"""


@pytest.mark.parametrize("host", ["voila"], indirect=True)
def test_a_sheet_of_ten_puzzles(host):
    page = host(SHEET, (1000, 700))
    for index in range(10):
        puzzle = BoardView(page, index)
        puzzle.tap("token-0-0", touch=False) if index % 2 else puzzle.settled().root.press("2")
        verdict = "Token 1 loses" if index % 2 else "Yes! Token 2 is best"
        expect(puzzle.root.locator(".dw-question")).to_contain_text(verdict)
    first = BoardView(page)
    first.press("Try again")
    expect(first.root.locator(".dw-question")).to_contain_text("Ruby rolled 4.")
    first.tap("token-0-0", touch=False)
    expect(first.root.locator(".dw-answers li")).to_have_count(2)
    assert first.settled().shows("#ff5c72", first.locate("token-0-1"))
