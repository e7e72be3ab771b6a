import re
from threading import Event

import numpy as np
import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.notebook import host
from dragonwidgets.table import coach_jobs
from dragonwidgets.work.workers import AtOnce
from tests.browser.servers import until
from tests.kernel import click, find, find_all, heat_mesh, text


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


def test_the_chances_are_those_of_this_boards_bots_rules_and_position(kernel):
    def shown(bot, turn=0, **rules):
        start = dw.Match("ur", tokens=2, **rules).state._replace(turn=turn)
        board = dw.show(dw.Match.from_state(start, seats=["human", bot]), odds=True)
        kernel.wait(0)
        expected = dw.odds(start, seats=["furthest", bot], games=2_500)[0]
        assert f"--chance: {expected:.1%}" in find(board, "dw-chances").value
        return expected

    tables = shown("random"), shown("hunter"), shown("hunter", 1), shown("hunter", captures=False)
    assert len({round(chance, 2) for chance in tables}) == 4


def test_the_chances_follow_a_change_of_bot(kernel):
    board = dw.Tabletop("ur", tokens=2, seats=["human", "random"], odds=True)
    board.match.reseat(1, "hunter")
    kernel.wait(0)
    expected = dw.odds(board.match.state, seats=["furthest", "hunter"], games=2_500)[0]
    assert f"--chance: {expected:.1%}" in find(board, "dw-chances").value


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
    board.heatmap(range(48), start=1)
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


def drawn(board):
    """Each tile's colour, in the order of the board's cells."""
    colours = heat_mesh(board).geometry.attributes["color"].array
    return colours.reshape(board._view_type.route_cells(board.match.rules)[0], -1)[:, :3]


@pytest.mark.parametrize(
    ("game", "length"), [("snakes-and-ladders", 100), ("royal-race", 57), ("ludo-dash", 25)]
)
def test_a_list_with_two_readings_is_refused_until_start_says_which(kernel, game, length):
    board = dw.show(dw.Match(game))
    values = [int(index == 5) for index in range(length)]
    for draw in (board.heatmap, board.state.svg):
        with pytest.raises(dw.OptionError, match=f"These {length} values have two readings"):
            draw(values)
    for given, start, cell in ((values, 0, 5), (values, 1, 6), ([*values, 0], None, 5)):
        board.heatmap(given, start=start)
        assert drawn(board).sum(1).argmin() + 1 == cell
        fills = re.findall('fill="(#.{6})"', board.state.svg(given, start=start).split("heat")[1])
        assert fills.index("#b8207c") + 1 == cell


def test_a_heatmaps_cells_count_from_the_first_seats_start(kernel):
    board = dw.LudoDash(sides=[2, 0])
    for values in ({1: 5}, [5] + [0] * 23):
        board.heatmap(values)
        assert drawn(board).sum(1).argmin() == board.match.rules.cell(0, 0) == 12


def test_an_error_in_the_odds_is_shown_and_the_next_position_is_tried(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(host, "_at_once", AtOnce())
        patch.setattr(coach_jobs, "work_out", lambda *_: 1 / 0)
        board = dw.DragonWheel(odds=True)
    assert "cannot be worked out. ZeroDivisionError" in text(board, "dw-caption")
    board.match.roll()
    assert text(board, "dw-caption") == "Chance to win (exact)"
    board.close()
