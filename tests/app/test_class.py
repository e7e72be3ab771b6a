import asyncio
import re
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest

import dragonwidgets as dw
from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.classes.charts import charts
from dragonwidgets.table.seatings.school import DELETED
from tests.app.classroom import SPRINT, group_of, play_out, school, seating
from tests.app.conftest import DAY
from tests.app.test_store import FULL
from tests.light import Visitor
from tests.school import Teacher, act, submit, words

DATA = Path(__file__).parents[1] / "data"
SAMPLE = DATA / "store-v2.sql"


async def forecast_is_there(served):
    while group_of(served).forecast is None:
        await asyncio.sleep(0.01)


async def test_pupils_fill_tables_bots_fill_the_rest_and_a_late_pupil_gets_in(served):
    teacher = await Teacher(served.url).start(**SPRINT, size=3)
    pupils = await asyncio.gather(*(teacher.admit("Ana") for _ in range(4)))
    served.visitors += [*pupils, await teacher.admit(" Solo ", alone="true")]
    anas = ("Ana", "Ana 2", "Ana 3"), ("Ana 4", "Blue", "Green")
    assert seating(served) == [*anas, ("Solo", "Blue", "Green")]
    assert [table.seating.bot_seats for table in group_of(served).tables] == [[], [], [1, 2]]
    await teacher.do("fill")
    for name in ("Late", "Later", "Last"):
        served.visitors.append(await teacher.admit(name))
    assert seating(served)[1::2] == [("Ana 4", "Late", "Later"), ("Last", "Blue", "Green")]
    assert group_of(served).tables[3].seating.bot_seats == [1, 2]
    again = await pupils[0].get(f"join?code={teacher.code.lower()}+", follow_redirects=False)
    assert pupils[0].match in again.headers["Location"]


async def test_the_page_and_the_files_pool_every_roll_of_every_round(served, tmp_path):
    teacher, pupils = await school(served, "=1+1", "Bo;@x", "<i>Zoë", "May 2", size=3)
    await teacher.do("fill")
    histories = []
    for number in (2, 3):
        await play_out(served, pupils)
        histories += [table.match.history for table in group_of(served).tables]
        for _ in range(2):  # a doubled click
            await teacher.do(f"round {number}")
    dice = [step.die for steps in histories for step in steps if step.is_roll]
    rolls, results = await teacher.sheet("rolls"), await teacher.sheet("results")
    assert Counter(int(row["die"]) for row in rolls) == Counter(dice)
    assert {row["name"] for row in rolls} == {"'=1+1", "Bo;'@x", "'<i>Zoë", "'May 2", ""}
    assert sorted(int(r["rolls"]) for r in results if r["won"] == "1") == sorted(
        len(h) // 2 for h in histories
    )
    seen = await teacher.sees()
    assert f"Faces rolled {len(dice)} rolls" in seen
    assert "Round 3 · 4 pupils" in seen
    assert "<i>Zoë" in seen
    await forecast_is_there(served)
    faces, waits, lengths, wins = charts(group_of(served))
    assert [bar.seen for bar in faces.bars] == [dice.count(face) for face in range(1, 7)]
    assert (waits.total, lengths.total, wins.total) == (dice.count(6), 4, 4)
    for chart in (faces, waits, lengths, wins):
        assert (sum(bar.chance for bar in chart.bars), chart.basis) == (pytest.approx(1), None)
    assert wins.bars[0].chance == dw.odds(histories[0][0].before)[0]
    await teacher.do("show wins")
    assert ("Fair die" in seen, "Fair die, exact" in await teacher.sees()) == (False, True)
    (tmp_path / "rolls.csv").write_bytes((await teacher.get(f"{teacher.address}/rolls.csv")).body)
    assert sorted(dw.read_rolls(tmp_path / "rolls.csv")) == sorted(dice)


