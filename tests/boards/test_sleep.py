"""A board that has left the page sleeps, and wakes whole."""

from functools import partial
from itertools import count
from types import SimpleNamespace

import pytest
import pythreejs as three

import dragonwidgets as dw
from dragonwidgets.hosts.notebook import greeting, sleep
from tests.kernel import click, find, find_all, heat_mesh, resting_poses, text


class Page:
    """Stands for IPython's shell and for the browser."""

    def __init__(self, kernel, monkeypatch):
        self._kernel, self._numbers = kernel, count()
        self.events = SimpleNamespace(register=lambda *_: None)
        monkeypatch.setattr(greeting, "shell", lambda: self)
        monkeypatch.setattr(sleep, "shell", lambda: self)
        monkeypatch.setattr(sleep, "monotonic", lambda: kernel.now)
        self.begin()

    def begin(self, cell=None, kind="execute_request"):
        header = {"msg_id": str(next(self._numbers)), "msg_type": kind}
        self.parent_header = {"header": header, "metadata": {"cellId": cell}}

    def show(self, board):
        board._view_count += 1
        for child in find_all(board, "dw-asleep"):
            child._view_count += 1
        self._kernel.wait(0)
        return board

    def remove(self, board):
        board._view_count -= 1
        self._kernel.wait(2)


@pytest.fixture
def page(kernel, monkeypatch):
    return Page(kernel, monkeypatch)


def is_asleep(board):
    return bool(find_all(board, "dw-asleep"))


@pytest.mark.parametrize(
    "make", [dw.DragonWheel, dw.LudoDash, dw.RoyalRace, partial(dw.Tabletop, "ur")]
)
def test_it_keeps_five_widgets_and_wakes_as_it_was(kernel, page, make):
    before = kernel.widgets
    board = page.show(make(toolbar=True, seed=1))
    click(board, "dw-roll")
    board.heatmap({2: 1}, "Mine")
    kernel.wait()
    awake = kernel.widgets, resting_poses(board), text(board), text(board, "dw-scale")
    colours = heat_mesh(board).geometry.attributes["color"].array
    page.remove(board)
    assert kernel.widgets - before == 5
    page.show(board)
    kernel.wait()
    assert (kernel.widgets, resting_poses(board), text(board), text(board, "dw-scale")) == awake
    assert (heat_mesh(board).geometry.attributes["color"].array == colours).all()
    page.remove(board)
    board.close()
    assert kernel.widgets == before


def test_its_bots_pause_while_its_traits_follow_code(kernel, page):
    board = page.show(dw.RoyalRace(seats=["hunter", "hunter"], seed=1))
    page.remove(board)
    steps = len(board.match.history)
    board.odds, board.hud = True, False
    kernel.wait(60)
    assert (len(board.match.history), is_asleep(board)) == (steps, True)
    board.match.play()
    kernel.wait(0)
    assert (board.winner, is_asleep(board)) == (board.match.state.winner, True)
    board.match.reset()
    page.show(board)
    kernel.wait(5)
    assert (bool(board.match.history), "dw-bare" in board._dom_classes) == (True, True)
    assert find(board, "dw-odds")


def test_the_users_renderer_meshes_and_camera_last_through_its_sleep(kernel, page):
    board = page.show(dw.LudoDash())
    renderer, own = board.renderer, len(board.renderer.scene.children)
    renderer.scene.add(first := three.Mesh(three.SphereGeometry()))
    renderer.camera.position = (0, 9, -16)
    widgets = kernel.widgets
    page.remove(board)
    assert kernel.widgets < widgets - 30
    renderer.scene.add(second := three.Group())
    page.show(board)
    assert find(board, "dw-window").renderer is board.renderer is renderer
    assert (renderer.scene.children[own:], renderer.camera.position) == (
        (first, second),
        (0, 9, -16),
    )
    assert all(part.comm for part in (renderer, renderer.camera, *renderer.scene.children))
    board.close()
    assert (renderer.comm, bool(first.comm)) == (None, True)


@pytest.mark.parametrize(
    "use",
    [
        lambda board: board.renderer,
        lambda board: board.heatmap(None),
        lambda board: board._repr_mimebundle_(),
        lambda board: setattr(board, "match", dw.Match("ludo-dash", seats=["human"] * 2)),
    ],
)
def test_using_it_wakes_it(kernel, page, use):
    page.remove(board := page.show(dw.LudoDash()))
    use(board)
    kernel.wait(0)
    assert not is_asleep(board)
    click(board, "dw-roll")
    assert board.match.history


def test_the_wheel_keeps_the_rules_of_its_other_mode(kernel, page):
    board = page.show(dw.DragonWheel("snakes", jumps={3: 20}))
    rules = board.match.rules
    find_all(board, "dw-mode")[0].click()
    page.remove(board)
    find_all(page.show(board), "dw-mode")[1].click()
    assert board.match.rules == rules


def test_which_unseen_boards_sleep(kernel, page):
    page.begin("a")
    run_again, held = dw.LudoDash(), page.begin("b") or dw.LudoDash()
    page.begin(kind="comm_msg")
    passed_over, moved = dw.LudoDash(), page.show(dw.LudoDash())
    page.begin("a")
    latest = page.show(dw.LudoDash())
    moved._view_count = 0
    kernel.wait(0.5)
    page.show(moved)
    kernel.wait(5)
    boards = run_again, passed_over, held, moved, latest
    assert list(map(is_asleep, boards)) == [True, True, False, False, False]
