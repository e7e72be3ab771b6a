import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.app.live.room import Room
from dragonwidgets.app.store import database as module
from dragonwidgets.app.store.database import StoreError
from tests.kernel import click, find_all, text
from tests.play.test_open_match import COPIERS

SAMPLE = Path(__file__).parents[1] / "data" / "store-v1.sql"


def run(store, script):
    with closing(sqlite3.connect(store.path)) as sql:
        sql.executescript(script)


def test_a_version_1_store_opens_whole(store):
    run(store, SAMPLE.read_text())
    room = Room(store, "sample", "guest", store.find("sample").host)
    assert (room.names, room.my_seat) == (("Red", "Bo", "Yellow"), 1)
    assert (room.state.positions, room.state.die) == (((2,), (-1,), (-1,)), 3)
    assert room.seats[2].player == "hunter"


def test_a_newer_store_is_left_alone(store):
    run(store, "PRAGMA user_version = 2")
    before = store.path.read_bytes()
    with pytest.raises(StoreError, match="upgrade"):
        store.expire()
    assert store.path.read_bytes() == before


def test_only_untouched_matches_expire(store, monkeypatch):
    old, visited = (store.create("ludo-dash", {}, "host", [{}]) for _ in range(2))
    now = module.time()
    monkeypatch.setattr(module, "time", lambda: now + 29 * 86_400)
    store.note_visits([(visited, "guest")])
    monkeypatch.setattr(module, "time", lambda: now + 31 * 86_400)
    store.expire()
    assert (store.find(old), store.entries(old, 0)) == (None, [])
    assert [kept.id for kept in store.unfinished("guest")] == [visited]


def test_a_mode_switch_an_undo_and_the_dice_to_come_are_all_kept(table):
    visit = table("game=dragon-wheel&toolbar=1")
    board = visit()
    find_all(board, "dw-mode")[1].click()
    click(board, *["dw-roll", "dw-move"] * 3, "dw-undo", "dw-roll")
    again = visit().match
    assert again.rules.game == "snakes-and-ladders"
    assert again.to_json() == board.match.to_json()
    assert (len(again.history), again.state.turn) == (5, 2)


def test_a_roll_whose_move_was_cut_off_is_played(table):
    visit = table("game=ludo-dash", dice=[6])
    visit().match.roll()
    assert visit().match.state.positions[0] == (0,)


FULL = "CREATE TRIGGER no BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk is full'); END"


def test_one_device_plays_on_while_the_disk_is_full_and_saves_when_it_can(table, store, kernel):
    visit = table("game=dragon-wheel", dice=[6, 6])
    board = visit()
    run(store, FULL)
    click(board, "dw-roll", "dw-move")
    kernel.wait(2)
    assert "not being saved (disk is full)" in text(board, "dw-unsaved")
    assert text(board) == "Ruby entered the wheel."
    run(store, "DROP TRIGGER no")
    click(board, "dw-roll")
    kernel.wait(2)
    assert text(board, "dw-unsaved") == ""
    assert visit().match.state == board.match.state


def test_a_room_plays_nothing_that_it_cannot_save(table, store):
    board = table("game=dragon-wheel&room=1")()
    run(store, FULL)
    click(board, "dw-roll")
    assert "cannot save it: disk is full" in text(board, "dw-warning")
    assert board.match.state.die is None


def test_a_rule_of_one_mode_outlives_a_switch_and_a_reload(table):
    visit = table("game=dragon-wheel&mode=snakes&jumps=3-25&sides=4,1")
    rules = (board := visit()).match.rules
    find_all(board, "dw-mode")[0].click()
    find_all(board := visit(), "dw-mode")[1].click()
    assert board.match.rules == visit().match.rules == rules


@pytest.mark.parametrize("query", ["game=dragon-wheel", "game=dragon-wheel&room=1"])
@pytest.mark.parametrize("copier", COPIERS)
def test_a_copy_of_a_served_match_is_a_plain_one_with_its_dice(table, store, query, copier):
    match = table(query)().match
    log, twin = store.entries(match.id, 0), copier(match)
    die = twin.roll()
    assert (type(twin), store.entries(match.id, 0)) == (dw.Match, log)
    assert match.roll() == die
