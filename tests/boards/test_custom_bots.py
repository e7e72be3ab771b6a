"""Writing a bot on a board."""

import threading

import pytest

import dragonwidgets as dw
from dragonwidgets.table import own_bots
from tests.browser.servers import until
from tests.kernel import click, find, text


@pytest.fixture
def impatient(kernel, monkeypatch):
    monkeypatch.setattr(own_bots, "_PROMPT_SECONDS", 0)


def board_for(bot):
    return dw.RoyalRace(seats=[bot, "human"], dice=[6, 1, 1], toolbar=True)


def no_bot_runs():
    return not any(thread.name == "dragonwidgets-bot" for thread in threading.enumerate())


@pytest.mark.parametrize("end", [lambda board: click(board, "dw-dismiss"), dw.Board.close])
def test_an_endless_bot_leaves_the_board_alive_and_can_be_stopped(kernel, impatient, end):
    def endless(state, moves):
        while True:
            pass

    board = board_for(endless)
    kernel.wait(5)
    assert text(board, "dw-warning") == "Ruby's bot 'endless' is still thinking…"
    assert find(board, "dw-dismiss").description == "Stop it"
    end(board)
    until(no_bot_runs)
    assert (board.match.state.die, kernel.timers) == (6, [])


def test_a_slow_bot_still_plays_and_is_asked_once(kernel, impatient):
    go, asked = threading.Event(), []
    board = board_for(lambda state, moves: asked.append(go.wait(60)) or moves[-1])
    kernel.wait(5)
    click(board, "dw-marks")
    kernel.wait(5)
    go.set()
    until(no_bot_runs)
    kernel.wait(0.3)
    assert (board.match.state.positions[0], asked) == ((-1, -1, -1, 0), [True])
    assert text(board, "dw-warning") == ""


def test_two_boards_on_one_match_ask_a_bot_once_and_either_keeps_it_going(kernel):
    asked = []
    seats = [lambda state, moves: asked.append(state) or moves[0], "human"]
    match = dw.Match("ludo-dash", seats=seats, dice=[6, 1, 1, 2])
    first, second = dw.show(match), dw.show(match)
    kernel.wait()
    assert (len(asked), match.state.turn, text(first)) == (2, 1, text(second))
    first.close()
    click(second, "dw-roll")
    kernel.wait()
    assert (len(asked), match.state.positions[0]) == (3, (3,))


def test_prints_and_the_failing_line_show_and_try_again_takes_the_new_definition(kernel, capsys):
    notebook = {}
    exec("def mine(state, moves):\n    print('<b>', len(moves))\n    return movs[0]", notebook)
    board = board_for(notebook["mine"])
    kernel.wait()
    print("a cell's own")
    assert "NameError: name 'movs' is not defined (line 3, in mine)" in text(board, "dw-warning")
    assert text(board, "dw-bot-output").startswith("Bot output<b> 4\nNameError")
    assert text(board, "dw-bot-output").endswith("line 3, in mine")
    assert capsys.readouterr().out == "a cell's own\n"
    exec("def mine(state, moves):\n    return moves[1]", notebook)
    click(board, "dw-dismiss")
    kernel.wait()
    assert board.match.state.positions[0] == (-1, 0, -1, -1)
    assert "NameError" not in text(board, "dw-bot-output")


def test_a_bot_that_is_defined_again_plays_from_its_next_turn_unless_it_was_passed_over(kernel):
    def define(index):
        exec(f"def mine(state, moves):\n    return moves[{index}]", notebook)
        return notebook["mine"]

    notebook = {}
    first, _ = define(0), define(1)
    board = dw.RoyalRace(seats=[first, "human"], names=["My bot", None], dice=[6, 1, 1, 6, 1])
    kernel.wait()
    assert board.match.state.positions[0] == (1, -1, -1, -1)
    define(2)
    click(board, "dw-roll")
    kernel.wait()
    assert board.match.state.positions[0] == (1, -1, 0, -1)
    assert "mine was defined again" in text(board, "dw-bot-output")
    assert text(board, "dw-warning").startswith("The bot 'mine' (My bot) raised IndexError")


def test_a_bot_that_has_no_name_to_look_up_is_told_how_to_be_replaced(kernel):
    board = board_for(lambda state, moves: 1 / 0)
    kernel.wait()
    assert "board.match.reseat(0, bot)" in text(board, "dw-warning")
    board.match.reseat(0, "hunter")
    kernel.wait()
    assert (text(board, "dw-warning"), board.match.state.turn) == ("", 1)
