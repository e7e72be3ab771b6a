"""A room's names, score and reactions, and the taps that come twice."""

import json
import unicodedata

import pytest

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.table.keeping.ledger import seat_entry
from dragonwidgets.table.seatings.names import likeness, visible_name
from tests.app.test_links import read
from tests.app.test_rooms import PAIR, WHEEL, banner, turn
from tests.app.test_way_on import SHORT

RACE = f"game=own&made={SHORT}&room=1&toolbar=1&speed=1000&names=Ana,&seats=human,human"
INVISIBLE = ["\u200b", "\u3164", "\u2800 \u2800", "\u200d\ufe0f", "\u0301", "\U000e0041", "\u202e"]


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(OptionError, match="the others can see"):
        visible_name(name)
    with pytest.raises(OptionError, match="the others can see"):
        read(f"game=ur&room=1&names={name},Bo")


def test_names_are_alike_whatever_their_case_spacing_or_form():
    wide, apart = "\uff3aoë\u00a0Groß", unicodedata.normalize("NFD", "Zoë Groß")
    alike = ["Zoë Groß", "ZOË  GROSS", "zoëgroß", "Zo\u200bë Groß\u3164", wide, apart]
    others = ["Zoe Groß", "Zoë Groß 2", "👩\u200d🚀", "李", "علی\u200cمحمد"]
    assert len({likeness(visible_name(name)) for name in alike}) == 1
    assert len({likeness(name) for name in [*alike, *others]}) == 1 + len(others)
    assert list(map(visible_name, others)) == others


def test_a_bot_that_gives_way_in_a_link_takes_its_name_along():
    match = read("game=ludo-dash&room=1&seats=human,hunter,hunter&names=Ana,HAL,R2").match
    assert match.names == ("Ana", "Green", "R2")


async def test_a_persons_name_is_theirs_alone_and_a_colours_is_anybodys(served):
    host = await served.visit(WHEEL)
    friend = await served.join(host, 1, " aNA")
    assert (friend.shows("dw-lobby"), "has that name" in friend.text("dw-refusal")) == (True, True)
    friend.type("dw-your-name", "jade")
    await served.click(friend, "dw-sit", 1)
    assert (friend.shows("dw-lobby"), friend.text("dw-refusal")) == (False, "")
    await served.skip(11, silent=[friend])
    await served.click(host, "dw-to-bot", 1)
    host.type("dw-your-name", "Jade")  # who may yet take the seat back
    await served.settle()
    assert served.table(host).match.names == ("Ana", "jade", "Jade 2")


async def test_a_room_that_was_stored_with_such_names_still_opens_and_plays(served):
    host = await served.visit(WHEEL)
    await served.start()
    rows = [json.dumps(seat_entry(1, "Ana", holder="x")), json.dumps(seat_entry(2, "\u200b"))]
    for seq, row in enumerate(rows, 2):
        served.sql(f"INSERT INTO log VALUES ('{host.match}', {seq}, '{row}')")
    host = await served.visit(f"match={host.match}", again=host)
    await turn(served, host)
    match = served.table(host).match
    assert (match.names, len(match.history)) == (("Ana", "Ana", "\u200b"), 2)


async def test_the_score_follows_people_through_rematches_an_undo_and_a_restart(served):
    served.script(6, 1, 6, 6)
    host = await served.visit(RACE)
    friend = await served.join(host, 1, "Bo")
    for screen, button in [(host, "roll"), (host, "again"), (host, "roll"), (friend, "roll")]:
        await served.click(screen, f"dw-{button}")
    assert friend.text("dw-company") == "Ana here 1Bo you 1"
    await served.click(host, "dw-undo")
    assert friend.text("dw-company") == "Ana here 1Bo you 0"
    for button in ("dw-rematch", "dw-confirm", "dw-roll", "dw-leave"):
        await served.click(host, button)
    await served.join(host, 0, "Cy")
    await served.click(friend, "dw-leave", 1)
    host.type("dw-your-name", "Anabel")
    await served.click(host, "dw-sit", 1)
    await served.start()
    host = await served.visit(f"match={host.match}", again=host)
    assert host.text("dw-company") == "Cy away 0Anabel you 2"


