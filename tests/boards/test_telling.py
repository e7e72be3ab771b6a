"""The status tells a move's whole way, and people get time to read it."""

import pytest

import dragonwidgets as dw
from tests.kernel import click, find, send, text

TASK = "Name three animals that live in the sea, and make the noise of one of them"
ERRANDS = dw.Game.track(20, labels={3: TASK, 4: "Rain"}, jumps={5: 9})


def at(game, positions, dice, seats=None, **options):
    state = dw.Match(game, seats=seats, **options).rules.position(positions)
    return dw.Match.from_state(state, dice=dice, seats=seats, seed=1)


def shows_a_task(board):
    return "dw-hidden" not in find(board, "dw-task")._dom_classes


@pytest.mark.parametrize(
    ("die", "told", "logged"),
    [
        (6, "Red bounced back to 58. Then to 1. 💀 Skull Blue to roll.", "goal → 58 → 1."),
        (5, "Red bounced back to 59. Then to 63. Red wins!", "goal → 59 → goal. Red wins!"),
        (2, "Red bounced back to 62. Blue to roll.", "goal → 62."),
        (1, "Red wins!", "goal. Red wins!"),
    ],
)
def test_the_goose_tells_the_whole_way(kernel, die, told, logged):
    board = dw.show(at("goose", [[61], [0]], [die]), toolbar=True)
    click(board, "dw-log", "dw-roll")
    kernel.wait()
    line = text(board, "dw-moves")
    assert (text(board), line.endswith(f"62 → {logged}")) == (told, True)


def test_a_capture_does_not_hide_the_ladders_that_led_to_it(kernel):
    options = {"jumps": {3: 25, 25: 7}, "captures": True, "seats": ["human"] * 2}
    board = dw.show(at("snakes-and-ladders", [[0], [6]], [2], **options))
    click(board, "dw-roll", "dw-move")
    kernel.wait()
    assert text(board) == "Ruby climbed from 3 to 25. Then down to 7. Ruby sent Azure home."


@pytest.mark.parametrize(
    ("game", "told"), [("ludo-wheel", "Ruby to roll."), ("ludo-dash", "Red to roll.")]
)
def test_nobody_is_told_to_roll_on_anothers_turn(kernel, game, told):
    assert text(dw.show(dw.Match(game, seats=["furthest", "human"]))) == told


@pytest.mark.parametrize("by_key", [False, True])
def test_the_computer_waits_until_a_task_is_done(kernel, by_key):
    board = dw.Tabletop(ERRANDS, seats=["human", "furthest"], dice=[3, 3])
    click(board, "dw-roll")
    kernel.wait(600)
    assert (text(board, "dw-task-words"), len(board.match.history)) == (f"Red{TASK}", 2)
    assert shows_a_task(board)
    send(board, action="advance") if by_key else click(board, "dw-task-done")
    kernel.wait(0.6)
    assert board.match.state.die == 3
    kernel.wait()
    assert (len(board.match.history), shows_a_task(board)) == (4, False)  # a bot gets no card


@pytest.mark.parametrize("option", [{"hud": False}, {"disabled": True}])
def test_nothing_waits_for_a_card_that_cannot_be_tapped(kernel, option):
    board = dw.Tabletop(ERRANDS, seats=["human", "furthest"], dice=[3, 1], **option)
    board.match.roll()
    board.match.move()
    kernel.wait()
    assert len(board.match.history) == 4


def test_the_next_persons_roll_and_an_undo_put_a_task_away(kernel):
    board = dw.Tabletop(ERRANDS, dice=[3, 1])
    for go_on in (board.match.undo, lambda: click(board, "dw-roll")):
        click(board, "dw-roll")
        kernel.wait()
        assert shows_a_task(board)
        go_on()
        kernel.wait()
        assert not shows_a_task(board)


@pytest.mark.parametrize(("die", "least", "most"), [(2, 0.5, 0.6), (4, 1.9, 2.2), (5, 1.4, 1.6)])
def test_a_special_square_stands_long_enough_to_be_read(kernel, die, least, most):
    board = dw.Tabletop(ERRANDS, seats=["human", "furthest"], dice=[die, 1])
    click(board, "dw-roll")
    while "Blue to roll" not in text(board):
        kernel.wait(0.01)
    began = kernel.now
    while "Blue to roll" in text(board):
        kernel.wait(0.01)
    assert least < kernel.now - began < most
    assert not shows_a_task(board)
