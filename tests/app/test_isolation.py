"""Visitors share a process, and nothing else."""

import gc
import re
import weakref

import pytest

from dragonwidgets.boards.royal_race.view import RoyalView
from dragonwidgets.hosts.server import limits

GAME = "game=royal-race&toolbar=1&seed=2"


def ids_heard(visitor):
    return set(re.findall(rb"[0-9a-f]{32}", b"".join(visitor.heard)))


async def test_nobody_is_sent_anothers_widgets_even_when_their_click_makes_them(served):
    host = await served.visit("game=royal-race&room=1")
    guest = await served.join(host, 1)
    before = set(guest.widgets)
    await served.click(host, "dw-close-seats")  # which builds both boards afresh
    assert set(guest.widgets) - before
    live = {comm_id for visit in served.site.visits._open for comm_id in visit.kernel.comms}
    for one, other in ((host, guest), (guest, host)):
        theirs = live & set(other.widgets) - {
            "root"
        }  # the rest is scenery, with no widget behind it
        assert set(other.find("dw-status")) < theirs
        assert not ids_heard(one) & {key.encode() for key in theirs}
        assert set(re.findall(r"IPY_MODEL_(\w+)", str(one.widgets))) <= set(one.widgets)


async def test_nobody_can_name_or_change_anothers_widgets_or_run_code(served, tmp_path):
    victim, visitor = await served.visit(GAME), await served.visit(GAME)
    before, status = str(victim.widgets), victim.find("dw-status")[0]
    own = served.site.visits._open
    count = sum(len(visit.kernel.comms) for visit in own)
    visitor.tell(victim.find("dw-roll")[0], method="custom", content={"event": "click"})
    visitor.tell(status, method="update", state={"value": "Mine"})
    visitor.tell(status, method="request_state")
    visitor.request("comm_close", {"comm_id": status, "data": {}})
    for box in ("root", visitor.find("dw-hud")[0]):
        visitor.tell(box, method="update", state={"children": [f"IPY_MODEL_{status}"]})
        visitor.tell(box, method="request_state")
    for key, state in visitor.widgets.items():
        if "castShadow" in state:
            visitor.tell(key, method="update", state={"visible": False})
    visitor.request("execute_request", {"code": f"open({str(tmp_path / 'ran')!r}, 'w')"})
    button = visitor.widget("dw-roll")
    opening = {"comm_id": "new", "target_name": "jupyter.widget", "data": {"state": button}}
    visitor.request("comm_open", opening)
    visitor.request("comm_info_request", {})
    visitor.request("shutdown_request", {})
    await served.settle()
    assert str(victim.widgets) == before
    assert status.encode() not in ids_heard(visitor)
    assert sum(len(visit.kernel.comms) for visit in own) == count
    assert all(state.get("visible", True) for state in (await served.visit(GAME)).widgets.values())
    assert not (tmp_path / "ran").exists()
    assert (victim.ended, visitor.ended) == (None, None)


async def test_an_error_in_one_board_leaves_the_rest_of_its_room_playing(served, caplog):
    host = await served.visit("game=dragon-wheel&room=1")
    broken, sound = await served.join(host), await served.join(host)
    viewer = served.table(host).watchers[1]
    (visit,) = (v for v in served.site.visits._open if v.visitor == viewer.visitor)
    visit._board._presenter.view.write = lambda moment: 1 / 0
    await served.click(host, "dw-roll")
    assert "Reload the page" in broken.ended[1]
    assert "rolled" in sound.text()
    assert "ZeroDivisionError" in caplog.text


async def test_a_board_or_a_page_that_cannot_be_made_ends_with_a_message(served, monkeypatch):
    monkeypatch.setattr(RoyalView, "__init__", lambda *_: 1 / 0)
    assert "Something went wrong" in (await served.visit(GAME)).ended[1]
    assert len(served.site.visits) == 0
    served.app._page, served.app._render = [], lambda: 1 / 0
    page = await served.get(f"?{GAME}")
    assert (page.code, b"could not be made" in page.body) == (500, True)


@pytest.mark.parametrize(
    ("frames", "code", "reason"),
    [
        ([b"\xff" * 64], 4400, "not readable"),
        (["[]"], 4400, "not readable"),
        (['{"header": {}, "content": "%s"}' % ("x" * 200_000)], 4400, "too large"),
        ([bytes(limits.MAX_MESSAGE_BYTES + 1)], 1009, "too big"),
    ],
    ids=["bytes", "json", "text", "frame"],
)
async def test_a_bad_or_oversized_message_is_refused(served, frames, code, reason):
    visitor, other = await served.visit(GAME), await served.visit("game=dragon-wheel")
    for frame in frames:
        writing = visitor.socket.write_message(frame, binary=isinstance(frame, bytes))
        writing.add_done_callback(lambda done: done.exception())
    await visitor.until(lambda: visitor.ended)
    # A server that hangs up on a frame that it has not read may reset the connection instead.
    assert visitor.ended[0] == code or (code, visitor.ended[0]) == (1009, None)
    assert reason in (visitor.ended[1] or reason)
    await served.click(other, "dw-roll")
    assert "rolled" in other.text()


async def test_a_flood_is_refused(served, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES", (50, 1.0))
    visitor = await served.visit(GAME)
    for _ in range(200):
        visitor.click("dw-log")
    await visitor.until(lambda: visitor.ended)
    assert "the limit is 1 messages a second" in visitor.ended[1]


async def test_too_many_new_matches_from_one_address_are_refused(served, monkeypatch):
    monkeypatch.setattr(limits, "NEW_MATCHES", (2, 0.001))
    await served.start()
    first, _, third = [await served.visit(GAME) for _ in range(3)]
    assert "Too many new matches" in third.ended[1]
    assert not (await served.join(first)).ended
    assert not (await served.visit(GAME, **{"X-Forwarded-For": "192.0.2.9"})).ended


async def test_a_visitor_who_leaves_or_idles_leaves_nothing_behind(served):
    leaver, idler = (
        await served.visit(f"{GAME}&odds=1"),
        await served.visit("game=ludo-dash&room=1"),
    )
    held = [weakref.ref(visit._board) for visit in served.site.visits._open]
    held += [weakref.ref(served.table(visitor).match) for visitor in (leaver, idler)]
    await leaver.until(lambda: "Chance to win" in leaver.text("dw-caption"))
    await leaver.leave()
    await served.skip(limits.IDLE_SECONDS + 1)
    assert idler.ended[0] == 1001
    await served.skip(11)
    gc.collect()
    assert (len(served.site.visits), len(served.site.tables)) == (0, 0)
    assert [ref() for ref in held] == [None] * 4
