"""The server's dice never come round again, and a stored roll must be the one that they give."""

from random import Random
from types import SimpleNamespace

import pytest

import dragonwidgets as dw
from tests.app.classroom import school
from tests.app.test_rooms import PAIR, WHEEL
from tests.match.test_match import rolls

ANOTHER_ROLL = """UPDATE log SET entry = json_set(entry, '$.die', 7 - json_extract(entry, '$.die'))
    WHERE json_extract(entry, '$.do') = 'roll'"""


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Fresh seeds still differ from each other, but are the same in every run."""
    source = SimpleNamespace(randbits=Random(1).getrandbits)
    monkeypatch.setattr("dragonwidgets.engine.limits.secrets", source)


def dice_to_come(record):
    """Of a match that has not begun, whatever its game."""
    match = dw.Match("ludo-wheel", seed=int(record["dice"]["seed"]))
    return tuple(rolls(match, 12))


async def dice_of_each_match(served, visitor):
    log = await served.log(visitor)
    return [dice_to_come(entry["record"]) for entry in log if entry["do"] == "open"]


@pytest.mark.parametrize("query", ["game=dragon-wheel&seed=1", PAIR])
async def test_each_new_start_has_new_dice(served, query):
    visitor = await served.visit(query)
    for button in [("dw-reset",), ("dw-reset",), ("dw-mode", 1), ("dw-mode", 0)]:
        await served.click(visitor, *button)
    assert len(set(await dice_of_each_match(served, visitor))) == 5


async def test_each_rematch_with_all_seats_has_new_dice(served):
    host = await served.visit(WHEEL)
    await served.join(host, 1)
    for button in ("dw-close-seats", "dw-reopen") * 2:
        await served.click(host, button)
    assert len(set(await dice_of_each_match(served, host))) == 3


async def test_each_table_of_a_class_has_new_dice_in_each_round(served):
    teacher, pupils = await school(served, "Ana", "Bo", "Cy", size=2)
    for number in (1, 2, 3):
        await teacher.do(f"round {number}")
        for pupil in pupils[::2]:
            await served.click(pupil, "dw-roll")
    games = [dice for pupil in pupils[::2] for dice in await dice_of_each_match(served, pupil)]
    assert len(set(games)) == 6
    assert [int(row["die"]) for row in await teacher.sheet("rolls")] == [dice[0] for dice in games]


async def test_a_stored_roll_that_was_changed_is_not_played(served):
    visitor = await served.visit(PAIR)
    await served.click(visitor, "dw-roll")
    await served.start()
    served.sql(ANOTHER_ROLL)
    again = await served.visit(f"match={visitor.match}", again=visitor)
    assert (served.table(again).match.history, again.shows("dw-mended")) == ((), True)


async def test_a_class_counts_no_stored_roll_that_was_changed(served):
    teacher, (ana, bo, cy, _) = await school(served, "Ana", "Bo", "Cy", "Di", size=2)
    for pupil in (ana, cy):
        await served.click(pupil, "dw-roll")
    await served.start()
    served.sql(f"{ANOTHER_ROLL} AND match = '{bo.match}'")
    teacher.url = served.url
    assert [row["name"] for row in await teacher.sheet("rolls")] == ["Cy"]
