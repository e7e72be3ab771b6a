"""Nothing that one visitor does holds up another. benchmarks/neighbours.py has the times."""

import asyncio
from threading import Event
from urllib.parse import urlsplit

import pytest

from dragonwidgets.hosts.server import limits
from dragonwidgets.hosts.server.kernels import scenery
from dragonwidgets.hosts.server.web import connections
from dragonwidgets.table import coach_jobs
from dragonwidgets.work.processes import Processes
from tests.light import Visitor
from tests.school import words
from tests.tables import made_board

STOCK = "game=ludo-dash"
_build, _odds, go = scenery._build, coach_jobs._odds, Event()


def held_build(wanted):
    assert wanted.arguments[0].game == "ludo-dash" or go.wait(60)
    return _build(wanted)


def held_odds(state, bots):
    assert state.rules.tokens < 8 or go.wait(60)
    return _odds(state, bots)


@pytest.fixture
def held(monkeypatch):
    """Other boards than Ludo Dash, and odds with eight tokens, take until `go` is set."""
    monkeypatch.setattr(scenery, "_build", held_build)
    monkeypatch.setattr(coach_jobs, "_odds", held_odds)
    go.clear()
    yield
    go.set()


async def connect(served, sent=b""):
    address = urlsplit(served.url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    writer.write(sent)
    return reader, writer


def post(size, kind="multipart/form-data; boundary=x"):
    head = f"POST /make HTTP/1.1\r\nHost: x\r\nContent-Type: {kind}\r\nContent-Length: {size}"
    return f"{head}\r\n\r\n".encode()


async def test_slow_boards_hold_up_neither_another_board_nor_their_own_sockets(served, held):
    await served.visit(STOCK)
    pupils = [Visitor(served.url) for _ in range(3)]
    for number, pupil in enumerate(pupils):
        await pupil.get("")
        await pupil.connect(f"game=own&made={made_board(12, 2, number)}")
        await pupil.catch_up()
    bystander = await Visitor(served.url).arrive(STOCK)
    assert [pupil.has_board for pupil in (*pupils, bystander)] == [False, False, False, True]
    go.set()
    for pupil in pupils:
        await pupil.until(lambda p=pupil: p.has_board)
    served.visitors += [*pupils, bystander]


async def test_one_browsers_slow_odds_leave_a_worker_for_anothers(served, held):
    heavy = await served.visit("game=ludo-dash&tokens=8&odds=1")
    await served.visit("game=ludo-dash&tokens=8&odds=1&captures=0", again=heavy)
    other = await served.visit("game=ludo-dash&tokens=2&odds=1")
    await other.until(lambda: "Chance to win" in other.text("dw-caption"))
    assert "Working" in heavy.text("dw-caption")


async def test_the_largest_board_is_light_to_send(served):
    visitor = await served.visit(f"game=own&made={made_board(2_000, 150)}")
    assert visitor.socket.protocol._wire_bytes_in < 2_000_000


async def test_asking_for_states_again_and_again_is_sent_none(served):
    visitor = await served.visit(STOCK)
    before = sum(map(len, visitor.heard))
    for widget in (list(visitor.widgets) * 9)[:900]:
        visitor.tell(widget, method="request_state")
    await visitor.catch_up()
    assert (visitor.ended, sum(map(len, visitor.heard)) - before < 900 * 1_000) == (None, True)


async def test_a_visitor_past_their_share_of_the_loop_waits_and_no_other(served):
    greedy, other = await served.visit("game=dragon-wheel"), await served.visit("game=dragon-wheel")
    owner = served.table(greedy).owner
    served.site.host._shares[owner].charge(1_000)
    for visitor in (greedy, other):
        visitor.click("dw-roll")
    await other.until(lambda: "rolled" in other.text())
    await other.catch_up()
    assert "rolled" not in greedy.text()
    served.visitors.remove(greedy)
    greedy.socket.protocol.stream.close()


async def test_one_browser_cannot_take_every_place_or_its_schools_new_matches(served, monkeypatch):
    monkeypatch.setattr(limits, "OWN_NEW_MATCHES", (4, 0.001))
    await served.start(most=12)
    first = await served.visit(STOCK)
    tabs = [await served.visit(STOCK, again=first) for _ in range(3)]
    assert "3 boards open, which is the limit" in tabs[-1].ended[1]
    assert not (await served.visit(f"match={first.match}", again=first)).ended  # a reload
    await tabs[0].leave()
    await (await served.visit(STOCK, again=first)).leave()
    assert "from your browser" in (await served.visit(STOCK, again=first)).ended[1]
    assert not (await served.visit(STOCK)).ended


@pytest.mark.parametrize(
    ("request_head", "said"),
    [(post(90_000_000), b"file is too large"), (post(90_000, "text/plain"), b"form is too large")],
)
async def test_a_large_body_is_refused_before_it_comes(served, request_head, said):
    reader, writer = await connect(served, request_head)
    answer = await reader.read()
    assert (answer.startswith(b"HTTP/1.1 413"), said in answer) == (True, True)
    writer.close()


async def test_bodies_that_never_end_and_idle_connections_are_let_go(served, monkeypatch):
    monkeypatch.setattr(connections, "MOST_UPLOADS", 2)
    stalled = [await connect(served, post(900_000)) for _ in range(3)]
    assert await stalled[0][0].read() == b""
    monkeypatch.setattr(connections, "BODY_SECONDS", 0.05)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.05)
    await served.start()
    for sent in (post(900_000), b""):
        stalled.append(await connect(served, sent))
        assert await stalled[-1][0].read() == b""
    for _, writer in stalled:
        writer.close()


async def test_the_sockets_stay_within_the_systems_limit_and_players_get_in(served):
    """24 stands in for the 512 at which Windows ends the server."""
    await served.start(most=limits.most_boards(24) // 4, connections=24)
    browsers, loop = [], asyncio.get_running_loop()
    for _ in range(4):
        for _ in range(6):  # as a browser keeps them
            browsers.append(
                await connect(served, b"HEAD /assets/icon.svg HTTP/1.1\r\nHost: x\r\n\r\n")
            )
            assert b"200 OK" in await browsers[-1][0].readuntil(b"\r\n\r\n")
        assert not (await served.visit(STOCK)).ended
        assert sum(not stream.closed() for stream in served.server._streams) <= 24
    assert "Every seat is taken" in words(await served.get(f"?{STOCK}"))
    served.server._waiting = dict.fromkeys(served.server._waiting, loop.time() + 1_000)
    browsers += [await connect(served) for _ in range(2)]
    assert b"This server is busy" in await browsers[-1][0].read()
    for _, writer in browsers:
        writer.close()


@pytest.mark.slow
async def test_a_whole_table_works_with_real_processes(served):
    await served.start(workers=Processes(["dragonwidgets.hosts.server.kernels.scenery"]))
    visitor = await served.visit("game=ur&seats=expert,expert&odds=1&coach=1&speed=1000&seed=1")
    await visitor.until(lambda: not visitor.widget("dw-open-review")["disabled"])
    await visitor.until(lambda: "wins" in visitor.text())
    visitor.click("dw-open-review")
    await visitor.until(lambda: visitor.shows("dw-review"))
    assert "best play" in visitor.text("dw-caption")
