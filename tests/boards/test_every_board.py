"""What holds for each board alike, budgets included."""

import gc
import weakref

import pytest

import dragonwidgets as dw
from dragonwidgets.boards.catalogue import BOARDS
from tests.kernel import click, find, frame, send, text

GAMES = [game for entry in BOARDS.values() for game in entry.games]
pytestmark = pytest.mark.parametrize("game", GAMES)


def test_widgets_are_few_and_all_freed(kernel, game):
    board = dw.show(dw.Match(game))
    count = kernel.widgets
    assert count <= 150
    for _ in range(50):
        click(board, "dw-roll", "dw-reset")
    assert kernel.widgets == count
    click(board, "dw-roll")
    board.close()
    board.close()
    assert (kernel.widgets, kernel.timers, board.match._subscribers.current) == (0, [], {})


def test_a_turn_costs_few_messages_and_idling_none(kernel, game):
    board = dw.show(
        match := dw.Match(game, seed=3, seats=["human"] * min(4, len(dw.games[game].paths)))
    )
    while match.state.winner is None:
        kernel.messages.clear()
        click(board, "dw-roll")
        kernel.wait()
        if match.state.die is not None:
            moves = match.legal_moves()
            match.move(moves[0] if moves else None)
            kernel.wait()
        assert 0 < len(kernel.messages) <= 25
        assert kernel.timers == []


def test_the_board_follows_its_match(kernel, game):
    board = dw.show(match := dw.Match(game, dice=[dw.games[game].rules.top]))
    at_home, opening = frame(board)["poses"]["token-0-0"]["at"], text(board)
    match.roll()
    match.move(0)
    kernel.wait()
    assert frame(board)["poses"]["token-0-0"]["at"] != at_home
    assert text(board) != opening


def test_a_page_that_missed_every_update_is_sent_their_outcome(kernel, game):
    def updates():
        sent = [
            data["state"] for _, data in kernel.messages if data and data.get("method") == "update"
        ]
        kernel.messages.clear()
        return [(name, repr(value)) for state in sent for name, value in state.items()]

    board = dw.show(dw.Match(game, seats=["human"] * 2, dice=[1]), toolbar=True)
    kernel.messages.clear()
    board.heatmap({3: 1.0})
    click(board, "dw-log", "dw-roll")
    kernel.wait()
    missed = updates()
    send(board, {"action": "catch-up"})
    again = updates()
    assert {name for name, _ in missed} <= {name for name, _ in again}
    assert ("value", repr(find(board, "dw-status").value)) in again
    assert ("frame", repr(frame(board))) in again


def test_a_loop_in_a_cell_does_not_flood_the_browser(kernel, game):
    board = dw.show(match := dw.Match(game, seed=1))
    kernel.messages.clear()
    while match.state.winner is None:
        match.roll()
        match.move(next(iter(match.legal_moves()), None))
    kernel.wait()
    assert len(kernel.messages) < 50
    assert frame(board)["poses"] == frame(dw.show(match))["poses"]


def test_nonsense_from_the_browser_is_dropped(kernel, game):
    board = dw.show(match := dw.Match(game, dice=[dw.games[game].rules.top]))
    match.roll()
    kernel.wait()
    before = match.state
    for content in (None, [], "pick", {"action": "pick", "token": 0, "serial": -5}):
        send(board, content)
    for token in (9, -1, "0", False, [0], None):
        send(board, action="pick", token=token)
    send(board, action=["advance"])
    assert match.state == before


def test_a_key_counts_once_its_words_have_come_and_a_doubled_one_does_not(kernel, game):
    match = dw.Match(game, seats=["human"] * 2, seed=3)
    board = dw.show(match)
    channel, serials = find(board, "dw-window").channel, [frame(board)["serial"]]
    find(board, "dw-status").observe(
        lambda _: serials.append(max(channel.frame["serial"], channel.announced)), "value"
    )
    for _ in range(18):
        key = {"action": "advance", "serial": serials[-1]}
        if match.state.die is not None and (moves := match.legal_moves()):
            key |= {"action": "pick", "token": moves[0].token}
        steps = len(match.history)
        send(board, key)
        kernel.wait()
        assert len(match.history) > steps
        steps = len(match.history)
        send(board, key)
        assert len(match.history) == steps


def test_a_board_works_where_no_loop_runs(game):
    board = dw.show(match := dw.Match(game, dice=[dw.games[game].rules.top]))
    opening = text(board)
    match.roll()
    assert text(board) != opening
    board.close()


@pytest.mark.slow
def test_ten_bot_games_leave_nothing_behind(kernel, game):
    match = dw.Match(game, seats=["random"] * 2, tokens=1, stop_at_win=True, seed=1)
    board = dw.show(match, toolbar=True)
    count = kernel.widgets
    for _ in range(10):
        match.reset()
        kernel.wait(3000)
        assert match.state.over
        assert (kernel.timers, kernel.widgets) == ([], count)
    assert board.match is match


def test_a_closed_board_lets_go_of_its_scene(kernel, game):
    board = dw.show(dw.Match(game))
    renderer = weakref.ref(board.renderer)
    board.close()
    gc.collect()
    assert renderer() is None
    with pytest.raises(dw.DragonError, match="closed"):
        board.heatmap(None)
