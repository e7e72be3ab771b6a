"""What visitors, teachers and the operator meet after damage to the store."""

import asyncio
import json
import os
import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from dragonwidgets.hosts.server.store.database import Store
from tests.app.conftest import DAY
from tests.school import Teacher, words

YOURS = "At least one of your matches or classes is gone, or has lost moves."
MAYBE = "some of your matches or classes may be gone."
MENDED = "This match was damaged on the server."


async def play(served, turns=2, link="game=dragon-wheel"):
    visitor = await served.visit(link)
    for button in ["dw-roll", "dw-move"] * turns:
        await served.click(visitor, button)
    return visitor


async def lesson(served, *names):
    """Each pupil has a table of their own, and has rolled once."""
    teacher = await Teacher(served.url).start(size=1)
    pupils = [await teacher.admit(name) for name in names]
    served.visitors += pupils
    await served.settle()
    for pupil in pupils:
        await served.click(pupil, "dw-roll")
    return teacher, pupils


def spoil(served, before, after):
    data = served.site.store.path.read_bytes()
    assert before in data
    served.site.store.path.write_bytes(data.replace(before, after, 1))


def spoil_entry(served, visitor, seq):
    """Damages the bytes that give an entry's length, so that it cannot be read."""
    path = served.site.store.path
    data = bytearray(path.read_bytes())
    start = visitor.match.encode() + (bytes([seq]) if seq else b'{"do": "open"')
    for found in re.finditer(re.escape(start + b'{"do"' * bool(seq)), bytes(data)):
        data[found.start() - 1] ^= 0x20
    path.write_bytes(data)


def set_entry(served, visitor, seq, text):
    served.sql(f"UPDATE log SET entry = {text} WHERE match = '{visitor.match}' AND seq = {seq}")


async def restart(served, *teachers):
    await served.start()
    await served.site.store.check()
    for teacher in teachers:
        teacher.url = served.url


async def gallery(served, visitor):
    return words(await served.get("", by=visitor))


def copies(served):
    return list(served.folder.glob("damaged-*.sqlite"))


def on_disk(served):
    return b"".join(file.read_bytes() for file in served.folder.iterdir())


async def test_a_damaged_index_costs_nobody_anything(served, capsys):
    visitor = await play(served)
    record = served.table(visitor).match.to_json()
    await served.stop()
    spoil(
        served,
        b"\x03\x4d\x09" + visitor.match.encode(),
        b"\x03\x4d\x09-" + visitor.match[1:].encode(),
    )
    await restart(served)
    assert "(matches: 1, classes: 0). Nothing was lost." in capsys.readouterr().err
    assert "damaged" not in (listed := await gallery(served, visitor))
    assert "Round 1" in listed
    assert served.table(await served.visit(f"match={visitor.match}")).match.to_json() == record


async def test_a_match_goes_on_from_its_last_whole_move_and_only_its_player_is_told(
    served, capsys, caplog
):
    visitor, other = await play(served, 3), await play(served)
    history = served.table(visitor).match.history
    await served.stop()
    spoil_entry(served, visitor, 4)
    await restart(served)
    assert "Lost, wholly or in part: 1." in capsys.readouterr().err
    await restart(served)
    assert YOURS in await gallery(served, visitor)
    assert "damaged" not in await gallery(served, other)
    for steps in (3, 4):
        again = await served.visit(f"match={visitor.match}", again=visitor)
        assert served.table(again).match.history == history[:steps]
        assert again.shows("dw-mended")
        assert MENDED in again.text("dw-mended")
        await served.click(again, "dw-move" if steps == 3 else "dw-reset")
        if steps == 3:
            await restart(served)
    assert not again.shows("dw-mended")
    assert (visitor.match[:8] in caplog.text, visitor.match in caplog.text) == (True, False)
    assert YOURS in await gallery(served, visitor)


@pytest.mark.parametrize(
    "entry",
    ['\'{"do": "roll", "die": 9}\'', '\'{"do": "rolf"}\'', "'7'", "CAST(x'7bff' AS TEXT)"],
)
async def test_damage_that_only_a_replay_finds_is_told_of_on_the_board(served, entry):
    visitor = await play(served)
    await served.stop()
    set_entry(served, visitor, 3, entry)
    await restart(served)
    again = await served.visit(f"match={visitor.match}")
    assert (len(served.table(again).match.history), again.shows("dw-mended")) == (2, True)


