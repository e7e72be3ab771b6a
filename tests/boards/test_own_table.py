import pytest

import dragonwidgets as dw
from dragonwidgets.rulebook.presets import GAMES
from tests.kernel import click, find, frame, send, text


@pytest.mark.parametrize("game", GAMES)
def test_a_table_of_bots_plays_itself_to_an_announced_win(kernel, game):
    options = {"tokens": 2, "captures": True, "stop_at_win": True, "names": ["<i>", "<b>"]}
    board = dw.show(dw.Match(game, seats=["hunter", "random"], seed=2, **options))
    kernel.wait(3000)
    assert board.match.state.over
    assert text(board).startswith(board.match.names[board.match.state.winner])
    assert "win" in text(board, "dw-result" if game == "royal-race" else "dw-status")
    assert "2 tokens each" in text(board, "dw-house-rules")
    assert kernel.timers == []


def test_a_faulty_bot_pauses_the_board_until_it_is_tried_again(kernel):
    answers = iter([9, dw.Move(2, -1, 0)])
    board = dw.RoyalRace(seats=[lambda state, moves: next(answers), "human"], dice=[6, 1, 1])
    kernel.wait()
    assert "returned the number 9" in text(board, "dw-warning")
    assert (board.match.state.die, kernel.timers) == (6, [])
    assert find(board, "dw-dismiss").description == "Try again"
    click(board, "dw-dismiss")
    kernel.wait(1)
    assert (text(board, "dw-warning"), board.match.state.positions[0]) == ("", (-1, -1, 0, -1))


def test_a_pawn_climbs_along_its_ladder(kernel):
    board = dw.DragonWheel("snakes", jumps=True, dice=[3])
    click(board, "dw-roll", "dw-move")
    kernel.wait()
    legs = frame(board)["poses"]["token-0-0"]["legs"]
    assert [bool(leg["hop"]) for leg in legs] == [True] * 3 + [False] * (len(legs) - 3)
    assert len(legs) > 6
    assert text(board) == "Ruby climbed from 3 to 25."


def test_the_rules_text_follows_the_rules(kernel):
    board = dw.LudoDash(enter_on=[1, 6], captures=False, finish="clamp")
    assert text(board, "dw-rules") == "Roll a 1 or 6 to enter. Reaching the goal wins."
    assert text(board) == "Roll to start. You need a 1 or 6 to leave home."
    assert text(dw.LudoDash(), "dw-house-rules") == ""


def test_a_misspelt_option_makes_no_widget(kernel):
    with pytest.raises(dw.OptionError, match="Did you mean 'toolbar'"):
        dw.LudoDash(toolbr=True)
    assert kernel.widgets == 0


def test_a_board_offers_a_picture_as_its_fallback(kernel):
    bundle = dw.RoyalRace()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["image/svg+xml"].startswith("<svg")


def test_a_replay_pauses_the_bots_and_changes_nothing(kernel):
    board = dw.RoyalRace(seats=["hunter"] * 2, seed=1, toolbar=True)
    opening = frame(board)["poses"]
    kernel.wait(40)
    slider, state = find(board, "dw-replay"), board.match.state
    slider.value = 0
    kernel.wait()
    assert (frame(board)["poses"], board.match.state) == (opening, state)
    slider.value = slider.max
    kernel.wait(5)
    assert board.match.state != state


def test_log_undo_mute_speed_and_marks(kernel):
    board = dw.DragonWheel("snakes", jumps=True, dice=[3, 1], toolbar=True)
    click(board, "dw-log", "dw-mute", "dw-speed", "dw-marks", "dw-roll")
    kernel.wait()
    assert frame(board)["sounds"] == []
    assert frame(board)["poses"]["die"]["toss"] == 0.45
    assert len({label["text"] for label in frame(board)["labels"]}) == 6
    click(board, "dw-move")
    kernel.wait()
    assert text(board, "dw-moves") == "1●\u00a0Ruby rolled 3: yard → 3 → 25."
    click(board, "dw-undo", "dw-undo")
    assert (text(board, "dw-moves"), text(board, "dw-warning")) == ("No moves yet.", "")


def test_an_upload_brings_its_own_table_and_a_bad_one_loses_nothing(kernel):
    board = dw.LudoDash(toolbar=True, dice=[6])
    click(board, "dw-roll")
    first = board.match
    for data, message in [
        (b"{", "cut short"),
        (dw.Match("royal-race").to_json().encode(), "Royal"),
    ]:
        send(board, {"action": "upload"}, files=[data])
        assert message in text(board, "dw-warning")
        assert board.match is first
    record = dw.Match("ludo-dash", names=["Ana", "Bo"], tokens=3).to_json()
    send(board, {"action": "upload"}, files=[record.encode()])
    assert "token-1-2" in frame(board)["poses"]
    assert text(board, "dw-players") == "AnaAt homeBoAt home"
    board.close()
    assert kernel.widgets == 0