async def test_a_wait_for_a_six_runs_from_the_last_one_across_seats_and_rounds(served):
    served.script(1, 6, 6, 1, 2)  # a whole game, and the same in each round
    teacher, pupils = await school(served, "Ana", "Bo", size=2)
    for number in (1, 2):
        await teacher.do(f"round {number}")
        await play_out(served, pupils)
    page = (await teacher.get(teacher.address)).body.decode()
    chart = re.search(r'id="waits-bars".*?</ol>', page, re.DOTALL)[0]
    bars = re.findall(r"<bdi>(.*?)</bdi></span>\s*<div><b>(\d+)", chart)
    assert dict(bars) == {"1": "2", "2": "1", "4": "1"}


async def test_a_mystery_die_is_loaded_and_nothing_tells_until_it_is_revealed(served):
    def anonymous(text):
        return re.sub(r"[0-9a-f]{16,}|\b[B-Z]{5}\b|data:image[^\"]*", "", text)

    fair = await Teacher(served.url).start(**SPRINT, size=1, die="unloaded")
    await forecast_is_there(served)
    fair_page = (await fair.get(fair.address)).body.decode()
    await fair.do("reveal")
    assert "It was fair!" in await fair.sees()
    served.site.classes._open.clear()
    teacher, _ = await school(served, size=1, die="loaded", face=3, toolbar="true")
    await forecast_is_there(served)
    assert anonymous((await teacher.get(teacher.address)).body.decode()) == anonymous(fair_page)
    served.visitors.append(pupil := await teacher.admit("Ana"))
    await play_out(served, [pupil])
    await teacher.do("round 2")
    await play_out(served, [pupil])
    (table,) = group_of(served).tables
    dice = table.match.copy()._dice
    assert Counter(map(dice.die, range(7_000)))[3] == pytest.approx(2_000, abs=200)
    assert (table.match.rules.chances[3], pupil.find("dw-download")) == (1 / 6, [])
    await teacher.do("on toolbar")
    await served.settle()
    pupil.click("dw-download")
    await pupil.until(lambda: hasattr(pupil, "download"))
    assert dw.Match.from_json(pupil.download).rules.chances[3] == 1 / 6
    heard = b"".join(pupil.heard).decode(errors="ignore")
    assert not any(secret in heard for secret in (str(dice.seed), "favourite", "[3, 2]", "[3,2]"))
    await teacher.do("reveal")
    assert "It was loaded! A 3 had a chance of 29%, not 17%." in await teacher.sees()


async def test_pupils_can_do_none_of_what_the_teacher_can(served):
    teacher, (ana, bo) = await school(served, "Ana", "Bo", size=2, die="loaded")
    plan, key = group_of(served).plan, await teacher.key_of("Bo")
    for address in ("", "/rolls.csv", "/results.csv"):
        assert (await ana.get(teacher.address + address)).code == 403
    for action in (
        "pause",
        "round 2",
        "reveal",
        "show faces",
        "timer",
        "on coach",
        "give",
        f"remove {key}",
        "delete",
    ):
        assert (await submit(ana, teacher.address, form_from="class", do=action)).code == 403
        assert (await teacher.do(action, seal="from another site")).code == 403
    await served.click(ana, "dw-roll")
    await served.click(ana, "dw-roll")
    await served.click(bo, "dw-reset")
    assert (group_of(served).plan, seating(served)) == (plan, [("Ana", "Bo")])
    assert len(group_of(served).tables[0].match.history) == 2
    stranger = await served.visit(f"match={ana.match}")
    assert "Join with your teacher's code" in stranger.ended[1]


async def test_a_pause_stops_pupils_and_bots_until_it_ends(served):
    teacher, (ana,) = await school(served, "Ana", size=1)
    await teacher.do("pause")
    await served.click(ana, "dw-roll")
    (table,) = group_of(served).tables
    assert (ana.shows("dw-paused"), table.match.history) == (True, ())
    await teacher.do("resume")
    await play_out(served, [ana])
    assert not ana.shows("dw-paused")


async def test_the_others_play_for_a_pupil_only_while_that_one_is_away(served):
    _, (ana, bo) = await school(served, "Ana", "Bo", size=2)
    (table,) = group_of(served).tables
    await served.click(bo, "dw-help-out")
    assert (bo.shows("dw-help-out"), table.match.history) == (False, ())
    await ana.leave()
    await served.skip(11)
    assert bo.shows("dw-help-out")
    await served.click(bo, "dw-help-out")
    assert (table.match.state.turn, seating(served)) == (1, [("Ana", "Bo")])


