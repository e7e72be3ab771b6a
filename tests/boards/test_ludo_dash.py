import dragonwidgets as dw
from dragonwidgets.scene.dice import showing
from tests.kernel import click, find, frame, text


def statuses(kernel, board, turns):
    seen = []
    for _ in range(turns):
        click(board, "dw-roll")
        kernel.wait()
        seen.append(text(board))
    return seen


def test_the_hud_waits_for_the_animation(kernel):
    board = dw.LudoDash(dice=[6, 5, 1])
    statuses(kernel, board, 1)
    click(board, "dw-roll", "dw-roll")
    assert (text(board), text(board, "dw-die")) == ("Red is rolling…", "?")
    assert frame(board)["poses"]["die"]["facing"] == showing(5)
    kernel.wait(0.8)
    assert (text(board), text(board, "dw-die")) == ("Red rolled 5.", "5")
    assert "Tile 1 / 24" in text(board, "dw-players")
    assert find(board, "dw-roll").disabled
    kernel.wait()
    assert "Tile 6 / 24" in text(board, "dw-players")
    assert text(board, "dw-badges") == "Green turnRound 1"


def test_entering_bumps_and_an_overshooting_six_passes(kernel):
    board = dw.LudoDash(dice=[6, 6, 6, 6, 2, 1, 1, 1, 6])
    assert statuses(kernel, board, 9)[-2:] == [
        "Blue needs a 6 to leave home.",
        "Red needs exactly 4 to finish.",
    ]
    assert text(board, "dw-badges") == "Green turnRound 2"
    board = dw.LudoDash(dice=[6, 5, 1, 1, 1, 1, 6])
    assert statuses(kernel, board, 7)[-1] == "Green bumped Red back home! Roll again."


def test_the_active_token_is_larger_and_livelier(kernel):
    poses = frame(dw.LudoDash())["poses"]
    for motion in ("size", "bob", "spin"):
        assert poses["token-0-0"][motion] > poses["token-1-0"][motion] > 0
