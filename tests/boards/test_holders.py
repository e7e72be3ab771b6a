"""Which boards that have left the page the user's code can still reach."""

from collections import deque
from functools import partial
from types import SimpleNamespace

import ipywidgets
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.freeing.holders import not_held


def is_held(board, **variables):
    shell = SimpleNamespace(user_ns={"Out": {1: board}, **variables}, user_ns_hidden={"Out": 0})
    return not not_held([board], shell)


def in_a_callback(board):
    ipywidgets.Button().on_click(lambda _: board.match.roll())


@pytest.mark.parametrize(
    "hold",
    [
        lambda board: board,
        lambda board: {"mine": [deque([board])]},
        lambda board: SimpleNamespace(board=board),
        lambda board: ipywidgets.Tab([ipywidgets.VBox([board])]),
        lambda board: lambda: board,
        lambda board: partial(board.heatmap, None),
        in_a_callback,
    ],
)
def test_a_board_that_code_can_reach_is_held(kernel, hold):
    board = dw.RoyalRace(tokens=1)
    assert is_held(board, mine=hold(board))


@pytest.mark.parametrize(
    "keep",
    [
        lambda board: board.match,
        lambda board: ipywidgets.HBox([board, ipywidgets.Label()]) and None,
        lambda board: (
            ipywidgets.link((ipywidgets.FloatSlider(1), "value"), (board, "speed")).source
        ),
    ],
)
def test_its_match_a_forgotten_box_a_link_and_the_output_history_do_not_hold_it(kernel, keep):
    board = dw.RoyalRace(tokens=1)
    assert not is_held(board, mine=keep(board))