async def test_the_teacher_renames_removes_and_deletes(served):
    teacher, (rude, bo) = await school(served, "Rudeword", "Bojangles", size=2)
    await served.click(rude, "dw-roll")
    key = await teacher.key_of("Rudeword")
    assert "first name" in words(await teacher.do(f"rename {key}", name=" \u200b"))
    await teacher.do(f"rename {key}", name="Ann")
    await served.settle()
    assert ("Ann" in bo.text("dw-players"), (await teacher.sheet("rolls"))[0]["name"]) == (
        True,
        "Ann",
    )
    await teacher.do(f"remove {key}")
    await rude.until(lambda: rude.ended)
    assert ("taken you out" in rude.ended[1], seating(served)) == (True, [("Red", "Bojangles")])
    assert (await teacher.sheet("rolls"))[0]["name"] == ""
    await served.settle()
    assert [bo.match.encode() in (await who.get("")).body for who in (rude, bo)] == [False, True]
    await teacher.do("delete")
    await bo.until(lambda: bo.ended)
    await served.skip(10)
    assert "no such class" in await teacher.sees()
    assert (b"Rudeword" in on_disk(served), b"Bojangles" in on_disk(served)) == (False, False)


async def test_a_class_survives_a_restart_with_its_loaded_die(served):
    teacher, pupils = await school(served, "Ana", "Bo", size=2, die="loaded")
    await play_out(served, pupils)
    await teacher.do("round 2")
    await served.click(pupils[0], "dw-roll")
    await teacher.do("pause")
    before, rolls = group_of(served), await teacher.sheet("rolls")
    await served.start()
    teacher.url = served.url
    bo = await served.visit(f"match={pupils[1].match}", again=pupils[1])
    assert (bo.shows("dw-paused"), await teacher.sheet("rolls")) == (True, rolls)
    old, new = (group.tables[0].match._dice for group in (before, group_of(served)))
    assert list(map(old.die, range(99))) == list(map(new.die, range(99)))
    assert f"Class {teacher.code}" in words(await teacher.get(""))


async def test_a_version_2_store_opens_whole(served):
    served.folder.mkdir()
    served.sql(SAMPLE.read_text())
    group = await served.site.classes.by_code("BCDFG")
    (table,) = group.tables
    assert (table.match.names, group.plan.round, group.plan.favourite) == (("Ana", "Blue"), 2, 3)
    assert len(table.seating.ledger.rolls) == SAMPLE.read_text().count('"do": "roll"') > 0
    assert len(table.seating.ledger.results) == 1


def on_disk(served):
    return b"".join(file.read_bytes() for file in served.folder.iterdir())


async def test_a_class_is_kept_and_only_its_names_go_thirty_days_after_its_last_use(served):
    names = [f"Zebedee{letter * 9}" for letter in "ABCDEFGH"]
    teacher, pupils = await school(served, *names, size=2)
    await play_out(served, pupils)
    await teacher.do("round 2")
    await served.click(pupils[0], "dw-roll")
    rolls = await teacher.sheet("rolls")
    day = date.today() + timedelta(30)
    assert f"names go on {day.day} {day:%B %Y}." in await teacher.sees()
    (served.folder / "damaged-1.sqlite").write_text(names[0])
    await served.start()
    teacher.url = served.url
    await served.skip(31 * DAY)
    assert (await served.get(f"join?code={teacher.code}")).code == 200  # which is no use of it
    await served.site.expire()
    assert b"Zebedee" not in on_disk(served)
    numbered = {name: f"Pupil {number}" for number, name in enumerate(names, 1)}
    assert await teacher.sheet("rolls") == [row | {"name": numbered[row["name"]]} for row in rolls]
    assert "names were taken out" in await teacher.sees()
    await teacher.do(f"rename {await teacher.key_of('Pupil 1')}", name="Yolanda")
    await served.skip(31 * DAY)
    await served.site.expire()
    assert b"Yolanda" not in on_disk(served)


