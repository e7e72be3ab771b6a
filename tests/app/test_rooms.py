import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.virtual.kernel import VirtualKernel
from tests.app.conftest import SEED
from tests.app.test_store import FULL
from tests.kernel import at_rest, frame
from tests.school import words

WHEEL = "game=dragon-wheel&room=1&toolbar=1&seats=human,human,human&names=Ana,,"
PAIR = "game=dragon-wheel&room=1&toolbar=1&seats=human,human&names=Ana,"


def banner(visitor):
    return visitor.text("dw-words") if visitor.shows("dw-banner") else None


async def turn(served, visitor):
    await served.click(visitor, "dw-roll")
    await served.click(visitor, "dw-move")


@pytest.mark.parametrize("game", ["snakes-and-ladders", "ludo-dash", "royal-race"])
async def test_two_people_and_a_bot_finish_one_match_before_a_spectator(served, game):
    served.script(6, 6, 1, *[6] * 99)
    options = "stop_at_win=1&six_again=1&tokens=1&finish=clamp&speed=1000"
    host = await served.visit(f"game={game}&room=1&seats=human,random,human&{options}")
    screens = [host, await served.join(host, 2), await served.join(host)]
    match = served.table(host).match
    while not match.state.over:
        for screen in screens:
            screen.send("pick", token=0)
            screen.send("advance")
        await served.skip(1)
    kernel = VirtualKernel(print)
    expected = at_rest(frame(kernel.run(lambda: dw.show(match.copy()))))
    kernel.close()
    for screen in screens:
        await screen.until(lambda s=screen: at_rest(s.frame) == json.loads(json.dumps(expected)))
    played = [entry for entry in await served.log(host) if entry["do"] in ("roll", "move")]
    assert len(played) == len(match.history)
    assert [screen.text("dw-warning") for screen in screens] == [""] * 3


async def test_nobody_acts_beyond_their_rights(served):
    served.script(6, 6)
    host = await served.visit(WHEEL)
    guest, spectator = await served.join(host, 1), await served.join(host)
    await served.click(host, "dw-roll")
    log = await served.log(host)
    for screen in (guest, spectator):
        for name in ("move", "reset", "undo", "rematch", "confirm", "close-seats", "add-bots"):
            screen.click(f"dw-{name}")
        for name in ("stand-in", "take-back", "give-back", "help-out", "make-room", "open-seats"):
            screen.click(f"dw-{name}")
        screen.send("pick", token=0)
        screen.send("upload", [dw.Match("ludo-wheel").to_json().encode()])
        for css_class, seat in [("dw-mode", 1), ("dw-sit", 0), ("dw-leave", 0), ("dw-to-bot", 2)]:
            screen.click(css_class, seat)
    guest.click("dw-sit", 2)
    for name, index in [("dw-to-bot", 1), ("dw-from-bot", 1), ("dw-confirm", 0)]:
        await served.click(host, name, index)
    assert await served.log(host) == log
    assert guest.widget("dw-reset")["tooltip"] == "Only the host can start again."
    assert guest.widget("dw-roll")["tooltip"] == "It is not your turn."
    assert spectator.widget("dw-roll")["tooltip"] == "You are watching, and have no seat."


async def test_racing_actions_are_played_once(served):
    host = await served.visit(WHEEL)
    tabs = [host, await served.visit(f"match={host.match}", again=host)]
    for button in ("dw-roll", "dw-move"):
        for tab in tabs * 2:
            tab.click(button)
        await served.settle()
    rivals = [await served.join(host), await served.join(host)]
    for rival in rivals:
        rival.click("dw-sit", 1)
    await served.settle()
    assert len(served.table(host).match.history) == 2
    assert sorted("you" in rival.text("dw-company") for rival in rivals) == [False, True]