async def test_damage_to_an_earlier_game_spares_the_present_one_and_its_seats(served):
    host = await play(served, 0, "game=dragon-wheel&room=1")
    guest = await served.join(host, 1, "Bo")
    room = served.table(host)
    log, holders = await served.log(host), dict(room.seating.ledger.holders)
    more = [log[0], {"do": "roll", "die": room.match.copy().roll()}]
    await served.stop()
    for seq, entry in enumerate(more, len(log)):
        served.sql(f"INSERT INTO log VALUES ('{host.match}', {seq}, '{json.dumps(entry)}')")
    set_entry(served, host, 0, "'{'")
    await restart(served)
    room = served.table(await served.visit(f"match={host.match}", again=guest))
    assert (room.seating.ledger.holders, len(holders), len(room.match.history)) == (holders, 2, 1)


async def test_a_game_from_a_later_release_is_not_taken_for_damage(served):
    visitor = await play(served)
    await served.stop()
    set_entry(
        served,
        visitor,
        2,
        """'{"do": "open", "record": {"format": "dragonwidgets-match", "version": 99}}'""",
    )
    await restart(served)
    assert "newer" in (await served.visit(f"match={visitor.match}")).ended[1]


async def test_a_lost_match_says_so_at_its_link_for_thirty_days(served):
    visitor = await play(served)
    await served.stop()
    spoil_entry(served, visitor, 0)
    await restart(served)
    assert "expires" in words(await served.get("?match=another"))
    for days, kept, told in [(6, 1, True), (2, 0, True), (21, 0, True), (2, 0, False)]:
        await served.skip(days * DAY)
        await served.site.expire()
        at_link = "may have been lost" in words(await served.get(f"?match={visitor.match}"))
        in_gallery = YOURS in await gallery(served, visitor)
        assert (len(copies(served)), at_link, in_gallery) == (kept, told, told)


async def test_where_nobody_knows_who_lost_all_who_were_here_are_told(served, capsys):
    visitor, (teacher, _) = await play(served), await lesson(served)
    await served.stop()
    served.site.store.path.write_bytes(b"")
    await restart(served, teacher)
    assert "maybe more" in capsys.readouterr().err
    assert MAYBE in await gallery(served, visitor)
    assert "may have been lost" in words(await served.get(f"?match={visitor.match}"))
    assert "may have been lost" in await teacher.sees()
    assert "damaged" not in await gallery(served, None)


@pytest.mark.parametrize("harm", ["entry", "class"])
async def test_what_is_open_when_damage_is_found_is_saved_whole_again(served, harm, capsys):
    teacher, (pupil,) = await lesson(served, "Ana")
    await teacher.do("pause")
    rolls = await teacher.sheet("rolls")
    if harm == "entry":
        spoil_entry(served, pupil, 2)
    else:
        spoil(served, b'"size"', b'"sise"')
    await served.site.store.check()
    assert "wholly or in part" in capsys.readouterr().err
    await served.skip(4)
    while (await served.site.classes.by_code(teacher.code)).unsaved:
        await asyncio.sleep(0.01)
    await restart(served, teacher)
    assert await teacher.sheet("rolls") == rolls
    assert "damaged" not in await gallery(served, teacher) + await gallery(served, pupil)


@pytest.mark.parametrize(
    "change",
    ["UPDATE matches SET view = '{'", "UPDATE matches SET touched = 1e300", "DROP TABLE classes"],
)
async def test_damage_that_a_page_runs_into_is_mended_for_that_page(served, change):
    visitor = await play(served)
    await served.start()
    served.sql(change)
    assert visitor.match in (await served.get("", by=visitor)).body.decode()
    assert len(copies(served)) == 1


async def test_the_gallery_says_when_the_store_cannot_be_read(served):
    visitor = await play(served)
    served.sql("PRAGMA user_version = 5")
    assert "cannot be listed: the store has version 5" in await gallery(served, visitor)


