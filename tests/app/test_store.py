import asyncio
import json
import re
import sqlite3
import stat
import sys
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from time import time

import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.table import keeper
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Saved, StoreError, Summary
from dragonwidgets.table.seatings.plan import Plan
from tests.app.conftest import DAY
from tests.match.test_open_match import COPIERS
from tests.school import Teacher, words

SAMPLE = Path(__file__).parents[1] / "data" / "store-v1.sql"
FULL = "CREATE TRIGGER no BEFORE INSERT ON log BEGIN SELECT RAISE(ABORT, 'disk is full'); END"


async def after_a_restart(served, visitor):
    await served.start()
    again = await served.visit(f"match={visitor.match}", again=visitor)
    return again, served.table(again).match


async def test_a_version_1_store_opens_whole_and_takes_a_class(served):
    served.folder.mkdir()
    served.sql(SAMPLE.read_text())
    spectator = await served.visit("game=ludo-dash&match=sample")
    room = served.table(spectator)
    assert (room.match.names, room.seating.seat_of("guest")) == (("Red", "Bo", "Yellow"), 1)
    assert (room.match.state.positions, room.match.state.die) == (((2,), (-1,), (-1,)), 3)
    assert (room.match.seats[2].player, room.kept.host) == ("hunter", "host")
    assert spectator.find("dw-toolbar")
    teacher = await Teacher(served.url).start(size=2)
    served.visitors.append(await teacher.admit("Ana"))
    assert len(await served.site.store.log("sample")) == len(room.keeper._log)
    with closing(sqlite3.connect(served.site.store.path)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (4,)


@pytest.mark.parametrize(
    ("version", "match", "facts"),
    [
        (1, "sample", {"round": 1, "names": ["Red", "Bo", "Yellow"], "title": ""}),
        (2, "table", {"round": 2, "names": ["Ana", "Blue"], "title": "Race to 9"}),
        (3, "room", {"round": 1, "names": ["Ana", "Cy"], "title": ""}),
    ],
)
async def test_an_older_stores_summaries_become_facts(served, version, match, facts):
    served.folder.mkdir()
    served.sql(SAMPLE.with_name(f"store-v{version}.sql").read_text())
    ((stored,),) = await served.site.store._read("SELECT summary FROM matches WHERE id = ?", match)
    assert json.loads(stored) == facts | {"winner": None, "level": None, "won": False}


@pytest.mark.parametrize("version", [3, 4])
async def test_a_later_store_opens_whole(served, version):
    served.folder.mkdir()
    served.sql(SAMPLE.with_name(f"store-v{version}.sql").read_text())
    room = served.table(await served.visit("match=room"))
    state = room.match.state
    assert (state.rules.sides, state.positions, state.die) == ((0, 2), ((0,), (-1,)), 2)
    assert (len(room.match.history), room.seating.seat_of("visitor-6")) == (3, 1)
    group = await served.site.classes.by_code("BCDFG")
    ledger = group.tables[0].seating.ledger
    assert (group.plan.timer, group.plan.nameless) == (20, True)
    assert (ledger.match.names, ledger.left) == (("Pupil 2", "Pupil 3"), {"visitor-2": "Pupil 1"})
    assert ([roll.die for roll in ledger.rolls], len(ledger.results)) == ([6, 2, 5, 5, 6], 1)


async def test_a_newer_store_is_left_alone(served):
    served.folder.mkdir()
    served.sql("PRAGMA user_version = 99")
    before = served.site.store.path.read_bytes()
    with pytest.raises(StoreError, match="upgrade"):
        await served.site.store.expire()
    assert served.site.store.path.read_bytes() == before


async def test_only_untouched_matches_expire(served):
    store = served.site.store
    for name, days in [("old", 31), ("visited", 29)]:
        kept = Kept(name, "ludo-dash", {}, None, time() - days * DAY, Summary(1))
        await store.save(Saved(kept, ["{}"], ["guest"], None))
    await store.expire()
    assert (await store.find("old"), await store.log("old")) == (None, [])
    assert [kept.id for kept, _ in await store.unfinished("guest")] == ["visited"]


async def test_a_mode_switch_an_undo_and_the_dice_to_come_are_all_kept(served):
    visitor = await served.visit("game=dragon-wheel&toolbar=1")
    await served.click(visitor, "dw-mode", 1)
    for button in [*["dw-roll", "dw-move"] * 3, "dw-undo", "dw-roll"]:
        await served.click(visitor, button)
    shown = served.table(visitor).match
    _, kept = await after_a_restart(served, visitor)
    assert kept.to_json() == shown.to_json()
    assert (kept.rules.game, len(kept.history), kept.state.turn) == ("snakes-and-ladders", 5, 2)


async def test_an_upload_is_kept_and_reaches_another_tab(served):
    visitor = await served.visit("game=ludo-dash&toolbar=1")
    tab = await served.visit(f"match={visitor.match}", again=visitor)
    visitor.send("upload", [dw.Match("ludo-dash", seats=["human", max]).to_json().encode()])
    await visitor.until(lambda: "own bot" in visitor.text("dw-warning"))
    record = dw.Match("ludo-dash", names=["Ana", "Bo"], tokens=2).to_json()
    visitor.send("upload", [record.encode()])
    await tab.until(lambda: "Ana" in tab.text("dw-players"))
    assert (await after_a_restart(served, visitor))[1].to_json() == record


async def test_a_rule_of_one_mode_outlives_a_switch_and_a_reload(served):
    visitor = await served.visit("game=dragon-wheel&mode=snakes&jumps=3-25&sides=4,1")
    rules = served.table(visitor).match.rules
    await served.click(visitor, "dw-mode", 0)
    visitor, _ = await after_a_restart(served, visitor)
    await served.click(visitor, "dw-mode", 1)
    assert served.table(visitor).match.rules == rules


async def test_a_copy_of_a_served_match_is_a_plain_one_with_its_dice(served):
    visitor = await served.visit("game=dragon-wheel&room=1")
    match, log = served.table(visitor).match, await served.log(visitor)
    dice = {copier(match).roll() for copier in COPIERS}
    await served.settle()
    assert (match.history, await served.log(visitor)) == ((), log)
    await served.click(visitor, "dw-roll")
    assert dice == {match.state.die}


async def test_a_locked_store_holds_back_a_move_and_no_other_page(served):
    visitor = await served.visit("game=dragon-wheel&room=1&toolbar=1")
    with closing(sqlite3.connect(served.site.store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        before = visitor.text()
        visitor.click("dw-roll")
        visitor.click("dw-marks")
        await visitor.until(lambda: "dw-on" in visitor.widget("dw-marks")["_dom_classes"])
        assert (await served.get("?game=ludo-dash")).code == 200
        assert (served.table(visitor).busy, visitor.text()) == (True, before)
    await visitor.until(lambda: "rolled" in visitor.text())


async def test_one_device_plays_on_while_the_disk_is_full_and_saves_when_it_can(served):
    served.script(6)
    await served.site.store.check()
    served.sql(FULL)
    visitor = await served.visit("game=dragon-wheel")
    for button in ("dw-roll", "dw-move"):
        await served.click(visitor, button)
    assert "not being saved (disk is full)" in visitor.text("dw-unsaved")
    await visitor.leave()
    await served.skip(60)
    visitor = await served.visit(f"match={visitor.match}")
    assert visitor.text() == "Ruby entered the wheel."
    served.sql("DROP TRIGGER no")
    await served.skip(11)
    assert not visitor.shows("dw-unsaved")
    assert len((await after_a_restart(served, visitor))[1].history) == 2


async def test_a_room_plays_nothing_that_it_cannot_save(served):
    host = await served.visit("game=dragon-wheel&room=1")
    served.sql(FULL)
    await served.click(host, "dw-roll")
    assert "cannot save it: disk is full" in host.text("dw-warning")
    assert served.table(host).match.state.die is None
    refused = await served.visit("game=dragon-wheel&room=1")
    assert "No room can be opened" in refused.ended[1]


@pytest.mark.parametrize("room", [0, 1])
@pytest.mark.parametrize("harm", ["deleted", "truncated", "overwritten"])
async def test_an_open_match_is_saved_afresh_when_the_file_is_lost(served, harm, room, capsys):
    visitor = await served.visit(f"game=dragon-wheel&room={room}")
    await served.click(visitor, "dw-roll")
    path = served.site.store.path
    left = path.read_bytes()[:5000] if harm == "truncated" else b"not a database" * 99
    path.unlink() if harm == "deleted" else path.write_bytes(left)
    await served.click(visitor, "dw-move")
    assert visitor.text("dw-warning") == ""
    aside = [file.read_bytes() for file in served.folder.glob("damaged-*.sqlite")]
    assert aside == ([] if harm == "deleted" else [left])
    assert ("is kept as damaged-" in capsys.readouterr().err) == bool(aside)
    assert len((await after_a_restart(served, visitor))[1].history) == 2
    assert b"Round 1" in (await served.get("", by=visitor)).body


async def test_a_second_server_cannot_use_the_store_even_after_its_folder_was_deleted(served):
    visitor, second = await served.visit("game=dragon-wheel&room=1"), Store(served.folder)
    for _ in range(2):
        with pytest.raises(StoreError, match="another server"):
            await second.find(visitor.match)
        for file in served.folder.iterdir():
            file.unlink()
        await served.skip(4)
    await served.stop()
    assert await second.find(visitor.match)
    second.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_the_store_is_its_owners_alone_in_a_folder_that_all_can_read(served):
    served.folder.mkdir(mode=0o755)
    served.sql(SAMPLE.read_text())
    (served.folder / "damaged-1.sqlite").touch(0o644)
    for _ in range(2):  # a file from an earlier release, and then a new one
        await served.visit("game=dragon-wheel")
        modes = {stat.S_IMODE(file.stat().st_mode) for file in served.folder.glob("*.sqlite*")}
        assert modes == {0o600}
        served.site.store.path.unlink()


async def test_one_device_does_not_wait_for_a_locked_store(served, monkeypatch):
    monkeypatch.setattr(keeper, "PROMPT_SECONDS", 0.01)
    served.script(6)
    visitor = await served.visit("game=dragon-wheel")
    with closing(sqlite3.connect(served.site.store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")  # for which the store would wait a minute
        for button, status in [("dw-roll", "Ruby rolled 6"), ("dw-move", "Ruby entered")]:
            visitor.click(button)
            await asyncio.wait_for(visitor.until(lambda s=status: s in visitor.text()), 30)
    await served.settle()
    assert len((await after_a_restart(served, visitor))[1].history) == 2


@pytest.mark.parametrize("way", ["reset", "mode", "upload"])
async def test_an_abandoned_match_stays_among_the_unfinished(served, way):
    visitor = await served.visit("game=dragon-wheel&toolbar=1")
    for button in ("dw-reset", "dw-roll", "dw-move", "dw-roll"):
        await served.click(visitor, button)
    record = served.table(visitor).match.to_json()
    if way == "upload":
        visitor.send("upload", [dw.Match("ludo-wheel").to_json().encode()])
    else:
        visitor.click(*(("dw-mode", 1) if way == "mode" else ("dw-reset",)))
    await visitor.until(lambda: "to begin" in visitor.text())
    await served.start()
    gallery = await served.get("", by=visitor)
    (kept,) = re.findall(r"match=(\w+)", gallery.body.decode())
    last_day = date.today() + timedelta(30)
    assert f"Kept until {last_day.day} {last_day:%b}" in words(gallery)
    again = await served.visit(f"match={kept}", again=visitor)
    assert (kept != visitor.match, served.table(again).match.to_json()) == (True, record)


async def test_a_match_abandoned_while_the_disk_is_full_is_saved_later(served):
    visitor = await served.visit("game=dragon-wheel")
    served.sql(FULL)
    for button in ("dw-roll", "dw-reset"):
        await served.click(visitor, button)
    served.sql("DROP TRIGGER no")
    await served.skip(4)
    assert "Round 1" in words(await served.get("", by=visitor))


@pytest.mark.parametrize("deleted", [False, True])
async def test_no_stale_copy_of_a_name_is_left_in_the_file(tmp_path, deleted):
    """When SQLite moves rows between pages, even `secure_delete` can leave copies of them."""
    store, random, matches = Store(tmp_path), Random(4), list("abcd")
    plan = Plan("game=ur", 2, tables=matches)
    group, logs = KeptClass("id", "BCDFG", "", "", plan.to_json()), {m: [] for m in matches}
    for _ in range(150):
        log = logs[match := random.choice(matches)]
        log.append("Zebedee" + " " * random.choice([10, 40, 100, 1500]))
        await store.save(Saved(Kept(match, "ur", {}, None), log, [], None, group))
    if deleted:
        await store.delete_class(group)
    else:
        nameless = {m: [text.replace("Zebedee", "P") for text in log] for m, log in logs.items()}
        await store.rewrite_class(group, nameless)
    store.close()
    assert b"Zebedee" not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