@pytest.mark.parametrize("who", ["host", "friend"])
async def test_a_friend_who_returns_gets_their_seat_back_in_one_tap(served, who):
    host = await served.visit(WHEEL)
    friend = await served.join(host, 1, "<i>Bo")
    await turn(served, host)
    await friend.leave()
    await served.skip(2)
    assert "<i>Bo here" in host.text("dw-company")  # it may be a reload
    await served.skip(9)
    assert (host.text(), banner(host)) == ("Waiting for <i>Bo, who is away.", "<i>Bo is away.")
    await served.click(host, "dw-stand-in")
    friend = await served.visit(f"match={host.match}", again=friend)
    assert not friend.shows("dw-lobby")
    assert banner(friend) == "A bot took your seat while you were away."
    assert banner(host) == "<i>Bo is back, and a bot has their seat."
    await served.click(*((host, "dw-give-back") if who == "host" else (friend, "dw-take-back")))
    assert "<i>Bo you" in friend.text("dw-company")
    assert banner(friend if who == "host" else host) == "<i>Bo is playing again."


async def test_nobody_else_hands_a_seat_back_or_gives_it_up(served):
    host = await served.visit(WHEEL)
    friend, other = await served.join(host, 1, "Bo"), await served.join(host, 2, "Cy")
    spectator = await served.join(host)
    await served.skip(11, silent=[friend])
    await served.click(host, "dw-to-bot", 1)
    await served.skip(0)
    for screen in (other, spectator):
        for button in [("dw-give-back",), ("dw-from-bot", 1), ("dw-leave", 0), ("dw-sit", 1)]:
            await served.click(screen, *button)
    for screen in (other, spectator, host):
        await served.click(screen, "dw-take-back")
    await served.click(host, "dw-leave", 2)
    assert host.text("dw-company") == "Ana youBo botCy here1 watching"
    assert banner(host) == "Bo is back, and a bot has their seat."


async def test_somebody_seated_stands_in_for_a_host_until_that_one_is_back(served):
    host = await served.visit(WHEEL)
    spectator, friend = await served.join(host), await served.join(host, 2, "Cy")
    await served.skip(120)
    await host.leave()
    await served.skip(21)
    assert banner(friend) == "Ana is away. You become host in 40 seconds."
    assert banner(spectator) == "The host is away. Cy becomes host in 40 seconds."
    assert friend.widget("dw-reset")["disabled"]
    await served.skip(40)
    assert banner(spectator) == "Cy is host while the host is away."
    assert [s.widget("dw-reset")["disabled"] for s in (friend, spectator)] == [False, True]
    host = await served.visit(f"match={host.match}", again=host)
    assert [s.widget("dw-reset")["disabled"] for s in (host, friend)] == [False, True]
    assert banner(friend) == "Ana is back, and is host again."


async def test_the_first_seat_that_is_there_stands_in_a_minute_after_a_restart(served):
    host = await served.visit("game=dragon-wheel&room=1&seats=human,human,human,human")
    di, cy, _ = [await served.join(host, *at) for at in [(3, "Di"), (2, "Cy"), (1, "Bo")]]
    await served.start()
    await served.skip(100)
    di, cy = [await served.visit(f"match={host.match}", again=each) for each in (di, cy)]
    await served.skip(12)
    assert "Cy becomes host in" in banner(di)
    serial = di.frame["serial"]
    await served.skip(50)
    assert [screen.widget("dw-reset")["disabled"] for screen in (cy, di)] == [False, True]
    await served.visit(f"match={host.match}", again=host)
    assert di.frame["serial"] == serial  # no board starts afresh as people come and go


async def test_a_dead_connection_is_noticed_soon_and_closed_late(served):
    host = await served.visit(PAIR)
    friend = await served.join(host, 1, "Bo")
    await served.skip(11, silent=[friend])
    assert (host.text("dw-company"), friend.ended) == ("Ana youBo away", None)
    await served.skip(0)
    assert host.text("dw-company") == "Ana youBo here"
    await served.skip(limits.SILENT_SECONDS + 1, silent=[friend])
    assert friend.ended[0] == 1001


async def test_a_quiet_page_is_pinged_and_sent_a_sign_of_life(served):
    visitor = await served.visit(PAIR)
    (visit,) = served.site.visits._open
    acted, count = visit.presence.acted, len(visitor.heard)
    served._skipped += 4
    served.site.sweep()
    await visitor.until(lambda: len(visitor.heard) > count)
    while visit.presence.heard < acted + 4:
        await asyncio.sleep(0.01)
    assert visit.presence.acted == acted