@pytest.mark.parametrize("found_by", ["check", "replay"])
async def test_a_teacher_is_told_which_tables_have_lost_rolls(served, found_by):
    teacher, (ana, _, cy) = await lesson(served, "Ana", "Bo", "Cy")
    roll = [entry["do"] for entry in await served.log(cy)].index("roll")
    await served.stop()
    if found_by == "check":
        spoil_entry(served, ana, 0)
        spoil_entry(served, cy, roll)
    else:
        set_entry(served, ana, 0, "'{'")
        set_entry(served, cy, roll, "'{'")
    await restart(served, teacher)
    assert "Tables 1 and 3 have lost rolls" in await teacher.sees()
    assert [row["name"] for row in await teacher.sheet("rolls") if row["player"] == "pupil"] == [
        "Bo"
    ]
    assert (await served.visit(f"match={cy.match}", again=cy)).shows("dw-mended")
    assert "table was lost" in (await served.visit(f"match={ana.match}", again=ana)).ended[1]
    await teacher.do("round 2")
    await restart(served, teacher)
    assert "Tables 1 and 3 have lost rolls" in await teacher.sees()


async def test_a_class_whose_game_is_damaged_says_so(served):
    teacher, _ = await lesson(served)
    await served.stop()
    served.sql("UPDATE classes SET plan = replace(plan, 'game=', 'game=x')")
    await restart(served, teacher)
    assert "saved game is damaged" in await teacher.sees()


async def test_deleting_another_class_leaves_the_copy(served):
    await play(served)
    spoil(served, b"SQLite", b"SQLate")
    await restart(served)
    teacher, _ = await lesson(served, "Ana")
    assert "damaged copy" not in await teacher.sees()
    await teacher.do("delete")
    assert len(copies(served)) == 1


@pytest.mark.parametrize("loser", ["the class", "somebody else"])
async def test_a_copy_outlasts_its_class_only_for_anothers_sake_and_then_says_so(served, loser):
    visitor, (teacher, (pupil,)) = await play(served), await lesson(served, "Anabel")
    await served.stop()
    spoil_entry(served, pupil if loser == "the class" else visitor, 2)
    await restart(served, teacher)
    day, stays = date.today() + timedelta(7), loser != "the class"
    warning = f"may hold its names until {day.day} {day:%B %Y}."
    assert (await teacher.get(teacher.address)).body.decode().count(warning) == 2 * stays
    newcomer, _ = await lesson(served)
    assert "damaged copy" not in await newcomer.sees()
    await teacher.do("delete")
    assert (b"Anabel" in on_disk(served), len(copies(served))) == (stays, stays)
    await served.skip(8 * DAY)
    await served.site.expire()
    assert b"Anabel" not in on_disk(served)


async def test_a_copy_of_which_nothing_is_known_stays_its_week(served):
    teacher, _ = await lesson(served)
    (copy := served.folder / "damaged-1.sqlite").touch()
    os.utime(copy, (copy.stat().st_mtime - 6 * DAY,) * 2)
    await restart(served, teacher)
    assert "damaged copy" in await teacher.sees()
    await teacher.do("delete")
    for days, left in [(0, [copy]), (2, [])]:
        await served.skip(days * DAY)
        await served.site.expire()
        assert copies(served) == left


@pytest.mark.parametrize("damaged", ["'{'", "replace(entry, '\"seat\",', '\"seam\",')"])
async def test_names_go_from_a_log_whose_seating_is_damaged(served, damaged):
    teacher, (pupil,) = await lesson(served, "Anabel")
    await teacher.do("round 2")
    await served.start()
    set_entry(served, pupil, 1, damaged)
    await served.skip(31 * DAY)
    await served.site.expire()
    assert b"Anabel" not in on_disk(served)


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_an_older_store_is_not_taken_for_damaged_and_can_be_saved(served, version):
    served.folder.mkdir()
    served.sql((Path(__file__).parents[1] / "data" / f"store-v{version}.sql").read_text())
    older = served.site.store.path.read_bytes()
    await served.site.store.check()
    assert copies(served) == []
    (served.folder / "other").mkdir()
    with closing(Store(served.folder / "other")) as saved:
        saved.path.write_bytes(b"X" + older[1:])
        await saved.check()
        assert rows(saved.path) == rows(served.site.store.path)


def rows(path):
    queries = [
        "* FROM matches",
        "* FROM log",
        "* FROM visits",
        "* FROM class_tables",
        "id, code, teacher, title, touched FROM classes",
    ]
    with closing(sqlite3.connect(path)) as sql:
        return [set(sql.execute(f"SELECT {query}")) for query in queries]
