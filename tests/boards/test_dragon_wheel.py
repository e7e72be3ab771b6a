import pytest

import dragonwidgets as dw
from tests.kernel import click, find, find_all, frame, text


def test_a_turn_reads_as_it_should(kernel):
    board = dw.DragonWheel(dice=[3, 6])
    assert (text(board, "dw-turn"), text(board, "dw-die")) == ("Ruby\u2019s turn", "⚀")
    assert find(board, "dw-move").disabled
    click(board, "dw-roll")
    assert (text(board), text(board, "dw-die")) == ("Ruby rolled 3. Move.", "⚂")
    assert not find(board, "dw-move").disabled
    assert [name for name, _ in frame(board)["sounds"]] == ["shake", "throw"]
    click(board, "dw-move")
    kernel.wait()
    assert (text(board), text(board, "dw-turn")) == (
        "Ruby needs a 6 to enter.",
        "Azure\u2019s turn",
    )
    click(board, "dw-roll", "dw-move")
    assert board.match.state.positions[:2] == ((-1,), (0,))


def test_a_doubled_or_early_click_changes_nothing(kernel):
    board = dw.DragonWheel("snakes", dice=[4, 5])
    click(board, "dw-move", "dw-roll", "dw-roll", "dw-move", "dw-move")
    state = board.match.state
    assert (state.positions[:2], state.turn, state.die) == (((3,), (-1,)), 1, None)


def test_a_pawn_hops_on_every_cell(kernel):
    board = dw.DragonWheel("snakes", dice=[4])
    click(board, "dw-roll", "dw-move")
    kernel.wait()
    assert len({leg["to"] for leg in frame(board)["poses"]["token-0-0"]["legs"]}) == 4


def test_pawns_on_one_cell_stand_apart(kernel):
    board = dw.DragonWheel(dice=[6] * 6)
    click(board, *["dw-roll", "dw-move"] * 6)
    kernel.wait()
    assert len({frame(board)["poses"][f"token-{player}-0"]["at"] for player in range(6)}) == 6


def test_reset_and_a_mode_switch_start_afresh(kernel):
    board = dw.DragonWheel(dice=[6, 5, 4])
    opening = text(board)
    for button in (find(board, "dw-reset"), find_all(board, "dw-mode")[1]):
        click(board, "dw-roll", "dw-move")
        button.click()
        assert (text(board), text(board, "dw-die")) == (opening, "⚀")
        assert (board.match.state.turn, board.match.state.positions) == (0, ((-1,),) * 6)
    assert board.match.rules.game == "snakes-and-ladders"
    assert frame(board)["poses"]["snakes-and-ladders"]["visible"]


def test_a_pawn_stands_on_a_snake_that_crosses_its_square(kernel):
    board = dw.DragonWheel("snakes", dice=[1, 5, 3], jumps={30: 5, 3: 23})
    click(board, *["dw-roll", "dw-move"] * 3)
    kernel.wait()
    tile, snake, ladder = (frame(board)["poses"][f"token-{n}-0"]["at"][1] for n in range(3))
    assert tile < ladder < snake


def test_each_surface_is_built_once(kernel):
    board = dw.DragonWheel()
    first = kernel.widgets
    find_all(board, "dw-mode")[1].click()
    count = kernel.widgets
    assert first < count <= 150
    for switch in range(50):
        find_all(board, "dw-mode")[switch % 2].click()
    assert kernel.widgets == count


def test_an_unknown_mode_is_refused(kernel):
    with pytest.raises(dw.OptionError, match="Did you mean 'snakes'"):
        dw.DragonWheel(mode="snake")
    assert kernel.widgets == 0