async def test_the_others_have_the_whole_turn_played_of_somebody_who_does_not_tap(served):
    served.script(6, 6, 2, 1)
    host = await served.visit(f"{PAIR}&six_again=1")
    friend, spectator = await served.join(host, 1, "Bo"), await served.join(host)
    match = served.table(host).match
    await served.click(friend, "dw-help-out")
    await served.skip(14)
    assert (banner(friend), match.history) == (None, ())
    await served.skip(2)
    assert (banner(friend), banner(host)) == ("Waiting for Ana.", None)
    await served.click(spectator, "dw-help-out")
    assert match.history == ()
    friend.click("dw-help-out")
    await served.click(friend, "dw-help-out")
    assert ([step.die for step in match.history[::2]], match.state.turn) == ([6, 6, 2], 1)
    await turn(served, friend)
    host.send("catch-up")  # as a page does by itself, with nobody at it
    await served.skip(1)
    assert banner(friend).startswith("Ana is away.")  # with no second wait
    assert "was played for you" in banner(host)
    await served.click(host, "dw-here")
    assert (banner(host), banner(friend)) == (None, None)


async def test_a_host_without_a_seat_has_a_turn_played_up_to_its_win(served):
    served.script(*[6] * 9)
    host = await served.visit("game=ludo-dash&room=1&seats=human,human&names=Ana,&speed=1000")
    await served.click(host, "dw-leave", 0)
    assert host.text("dw-company") == "Red freeGreen free1 watching"
    bo, _ = await served.join(host, 0, "Bo"), await served.join(host, 1)
    await served.skip(16)
    await served.click(bo, "dw-help-out")
    assert served.table(host).match.history == ()
    await served.click(host, "dw-help-out")
    await served.skip(16)
    assert (served.table(host).match.state.winner, host.shows("dw-help-out")) == (0, False)


async def test_the_first_turn_has_more_time_while_the_table_fills(served):
    served.stop_the_clock()
    host = await served.visit(WHEEL)
    await served.skip(33)
    friend = await served.join(host, 1)
    await served.skip(25)
    assert banner(friend) is None
    await served.skip(15)
    assert banner(friend) == "Waiting for Ana."
    await served.join(host, 2)
    await served.skip(1)
    assert banner(friend) is None
    await served.skip(15)
    assert banner(friend) == "Waiting for Ana."


@pytest.mark.parametrize("query", [PAIR, WHEEL], ids=["full", "with an empty seat"])
async def test_a_new_name_buys_no_time_and_a_roll_does(served, query):
    host = await served.visit(query)
    friend = await served.join(host, 1)
    await served.skip(10)
    await served.click(host, "dw-roll")
    await served.skip(10)
    assert banner(friend) is None
    host.type("dw-your-name", "Anabel")
    await served.skip(6)
    assert banner(friend) == "Waiting for Anabel."


async def test_the_table_plays_a_bot_once_however_many_pages_show_it(served, monkeypatch):
    rolled = []
    served.script(1, 1)
    host = await served.visit("game=dragon-wheel&room=1&seats=human,random,human&speed=1000")
    screens = [host, await served.join(host, 2), await served.join(host)]
    room = served.table(host)
    monkeypatch.setattr(
        room, "submit", lambda *args, submit=room.submit: rolled.append(submit(*args))
    )
    await turn(served, host)
    await screens[1].until(lambda: not screens[1].widget("dw-roll")["disabled"])
    assert (len(rolled), len(room.match.history)) == (4, 4)


async def test_a_bots_move_that_could_not_be_saved_is_tried_again(served):
    host = await served.visit("game=dragon-wheel&room=1&seats=human,random,human&speed=1000")
    served.sql(FULL.replace("ON log", "ON log WHEN NEW.seq > 3"))
    await turn(served, host)
    await host.until(lambda: "cannot save" in host.text("dw-warning"))
    served.sql("DROP TRIGGER no")
    await served.skip(4)
    await host.until(lambda: "Nobody plays Jade" in host.text())
    assert host.text("dw-warning") == ""


async def test_a_room_goes_on_after_a_change_that_went_wrong(served, monkeypatch):
    host = await served.visit(PAIR)
    with monkeypatch.context() as patch:
        patch.setattr(dw.Match, "roll", lambda match: 1 / 0)
        await served.click(host, "dw-roll")
    assert "Something went wrong" in host.text("dw-warning")
    await served.click(host, "dw-roll")
    assert "Ana rolled" in host.text()


