from threading import Event

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.boards.ludo_dash.view import DashView
from dragonwidgets.boards.strips.heatmap_values import read_values
from dragonwidgets.boards.table import coach_jobs, table
from dragonwidgets.work.workers import AtOnce
from tests.browser.servers import until
from tests.kernel import click, find, find_all, text


def test_play_goes_on_while_the_odds_are_worked_out(kernel, threads, monkeypatch):
    go, work_out = Event(), coach_jobs.work_out
    monkeypatch.setattr(coach_jobs, "work_out", lambda *args: go.wait(60) and work_out(*args))
    board = dw.DragonWheel(dice=[6], odds=True)
    click(board, "dw-roll", "dw-move")
    kernel.wait()
    assert (text(board), text(board, "dw-caption")) == (
        "Ruby entered the wheel.",
        "Working out the chances…",
    )
    go.set()
    until(lambda: f"Ruby {dw.odds(board.match.state)[0]:.1%}" in text(board, "dw-chances"))
    assert text(board, "dw-caption") == "Chance to win (exact)"


def test_an_estimate_says_so():
    board = dw.RoyalRace(odds=True)
    assert text(board, "dw-caption") == "Chance to win (estimate, ±2%)"
    board.close()


def test_a_heatmap_is_repainted_in_place_and_goes_with_its_mode(kernel):
    board = dw.DragonWheel("snakes")
    race = dw.analyze("snakes-and-ladders")
    board.heatmap(race.occupancy(1), "<b>one</b>")
    assert text(board, "dw-scale") == "<b>one</b>00.167"
    count = kernel.widgets
    kernel.messages.clear()
    board.heatmap({5: 2})
    assert (kernel.widgets, len(kernel.messages)) == (count, 2)
    find_all(board, "dw-mode")[0].click()
    assert "dw-hidden" in find(board, "dw-heatmap")._dom_classes
    board.heatmap(range(48))
    board.close()
    assert kernel.widgets == 0


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([1, 2], "takes 24 values"),
        ({25: 1}, "from 1 to 24"),
        ("hot", "numbers"),
        (range(10**9), "This has more"),
        ([range(10**9)] * 24, "numbers"),
        ([np.nan] * 24, "cell 1"),
    ],
)
def test_bad_values_are_refused(kernel, values, message):
    with pytest.raises(dw.OptionError, match=message):
        dw.LudoDash().heatmap(values)


def test_lesson_twos_rolls_left_are_drawn_on_their_own_squares():
    race = dw.analyze("snakes-and-ladders", jumps=True)
    rolls_left = np.linalg.solve(np.eye(100) - race.matrix[:100, :100], np.ones(100))
    for start in (None, 0):
        assert read_values(rolls_left, race.rules, start, 100, 0).tolist() == [*rolls_left[1:], 0]
    with pytest.warns(UserWarning, match="pass start=0"):
        assert read_values(rolls_left / 2, race.rules, None, 100, 0)[0] == rolls_left[0] / 2
    assert read_values(rolls_left, race.rules, 1, 100, 0)[0] == rolls_left[0]


def test_a_heatmaps_cells_count_from_the_first_seats_start():
    rules = dw.Match("ludo-dash", sides=[2, 0]).rules
    assert (
        read_values({1: 5}, rules, None, *DashView.route_cells(rules)).argmax()
        == rules.cell(0, 0)
        == 12
    )


def test_an_error_in_the_odds_is_shown_and_the_next_position_is_tried(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(table, "_at_once", AtOnce())
        patch.setattr(coach_jobs, "work_out", lambda *_: 1 / 0)
        board = dw.DragonWheel(odds=True)
    assert "cannot be worked out. ZeroDivisionError" in text(board, "dw-caption")
    board.match.roll()
    assert text(board, "dw-caption") == "Chance to win (exact)"
    board.close()