@pytest.mark.parametrize("use", ["play", "page", "download"])
async def test_using_a_loaded_class_puts_off_that_day(served, use, monkeypatch):
    teacher, (ana, _) = await school(served, "Anabel", "Bo", size=2)
    monkeypatch.setattr(limits, "IDLE_SECONDS", 99 * DAY)  # so that the class stays loaded
    await served.skip(20 * DAY)
    uses = {"play": lambda: served.click(ana, "dw-roll"), "page": teacher.sees}
    await uses.get(use, lambda: teacher.sheet("rolls"))()
    await served.skip(1)
    while group_of(served).unsaved:
        await asyncio.sleep(0.01)
    await served.start()
    await served.skip(20 * DAY)
    await served.site.expire()
    assert b"Anabel" in on_disk(served)


@pytest.mark.parametrize("harm", ["deleted", "emptied", "overwritten"])
async def test_a_running_class_is_saved_afresh_when_the_store_is_lost(served, harm):
    teacher, pupils = await school(served, "Ana", "Bo", "Cy", "Di", size=2)
    await play_out(served, pupils)
    rolls, path = await teacher.sheet("rolls"), served.site.store.path
    path.unlink() if harm == "deleted" else path.write_bytes(b"junk" * 999 * (harm != "emptied"))
    await served.skip(4)
    await served.start()
    teacher.url = served.url
    assert await teacher.sheet("rolls") == rolls
    assert "class's table" in (await served.visit(f"match={pupils[0].match}")).ended[1]


async def test_deleting_a_class_also_deletes_a_damaged_copy_of_it(served):
    teacher, _ = await school(served, "Anabel")
    path = served.site.store.path
    path.write_bytes(b"junk" * 8 + path.read_bytes()[32:])
    await served.skip(4)
    assert list(served.folder.glob("damaged-*"))
    await teacher.do("delete")
    assert b"Anabel" not in on_disk(served)


async def test_the_teacher_sees_who_is_waited_for_and_has_that_turn_played_once(served):
    teacher, _ = await school(served, "Ana", "Bo", size=2)
    (table,) = group_of(served).tables
    await served.skip(8)
    assert await teacher.waits_for() == []
    await served.skip(8)
    assert await teacher.waits_for() == ["Ana"]
    action = re.search(r'value="(play [^"]+)', (await teacher.get(teacher.address)).body.decode())
    await asyncio.gather(teacher.do(action[1]), teacher.do(action[1]))
    assert [row["name"] for row in await teacher.sheet("rolls")] == ["Ana"]
    assert table.match.state.turn == 1


async def test_a_turn_timer_plays_for_a_pupil_but_not_in_a_pause(served):
    teacher, (ana, _) = await school(served, "Ana", "Bo", size=2)
    (table,) = group_of(served).tables
    assert "Unknown timer" in words(await teacher.do("timer", seconds=7))
    await teacher.do("timer", seconds=20)
    await teacher.do("pause")
    await served.skip(100)
    await teacher.do("resume")
    await served.skip(15)
    assert (table.match.history, "20 s a turn" in ana.text("dw-place")) == ((), True)
    await served.skip(6)
    assert (len(table.match.history), table.seating.ledger.rolls[0].pupil is None) == (2, False)


async def test_the_timer_plays_no_table_that_nobody_looks_at(served):
    teacher, pupils = await school(served, "Ana", "Bo", size=2)
    for pupil in pupils:
        await pupil.leave()
    await teacher.do("timer", seconds=20)
    await served.skip(100)
    await served.visit(f"match={pupils[1].match}", again=pupils[1])
    for seconds, rolled in [(1, []), (20, ["Ana"])]:
        await served.skip(seconds)
        assert [row["name"] for row in await teacher.sheet("rolls")] == rolled


async def test_nobody_is_waited_for_in_a_pause(served):
    teacher, (ana, _) = await school(served, "Ana", "Bo", size=2)
    await served.skip(16, silent=[ana])
    await teacher.do("pause")
    await teacher.do(f"play {await teacher.key_of('Ana')} 0")
    assert (await teacher.waits_for(), await teacher.sheet("rolls")) == ([], [])


