"""A pupil who joins again in another browser."""

import pytest

import dragonwidgets as dw
from dragonwidgets.pages.links import pack_game
from dragonwidgets.rulebook.game import spec_of
from tests.app.classroom import school, seating
from tests.app.conftest import DAY
from tests.app.test_store import FULL
from tests.school import take_a_seat, words

ONE_ROLL = pack_game(spec_of(dw.Game.track(6, finish="clamp")))


async def come_back(served, teacher, name):
    served.visitors.append(newcomer := await teacher.admit(name))
    await served.settle()
    return newcomer


async def reload(served, pupil):
    await pupil.until(lambda: pupil.ended)
    return await served.visit(f"match={pupil.match}", again=pupil)


async def names_in(teacher, sheet):
    return [row["name"] for row in await teacher.sheet(sheet) if row["player"] == "pupil"]


async def test_one_tap_gives_a_seat_back_and_every_roll_is_one_pupils(served):
    served.script(*[1] * 9)
    teacher, (ben, ana) = await school(served, "Ben", "Ana", size=2)
    await served.click(ben, "dw-roll")
    again = await come_back(served, teacher, "ben")
    await served.click(again, "dw-roll")
    assert await teacher.button("same") is None  # Ben's phone still answers
    await served.skip(11, silent=[ben])
    assert "Has Ben of table 1 come back as ben 2 ?" in await teacher.sees()
    await teacher.do(await teacher.button("same"))
    await ben.until(lambda: ben.ended)
    assert "another browser" in ben.ended[1]
    again = await reload(served, again)
    assert (again.match, again.text("dw-place")) == (ana.match, "Ben · Table 1 · Round 1")
    for pupil in (ana, again):
        await served.click(pupil, "dw-roll")
    assert await names_in(teacher, "rolls") == ["Ben", "Ana", "Ben", "Ben"]
    assert ("2 pupils" in await teacher.sees(), await teacher.button("same")) == (True, None)
    await served.start()
    teacher.url = served.url
    await served.skip(31 * DAY)
    await served.site.expire()
    first, other, *later = await names_in(teacher, "rolls")
    assert (later, first != other, first[:6]) == ([first, first], True, "Pupil ")


async def test_a_seat_can_move_on_again_and_its_old_browser_can_be_another_pupils(served):
    served.script(6)
    teacher, (ben,) = await school(served, "Ben", size=1, made=ONE_ROLL)
    await served.click(ben, "dw-roll")
    for name in ("Benny", "Benjamin"):
        await served.click(again := await come_back(served, teacher, name), "dw-roll")
        await teacher.do("give", was=await teacher.key_of("Ben"), now=await teacher.key_of(name))
    assert (await reload(served, again)).match == ben.match
    await take_a_seat(ben, teacher.code, "Cy")
    assert await names_in(teacher, "rolls") == await names_in(teacher, "results") == ["Ben"] * 3


@pytest.mark.parametrize("proof", ["taps", "no", "renamed"])
async def test_the_teacher_is_not_asked_about_two_pupils_who_share_a_name(served, proof):
    teacher, (ben, _) = await school(served, "Ben", "Ben", size=2)
    await served.skip(16)
    assert await teacher.button("same")  # the table is waiting for Ben
    if proof == "taps":
        await served.click(ben, "dw-more")
    elif proof == "no":
        await teacher.do(await teacher.button("apart"))
    else:
        await teacher.do(f"rename {await teacher.key_of('Ben 2')}", name="Ben K")
    await served.skip(1)
    assert (await teacher.waits_for(), await teacher.button("same")) == (["Ben"], None)


async def test_a_seat_that_cannot_be_given_back_stays_as_it_is(served):
    teacher, _ = await school(served, "Ben", "Benny", size=2)
    ben, benny = await teacher.key_of("Ben"), await teacher.key_of("Benny")
    assert "two different names" in words(await teacher.do("give", was=ben, now=ben))
    assert "no longer in the class" in words(await teacher.do("give", was=ben, now=""))
    served.sql(FULL)
    assert "disk is full" in words(await teacher.do("give", was=ben, now=benny))
    assert seating(served) == [("Ben", "Benny")]
