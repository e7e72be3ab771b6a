"""The store, on a computer whose date is wrong."""

import asyncio
import re
from datetime import date, timedelta

import pytest

from tests.app.conftest import DAY
from tests.school import Teacher, words

YEAR = 365 * DAY


async def play(served, again=None):
    visitor = await served.visit("game=dragon-wheel", again=again)
    await served.click(visitor, "dw-roll")
    return visitor


async def restart(served, clock_error):
    await served.stop()
    served.clock_error = clock_error
    await served.start()
    await served.site.expire()


async def pass_days(served, days):
    await served.skip(days * DAY)
    await served.site.expire()


async def listed(served, visitor):
    return re.findall(r"match=(\w+)", (await served.get("", by=visitor)).body.decode())


async def has_names(served, teacher):
    kept = await served.site.store.find_class("code", teacher.code)
    return '"nameless": false' in kept.plan


def in_days(days):
    day = date.today() + timedelta(days)
    return f"{day.day} {day:%b}"


@pytest.mark.parametrize("days_off", [0, 29, 60])
async def test_what_is_played_while_the_clock_is_behind_has_its_thirty_days(
    served, days_off, capsys
):
    first = await play(served)
    await served.start()
    await served.skip(days_off * DAY)
    await restart(served, -20 * YEAR)
    assert capsys.readouterr().err.count("clock is behind") == 1
    second, third = await play(served, first), await play(served, first)
    assert await listed(served, first) == [third.match, second.match, first.match]
    assert f"Kept until {in_days(30)}" in words(await served.get("", by=first))
    await restart(served, 0)
    assert await listed(served, first) == [
        third.match,
        second.match,
        *[first.match] * (days_off < 30),
    ]
    await pass_days(served, 29)
    assert (await listed(served, first))[:2] == [third.match, second.match]
    await pass_days(served, 2)
    assert await listed(served, first) == []
    assert "clock" not in capsys.readouterr().err


async def test_the_clock_may_be_set_back_while_the_server_runs(served):
    visitor = await play(served)
    served.clock_error = -60 * DAY
    await served.click(visitor, "dw-reset")
    await served.click(visitor, "dw-roll")
    served.clock_error = 0
    await served.site.expire()
    assert len(await listed(served, visitor)) == 2


@pytest.mark.parametrize("started", ["before", "meanwhile"])
async def test_a_class_that_is_used_while_the_clock_is_behind_keeps_its_names(served, started):
    teacher = await Teacher(served.url).start()
    await served.skip(20 * DAY)
    await restart(served, -YEAR)
    if started == "meanwhile":
        teacher = await Teacher(served.url).start()
    teacher.url = served.url
    assert f"names go on {in_days(30)}" in await teacher.sees()
    await served.skip(1)
    while (await served.site.classes.by_code(teacher.code)).unsaved:
        await asyncio.sleep(0.01)
    await restart(served, 0)
    for days, kept in [(29, True), (2, False)]:
        await pass_days(served, days)
        assert await has_names(served, teacher) == kept


async def test_a_clock_that_leaps_ahead_for_some_days_deletes_no_match(served):
    first = await play(served)
    await restart(served, YEAR)
    assert "Kept until" not in words(await served.get("", by=first))
    second = await play(served, first)
    await pass_days(served, 6)
    await restart(served, 0)
    assert await listed(served, first) == [second.match, first.match]


async def test_after_a_year_without_use_old_matches_go_a_week_after_the_next(served):
    first = await play(served)
    await restart(served, YEAR)
    second = await play(served, first)
    await pass_days(served, 8)
    assert await listed(served, first) == [second.match]


async def test_dates_from_a_clock_that_was_ahead_do_not_keep_names_for_ever(served):
    await restart(served, 70 * YEAR)
    teacher = await Teacher(served.url).start()
    await restart(served, 0)
    for days, kept in [(31, True), (29, True), (2, False)]:
        await pass_days(served, days)
        assert await has_names(served, teacher) == kept


@pytest.mark.parametrize("errors", [(-20, -10), (-10, -20)])
async def test_a_second_wrong_date_is_not_believed_either(served, errors):
    visitor = await play(served)
    for years in errors:
        await restart(served, years * YEAR)
    await pass_days(served, 29)
    assert f"Kept until {in_days(30)}" in words(await served.get("", by=visitor))


async def test_a_copy_that_is_made_while_the_clock_is_behind_has_its_week(served):
    await play(served)
    await served.stop()
    served.site.store.path.write_bytes(b"X" + served.site.store.path.read_bytes()[1:])
    await restart(served, -YEAR)
    await restart(served, 0)
    assert len(list(served.folder.glob("damaged-*.sqlite"))) == 1
