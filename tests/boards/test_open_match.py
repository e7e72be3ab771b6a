"""Boards for matches with sides, from a position, past their winner, and in a replay."""

import pytest

import dragonwidgets as dw
from dragonwidgets.rulebook.presets import GAMES
from tests.kernel import click, find, find_all, frame, resting_poses, send, text


@pytest.mark.parametrize("game", ["ludo-wheel", "ludo-dash", "royal-race"])
def test_a_seat_stands_in_the_yard_of_its_side(kernel, game):
    usual, chosen = dw.show(dw.Match(game)), dw.show(dw.Match(game, sides=[3, 1]))
    assert frame(chosen)["poses"]["token-0-0"]["at"] == frame(usual)["poses"]["token-3-0"]["at"]
    players = find(chosen, "dw-legend" if game == "ludo-wheel" else "dw-players").value
    assert GAMES[game].sides[3].colour in players
    assert GAMES[game].sides[0].colour not in players


@pytest.mark.parametrize("game", GAMES)
def test_a_position_with_a_waiting_roll_is_shown_played_and_replayed(kernel, game):
    start = dw.Match(game, sides=[1, 0], tokens=1).rules.position([[9], [3]], die=4)
    board = dw.show(dw.Match.from_state(start, seats=["human"] * 2, dice=[2]), toolbar=True)
    first = resting_poses(board)["token-0-0"]["at"]
    assert "rolled 4" in text(board)
    board.match.move()
    click(board, "dw-log")
    kernel.wait()
    assert text(board, "dw-position") == "1 / 1"
    assert text(board, "dw-moves").endswith(f"rolled 4: 10 → 14{' → 18' * (game == 'goose')}.")
    board.match.roll()
    kernel.wait()
    assert text(board, "dw-position") == "2 / 2"
    find(board, "dw-replay").value = 0
    assert resting_poses(board)["token-0-0"]["at"] == first


@pytest.mark.parametrize("game", GAMES)
def test_a_replay_says_so_undoes_nothing_and_can_be_left(kernel, game):
    board = dw.show(match := dw.Match(game, seats=["human"] * 2, dice=[1] * 3), toolbar=True)
    for _ in range(3):
        match.roll()
        match.move(next(iter(match.legal_moves()), None))
    kernel.wait()
    present = text(board)
    for leave in (lambda: click(board, "dw-back"), lambda: send(board, action="leave-replay")):
        find(board, "dw-replay").value = 1
        assert text(board) == "Replay, turn 1 of 3. Press Back to game."
        assert find(board, "dw-undo").disabled
        click(board, "dw-undo", "dw-roll")
        leave()
        assert (text(board), len(match.history), find(board, "dw-replay").value) == (present, 6, 3)


def nearly_over(game, dice):
    rules = dw.Match(game, seats=["human"] * 3, tokens=1, stop_at_win=False).rules
    start = rules.position([[rules.last - 1], [rules.last - 2], [rules.last - 1]])
    return dw.show(dw.Match.from_state(start, seats=["human"] * 3, dice=dice), toolbar=True)


def take_turn(kernel, board):
    click(board, "dw-roll")
    kernel.wait()
    send(board, action="pick", token=0)
    kernel.wait()
    return text(board)


def test_ludo_dash_shows_places_and_asks_only_those_who_are_still_racing(kernel):
    board = nearly_over("ludo-dash", [1, 1, 1, 5, 1])
    assert [take_turn(kernel, board) for _ in range(3)] == [
        "Red reached the goal and wins.",
        "Green moved to tile 24.",
        "Yellow reached the goal in 2nd place.",
    ]
    assert text(board, "dw-badges") == "Green turnRound 2"
    click(board, "dw-undo")
    kernel.wait()
    assert text(board, "dw-badges") == "Yellow turnRound 1"
    take_turn(kernel, board)
    assert take_turn(kernel, board) == "Red won. Everybody has finished."
    assert text(board, "dw-players") == "Red1st placeGreen3rd placeYellow2nd place"
    assert (text(board, "dw-die"), find(board, "dw-roll").disabled) == ("🏆", True)
    assert kernel.timers == []


def test_royal_race_does_too(kernel):
    board = nearly_over("royal-race", [1, 1, 1, 5, 1])
    statuses = [take_turn(kernel, board) for _ in range(4)]
    assert statuses[0] == "Ruby wins! Sapphire\u2019s turn — roll the dice"
    assert statuses[2] == "Emerald finished 2nd. Sapphire\u2019s turn — roll the dice"
    assert text(board, "dw-result").endswith("1st Ruby2nd Emerald3rd Sapphire")


def test_a_tap_on_the_chosen_mode_does_nothing(kernel):
    board = dw.DragonWheel(dice=[6])
    click(board, "dw-roll", "dw-move")
    find_all(board, "dw-mode")[0].click()
    assert board.match.state.positions[0] == (0,)


def test_no_jumps_is_a_blank_board(kernel):
    def corners(**options):
        surface = dw.DragonWheel("snakes", **options)._presenter.view.stage.part(
            "snakes-and-ladders"
        )
        return len(surface.children[0].geometry.attributes["position"].array)

    assert corners(jumps={}) < corners(jumps={3: 25}) < corners() == corners(jumps=False)
    assert "<path" not in dw.Match("snakes-and-ladders", jumps={})._repr_svg_()


def test_a_page_can_recall_only_sound_settings(kernel):
    board = dw.LudoDash(toolbar=True)
    send(board, action="recall", speed=4, marks=True, muted="x", toolbar=False)
    send(board, action="recall", speed=1e9, marks=[])
    assert find(board, "dw-speed").description == "Speed 4\u00d7"
    assert len(frame(board)["labels"]) == 4