async def test_a_friend_starts_the_rematch_only_once_the_host_has_not(served):
    served.script(6)
    served.stop_the_clock()
    host = await served.visit(RACE)
    friend, spectator = await served.join(host, 1, "Bo"), await served.join(host)
    await served.click(host, "dw-roll")
    log = await served.log(host)
    await served.skip(25)
    await served.click(friend, "dw-play-again")
    await served.skip(6)
    for screen, button in [(spectator, "dw-play-again"), (friend, "dw-undo")]:
        await served.click(screen, button)
    assert (await served.log(host), banner(friend)) == (log, "You can start a rematch.")
    friend.click("dw-again")
    await served.click(friend, "dw-again")
    assert (banner(host), friend.text("dw-warning")) == ("Bo started a new match.", "")
    assert friend.widget("dw-reset")["disabled"]


async def test_a_host_who_slept_through_the_end_is_asked_whether_they_are_there(served):
    served.script(6)
    host = await served.visit(RACE)
    friend = await served.join(host, 1, "Bo")
    await served.skip(16)
    await served.click(friend, "dw-help-out")
    assert (banner(host).startswith("Are you there?"), host.shows("dw-here")) == (True, True)
    assert banner(friend) == "You can start a rematch."


async def test_a_friend_settles_empty_seats_only_when_play_stands_there_without_the_host(served):
    host = await served.visit(WHEEL)
    friend, spectator = await served.join(host, 1, "Bo"), await served.join(host)
    await served.skip(31)
    await served.click(friend, "dw-add-bots")
    await served.click(friend, "dw-help-out")
    await turn(served, friend)
    await served.click(spectator, "dw-add-bots")
    assert (banner(friend), served.table(host).seating.empty_seats) == ("One seat is empty.", [2])
    await served.click(host, "dw-here")
    await served.click(friend, "dw-close-seats")
    assert (banner(friend), served.table(host).seating.empty_seats) == (None, [2])


async def test_a_reaction_shows_for_a_moment_one_at_a_time_and_can_be_muted(served):
    host = await served.visit(PAIR)
    friend, spectator = await served.join(host, 1, "Bo"), await served.join(host)
    log, reactions = await served.log(host), served.table(host).seating.reactions
    await served.click(spectator, "dw-react")
    await served.click(spectator, "dw-mute-reactions")
    for screen, emoji in [(friend, 1), (friend, 2), (spectator, 0)]:
        await served.click(screen, "dw-emoji", emoji)
    assert host.text("dw-company") == "Ana youBo here😂1 watching"
    assert (spectator.text("dw-company"), len(reactions._shown)) == ("Ana hereBo here1 watching", 1)
    await served.skip(3)
    assert host.text("dw-company") == "Ana youBo here1 watching"
    host.send("recall", no_reactions=True)
    for screen in (host, friend):
        await served.click(screen, "dw-emoji", 0)
    assert [s.text("dw-company").count("👍") for s in (host, friend)] == [1, 2]
    assert await served.log(host) == log
    await served.stop()
    assert reactions.listeners == []


@pytest.mark.parametrize("prompt", [True, False], ids=["answered at once", "answered late"])
async def test_a_double_tap_does_its_work_once_and_gives_no_error(served, prompt):
    served.script(*[1] * 9)
    host = await served.visit("game=dragon-wheel&room=1&toolbar=1&seats=human,human,human,human")
    friend, room = await served.join(host), served.table(host)
    friend.type("dw-your-name", "Bo")

    async def twice(screen, button, index=0, entries=1):
        before = len(await served.log(host))
        screen.click(f"dw-{button}", index)
        if prompt:
            await served.settle()
        await served.click(screen, f"dw-{button}", index)
        made, said = len(await served.log(host)) - before, ("dw-warning", "dw-refusal")
        assert (made, *map(screen.text, said)) == (entries, "", ""), button

    for button in ("sit", "leave"):
        await twice(friend, button, 1)
    for button in ("to-bot", "from-bot"):
        await twice(host, button, 2)
    await twice(host, "add-bots", entries=3)
    await twice(host, "make-room")
    await twice(friend, "sit", 1)
    for seat in (2, 3):
        await served.click(host, "dw-from-bot", seat)
    await twice(host, "close-seats")
    for button in ("roll", "move", "undo", "move"):
        await twice(host, button)
    await served.skip(16)
    await twice(host, "help-out", entries=2)
    await twice(host, "reopen", entries=0)
    await twice(host, "confirm")
    await turn(served, host)
    await twice(host, "stand-in")
    assert room.seating.bot_seats == [1]
    await served.click(friend, "dw-here")
    await twice(friend, "take-back")
