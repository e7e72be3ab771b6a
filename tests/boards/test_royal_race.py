import pytest

import dragonwidgets as dw
from tests.kernel import click, find, frame, send, text


def test_a_round_with_no_move_plays_itself(kernel):
    board = dw.RoyalRace(dice=[3, 6, 2, 1, 1])
    seen = [text(board)]
    click(board, "dw-roll")
    for _ in range(400):
        if text(board) != seen[-1]:
            seen.append(text(board))
            assert find(board, "dw-roll").disabled != seen[-1].startswith("Your turn")
        kernel.wait(0.05)
    assert seen[:5] == [
        "Roll the dice to start",
        "You rolled 3. No move — pass turn.",
        "Sapphire is thinking…",
        "Sapphire rolled 6.",
        "Sapphire is thinking…",
    ]
    assert seen[-1] == "Your turn — roll the dice"
    assert kernel.timers == []


def test_only_movable_tokens_glow_and_a_doubled_tap_moves_once(kernel):
    board = dw.RoyalRace(dice=[6, 6, 2])
    click(board, "dw-roll")
    kernel.wait()
    tap = {"action": "pick", "token": 1, "serial": frame(board)["serial"]}
    send(board, tap)
    kernel.wait()
    click(board, "dw-roll")
    kernel.wait()
    send(board, tap)
    assert board.match.state.positions[0] == (-1, 0, -1, -1)
    send(board, action="pick", token=1)
    kernel.wait()
    click(board, "dw-roll")
    kernel.wait()
    poses = frame(board)["poses"]
    assert [poses[f"halo-{n}"].get("visible", True) for n in range(4)] == [
        False,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("ending", [lambda board: click(board, "dw-reset"), dw.RoyalRace.close])
def test_what_the_computer_had_pending_is_cancelled(kernel, ending):
    board = dw.RoyalRace(dice=[1, 6, 6, 6])
    click(board, "dw-roll")
    kernel.wait(1.3)
    assert text(board) == "Sapphire is thinking…"
    ending(board)
    before = board.match.state
    kernel.wait()
    assert board.match.state == before


def test_nobody_rolls_for_the_computer(kernel):
    board = dw.RoyalRace(dice=[1, 6])
    click(board, "dw-roll")
    kernel.wait(1.3)
    click(board, "dw-roll")
    send(board, action="advance")
    assert board.match.state.die is None


def test_a_computer_win(kernel):
    match = dw.Match("royal-race", seed=1)
    while not match.state.over:
        match.roll()
        match.move(next(iter(match.legal_moves()), None))
    assert match.state.winner != 0
    winner = match.names[match.state.winner]
    assert (
        text(dw.show(match), "dw-result") == f"Computer wins!{winner} brought all four tokens home."
    )