async def test_a_seat_that_is_freed_before_the_game_waits_for_a_pupil_and_for_the_store(served):
    teacher, (_, bo) = await school(served, "Ana", "Bo", size=2)
    await teacher.do(f"remove {await teacher.key_of('Ana')}")
    await served.settle()
    served.sql(FULL)
    late = Visitor(served.url)
    answer = await submit(late, "join", form_from="class", code=teacher.code, name="Cy")
    assert "disk is full" in words(answer)
    assert "Waiting for 1 more" in bo.text("dw-place")


async def test_a_pupil_who_is_renamed_gets_no_more_time(served):
    teacher, _ = await school(served, "Ana", "Bo", size=2)
    await served.skip(10)
    await teacher.do(f"rename {await teacher.key_of('Ana')}", name="Ann")
    await served.skip(6)
    assert await teacher.waits_for() == ["Ann"]


async def test_bots_play_on_for_the_teachers_page_when_no_board_shows_their_table(served):
    teacher, (ana,) = await school(served, "Ana", size=1)
    (table,) = group_of(served).tables
    await ana.leave()
    await served.skip(11)
    await teacher.do(f"play {await teacher.key_of('Ana')} 0")
    while table.match.state.turn and not table.match.state.over:
        await asyncio.sleep(0.01)
    assert len(table.match.history) > 2


