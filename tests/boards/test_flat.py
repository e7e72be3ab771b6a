"""The flat picture, for a browser that cannot draw the scene."""

from xml.etree import ElementTree

import pytest

import dragonwidgets as dw
from tests.kernel import click, find, send

GAMES = ["ludo-wheel", "ludo-dash", "royal-race", "ur"]


def flat(board):
    return find(board, "dw-window").channel.flat


def go_flat(match, **options):
    board = dw.show(match, **options)
    send(board, action="go-flat")
    return board


@pytest.mark.parametrize("game", GAMES)
def test_a_flat_board_is_played_to_the_end_by_its_buttons(kernel, game):
    board = go_flat(match := dw.Match(game, seats=["human"] * 2, tokens=2, seed=3))
    chosen = 0
    while match.state.winner is None:
        before = len(match.history)
        kernel.messages.clear()
        if choices := flat(board)["choices"]:
            starts = [match.state.positions[match.state.turn][c["token"]] for c in choices]
            assert sorted(starts) == sorted({move.start for move in match.legal_moves()})
            send(board, action="pick", token=choices[-1]["token"])
            chosen += 1
        else:
            send(board, action="advance")
        kernel.wait()
        assert len(match.history) > before
        assert len(kernel.messages) <= 25
    assert chosen
    assert flat(board) == flat(go_flat(match))


def test_a_picture_is_sent_only_when_it_is_asked_for_and_only_once(kernel):
    board = dw.RoyalRace(dice=[6])
    click(board, "dw-roll")
    kernel.wait()
    assert flat(board) == {}
    kernel.messages.clear()
    for _ in range(3):
        send(board, {"action": "go-flat", "svg": "<svg/>"})
    assert [list(data["state"]) for _, data in kernel.messages] == [["flat"]]
    assert [choice["text"] for choice in flat(board)["choices"]] == ["yard → 1"]


def test_a_name_stays_text(kernel):
    board = go_flat(dw.Match("ludo-dash", seats=[dw.Seat("<b>&", "human"), "human"]))
    assert "<b>&" in "".join(ElementTree.fromstring(flat(board)["svg"]).itertext())


def test_the_picture_has_the_heat_map_and_the_marks(kernel):
    board = go_flat(dw.Match("royal-race"))
    plain = flat(board)
    board.heatmap({3: 1.0}, "Visits")
    board.marks = True
    assert "Visits" in flat(board)["svg"]
    assert "▲1" in flat(board)["svg"]
    board.heatmap(None)
    board.marks = False
    assert flat(board) == plain


def test_a_hint_is_written_on_the_buttons(kernel):
    rules = dw.Match("ur", tokens=2).rules
    state = rules.position([[2, -1], [-1, -1]], die=1)
    board = go_flat(dw.Match.from_state(state, seats=["human"] * 2), coach=True)
    send(board, action="hint")
    kernel.wait()
    choices = flat(board)["choices"]
    assert sorted(choice["kind"] for choice in choices) == ["best", "other"]
    assert all(choice["advice"].endswith("%") for choice in choices)