async def test_one_device_too_shows_a_roll_only_once_it_is_on_disk(served):
    visitor = await served.visit("game=dragon-wheel")
    with closing(sqlite3.connect(served.site.store.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        visitor.click("dw-roll")
        for _ in range(3):
            await visitor.catch_up()
        assert "rolled" not in visitor.text()
    await visitor.until(lambda: "rolled" in visitor.text())


async def test_undo_takes_back_only_the_last_move_and_tells_no_die_to_come(served):
    served.script(6, 6, 3)
    host = await served.visit(PAIR)
    friend = await served.join(host, 1)
    for player in (host, friend):
        await turn(served, player)
    for _ in range(3):
        await served.click(host, "dw-undo")
    match = served.table(host).match
    assert (len(match.history), match.state.die, match.state.turn) == (3, 6, 1)
    assert banner(friend) == "Ana took back a move."
    await served.click(friend, "dw-move")
    await served.click(host, "dw-roll")
    await served.click(host, "dw-undo")
    assert (len(match.history), host.widget("dw-undo")["disabled"]) == (5, True)
    await served.start()
    assert served.table(await served.join(host)).match.history == match.history


async def test_a_guests_gold_button_takes_a_seat(served):
    guest = await served.join(await served.visit(PAIR))
    gold = [
        "dw-on" in guest.widget(name, at)["_dom_classes"]
        for name, at in (("dw-sit", 1), ("dw-done", 0))
    ]
    assert (guest.shows("dw-lobby"), gold) == (True, [True, False])


async def test_somebody_who_left_their_seat_is_offered_one(served):
    host = await served.visit(PAIR)
    friend = await served.join(host, 1)
    await served.click(friend, "dw-leave", 1)
    assert banner(friend) == "You are watching. A seat is free."
    await served.click(host, "dw-add-bots")
    assert "ask the host to free a bot" in banner(friend)
    await served.click(host, "dw-make-room")
    await served.click(friend, "dw-join-in")
    await served.click(friend, "dw-sit", 1)
    assert (friend.shows("dw-lobby"), friend.text("dw-refusal")) == (True, "Type your name first.")
    friend.type("dw-your-name", "Bo")
    await served.click(friend, "dw-sit", 1)
    assert (friend.shows("dw-lobby"), friend.text("dw-company")) == (False, "Ana hereBo you")


async def test_a_rematch_opens_closed_seats_for_somebody_who_came_late(served):
    host = await served.visit(WHEEL)
    await served.join(host, 2, "Cy")
    await served.click(host, "dw-close-seats")
    late = await served.join(host)
    assert "rematch with all seats" in banner(late)
    await served.click(host, "dw-open-seats")
    await served.click(late, "dw-sit", 1)
    assert late.text("dw-company") == "Ana hereAzure youCy here"


async def test_seats_are_closed_once_never_down_to_one_and_the_rules_stay(served):
    host = await served.visit(f"{WHEEL}&tokens=2&six_again=1")
    rules = served.table(host).match.rules
    await served.click(host, "dw-close-seats")
    assert "A match needs two players" in host.text("dw-warning")
    await served.join(host, 1)
    for button in ("dw-close-seats", "dw-close-seats", "dw-reopen"):
        await served.click(host, button)
    assert [entry["do"] for entry in await served.log(host)].count("close") == 1
    assert served.table(host).match.rules == rules


async def test_one_banner_asks_one_thing_at_a_time(served):
    first = await served.visit(WHEEL)
    await served.click(first, "dw-roll")
    again = await served.visit(WHEEL, again=first)
    assert (len(again.find("dw-banner")), again.shows("dw-add-bots")) == (1, False)
    assert banner(again).startswith("You have an unfinished match")
    await served.click(again, "dw-stay")
    assert (banner(again), again.shows("dw-resume")) == ("2 seats are empty.", False)


async def test_play_that_reaches_an_empty_seat_goes_on_without_it_in_one_tap(served):
    served.script(6)
    host = await served.visit(WHEEL)
    friend = await served.join(host, 2, "Cy")
    assert banner(host) == "One seat is empty."
    await turn(served, host)
    assert friend.text() == "Nobody plays Azure yet. The host can go on without."
    await served.click(host, "dw-close-seats")
    assert banner(friend) == "Ana closed the empty seats."
    await served.start()
    friend = await served.visit(f"match={host.match}", again=friend)
    state = served.table(friend).match.state
    assert (state.rules.sides, state.positions, state.turn) == ((0, 2), ((0,), (-1,)), 1)
    assert friend.text("dw-company") == "Ana awayCy you"
    assert not friend.widget("dw-roll")["disabled"]
    friend.click("dw-log")
    friend.click("dw-download")
    await friend.until(lambda: hasattr(friend, "download"))
    assert friend.text("dw-moves") == "1Ana rolled 6: yard → 1."
    assert dw.Match.from_json(friend.download).history == served.table(friend).match.history


async def test_the_empty_seats_go_to_bots_in_one_tap(served):
    host = await served.visit(WHEEL)
    assert (host.shows("dw-add-bots"), host.shows("dw-close-seats")) == (True, False)
    await served.click(host, "dw-add-bots")
    assert (host.text("dw-company"), banner(host)) == ("Ana youAzure botJade bot", None)


@pytest.mark.parametrize(
    ("button", "index", "news"),
    [
        ("dw-reset", 0, "a new match"),
        ("dw-rematch", 0, "a new match"),
        ("dw-mode", 1, "Snakes & Ladders"),
    ],
)
async def test_the_host_is_asked_before_a_match_is_wiped_and_the_rest_are_told(
    served, button, index, news
):
    host = await served.visit(WHEEL)
    friend, room = await served.join(host, 1), served.table(host)
    await turn(served, host)
    for answer, steps in [("dw-decline", 2), ("dw-confirm", 0)]:
        await served.click(host, button, index)
        assert (banner(host), len(room.match.history)) == ("This ends the match for everybody.", 2)
        await served.click(host, answer)
        assert len(room.match.history) == steps
    assert banner(friend) == f"Ana started {news}."
    listed = await served.site.store.unfinished(room.seating.host)
    names = ["Ana", "Azure", "Jade"]
    assert sorted(kept.summary[:2] for kept, _ in listed) == [(0, names), (1, names)]


async def test_the_gallery_has_the_latest_names_and_a_wiped_match_keeps_its_seats(served):
    host = await served.visit(PAIR)
    for button in ("dw-reset", "dw-roll"):
        await served.click(host, button)
    friend = await served.join(host, 1, "Bo")
    assert "Round 1 · Ana, Bo" in words(await host.get(""))
    for button in ("dw-reset", "dw-confirm"):
        await served.click(host, button)
    (wiped,) = set(re.findall(r"match=(\w+)", (await host.get("")).body.decode())) - {host.match}
    friend = await served.visit(f"match={wiped}", again=friend)
    assert friend.text("dw-company") == "Ana awayBo you"


async def test_the_seed_never_reaches_a_browser(served):
    served.script()
    host = await served.visit(WHEEL)
    for button in ("dw-roll", "dw-log", "dw-download"):
        await served.click(host, button)
    await host.until(lambda: hasattr(host, "download"))
    assert len(dw.Match.from_json(host.download).history) == 1
    assert str(SEED) in str(await served.log(host))
    assert str(SEED).encode() not in b"".join(host.heard)


async def test_a_rooms_coach_is_for_everybody_and_a_try_is_for_one_screen(served):
    dw.expert("ur", tokens=2)
    host = await served.visit("game=ur&tokens=2&room=true&coach=true&speed=1000")
    guest = await served.join(host, 1)
    room = served.table(host)

    def play_badly(match):
        match.roll()
        match.move(next((move for move, _ in reversed(dw.advise(match.state))), None))

    while not room.match.state.over or not dw.review(room.match).mistakes:
        room.match.reset() if room.match.state.over else play_badly(room.match)
    await served.settle()
    erring = (host, guest)[dw.review(room.match).mistakes[0].seat]
    record, log = room.match.to_json(), await served.log(host)
    await served.click(erring, "dw-open-review")
    await erring.until(lambda: erring.shows("dw-review"))
    for button in ("dw-mistake", "dw-try"):
        await served.click(erring, button)
    erring.send("pick", token=erring.frame["picks"][0]["token"])
    await served.settle()
    assert ["only a try" in v.text("dw-coach-words") for v in (host, guest)].count(True) == 1
    assert (room.match.to_json(), await served.log(host)) == (record, log)