async def test_a_phone_that_was_tried_before_the_lesson_can_leave(served):
    teacher, (tried,) = await school(served, "Test", size=2)
    await served.click(tried, "dw-roll")
    await served.click(tried, "dw-leave")
    assert "left the class" in tried.ended[1]
    served.visitors += [await teacher.admit(name) for name in ("Ana", "Bo")]
    assert seating(served) == [("Ana", "Bo")]
    assert (group_of(served).tables[0].match.history, served.visitors[-1].shows("dw-leave")) == (
        (),
        False,
    )
    assert [row["name"] for row in await teacher.sheet("rolls")] == ["Test"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_first_pupil_keeps_their_seat_however_long_they_are_away(served, restarts):
    teacher, (ana,) = await school(served, "Ana", size=2)
    await (served.start() if restarts else ana.leave())
    await served.skip(600)
    teacher.url = served.url
    served.visitors.append(await teacher.admit("Bo"))
    assert seating(served) == [("Ana", "Bo")]


async def test_a_win_card_tells_the_classs_round_and_offers_no_new_start(served):
    served.script(*[2] * 9)
    _, pupils = await school(served, "Ana", "Bo", size=2)
    await play_out(served, pupils)
    assert group_of(served).tables[0].match.state.round > 1
    assert pupils[1].text("dw-result").endswith("Ana wins!In round 1")
    assert not pupils[1].shows("dw-again")


@pytest.mark.parametrize("game", ["ludo-dash", "royal-race", "snakes-and-ladders", "goose"])
async def test_no_board_of_a_class_has_a_button_that_starts_again(served, game):
    _, (ana,) = await school(served, "Ana", game=game, made="", size=2)
    buttons = [*ana.find("dw-reset"), *ana.find("dw-mode")]
    assert {"dw-hidden" in ana.widgets[button]["_dom_classes"] for button in buttons} == {True}


async def test_no_bot_is_given_a_removed_pupils_win(served):
    served.script(6, 1, 6)
    teacher, (ana, bo) = await school(served, "Ana", "Bo", size=2)
    await teacher.do("fill")
    await play_out(served, [ana, bo])
    await teacher.do(f"remove {await teacher.key_of('Ana')}")
    await served.settle()
    assert "Red ★ won" in await teacher.sees()
    assert ("CPU" in bo.text("dw-players"), bo.shows("dw-add-bots")) == (False, False)
    assert group_of(served).tables[0].seating.bot_seats == []


async def test_a_bot_follows_a_pupil_who_was_removed_between_rounds(served):
    teacher, pupils = await school(served, "Ana", "Bo", size=2)
    await play_out(served, pupils)
    await teacher.do(f"remove {await teacher.key_of('Ana')}")
    await teacher.do("round 2")
    await served.settle()
    (table,) = group_of(served).tables
    assert table.seating.bot_seats == [0]
    while not table.match.history:
        await asyncio.sleep(0.01)
    await teacher.do("round 3")  # a second press, on the button that the first one brought
    assert group_of(served).plan.round == 2


async def test_the_teacher_alone_switches_extras_for_every_table_and_for_good(served):
    def extras(pupil):
        return [name for name in ("coach", "odds", "toolbar") if pupil.find(f"dw-{name}")]

    teacher, (ana,) = await school(served, "Ana", size=1, coach="true")
    await served.click(ana, "dw-switch-odds")
    assert (extras(ana), ana.shows("dw-switch-odds")) == (["coach"], False)
    for name in ("coach", "toolbar"):
        await teacher.do(await teacher.button(f"switch-{name}"))
    await served.settle()
    assert (extras(ana), "In a class" in ana.widget("dw-undo")["tooltip"]) == (["toolbar"], True)
    assert "Unknown extra" in words(await teacher.do("on speed"))
    await served.start()
    teacher.url = served.url
    served.visitors.append(late := await teacher.admit("Bo"))
    assert extras(late) == extras(await served.visit(f"match={ana.match}", ana)) == ["toolbar"]


async def test_a_deleted_classs_phone_is_told_so_when_it_wakes(served):
    teacher, (ana,) = await school(served, "Ana")
    await ana.leave()
    await teacher.do("delete")
    await served.start()
    assert "deleted this class" in words(await served.get(f"?match={ana.match}", ana))
    assert (await served.visit(f"match={ana.match}", again=ana)).ended == (4403, DELETED)


async def test_a_pupils_board_counts_rounds_as_the_class_does(served):
    served.script(*[1] * 9)
    _, pupils = await school(served, "Ana", "Bo", game="ludo-dash", made="", size=2)
    (table,) = group_of(served).tables
    while table.match.state.round < 3:
        for pupil in pupils:
            act(pupil)
        await served.settle()
    assert pupils[0].text("dw-badges").endswith("Round 1")


async def test_a_bar_that_stands_for_several_values_says_so(served):
    await school(served, game="ur", made="", size=2)
    await forecast_is_there(served)
    _, waits, lengths, _ = charts(group_of(served))
    assert [bar.label for bar in waits.bars[:2]] == ["1\u20133", "4\u20136"]
    assert re.fullmatch(r"\d+0\u2013\d+9", lengths.bars[1].label)


async def test_the_set_up_says_how_long_a_game_takes(served):
    seen = words(await served.get("class?game=ur&tokens=3"))
    dash, royal = (int(re.search(rf"{t} (\d+) rolls", seen)[1]) for t in ("Dash 3D", "Royal Race"))
    assert (dash, royal) == (pytest.approx(42, abs=1), pytest.approx(450, abs=20))
    assert int(re.search(r"A game is about (\d+) rolls", seen)[1]) < 100


async def test_bad_forms_say_what_is_wrong(served):
    visitor = Visitor(served.url)
    for fields, message in [
        ({"size": 5}, "seats 1 to 4"),
        ({"die": "loaded", "face": 7}, "no face '7'"),
        ({"game": "chess"}, "Unknown game"),
        ({"blockades": "true"}, "A block takes two tokens"),
    ]:
        assert message in words(await submit(visitor, "class", **fields))
    teacher, _ = await school(served)
    answer = await submit(visitor, "join", form_from="class", code=teacher.code, name="x" * 25)
    assert "24 letters" in words(answer)
    served.site.visits.guesses = limits.Allowances(2, 0.001)
    assert [(await visitor.get("join?code=AAAAA")).code for _ in range(3)] == [404, 404, 403]


async def test_a_bots_failed_turn_is_tried_again_though_the_timer_has_run_out(served):
    served.script(*[1] * 4)
    teacher, (ana,) = await school(served, "Ana", size=1)
    await teacher.do("timer", seconds=10)
    served.sql(FULL.replace("ON log", "ON log WHEN NEW.seq > 6"))
    await served.click(ana, "dw-roll")
    await ana.until(lambda: "cannot save" in ana.text("dw-warning"))
    served.sql("DROP TRIGGER no")
    await served.skip(11)
    await ana.until(lambda: "Your turn" in ana.text())
    assert len(group_of(served).tables[0].match.history) == 8
