"""A school on one server, on loopback: `python -m benchmarks.rooms` (Linux; about ten minutes).

Each visitor is a light client that loads the real page and speaks the widgets' own protocol. They
share the machine with the server. Name parts to run only those: arrival, load, visits,
neighbours.
"""

import asyncio
import gc
import os
import random
import sqlite3
import sys
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from tornado.httpclient import AsyncHTTPClient

from benchmarks.neighbours import NEIGHBOURS, measure_beside
from dragonwidgets.hosts.server.limits import most_connections
from tests.browser.servers import Server
from tests.light import Visitor

CLASS, SCHOOL, VISITS = 30, 300, 2_000
CLICKS = 40
GAMES = ["snakes-and-ladders", "ludo-dash", "royal-race"]


async def fill_room(server: Server, seats: int, game: str = GAMES[0]) -> list[Visitor]:
    def arrive(query: str):
        return Visitor(f"{server.url}/").arrive(query)

    host = await arrive(f"game={game}&room=1&seats={','.join(['human'] * seats)}")
    room = [host, *await asyncio.gather(*(arrive(f"match={host.match}") for _ in range(seats - 1)))]
    for seat, guest in enumerate(room[1:], 1):
        guest.click("dw-sit", seat)
    for visitor in room:
        await visitor.until(lambda v=visitor: "free" not in v.text("dw-company"))
    return room


async def fill_school(server: Server) -> list[list[Visitor]]:
    rooms = []
    for _ in range(SCHOOL // 20):
        rooms += await asyncio.gather(*(fill_room(server, 4) for _ in range(5)))
    return rooms


async def play(room: list[Visitor]) -> list[float]:
    """A click a second. For each, the seconds until every screen in the room has changed."""
    delays = []
    await asyncio.sleep(random.random())
    for click in range(CLICKS):
        before, start = room[0].text(), perf_counter()
        room[click // 2 % len(room)].click("dw-move" if click % 2 else "dw-roll")
        for visitor in room:
            await visitor.until(lambda v=visitor, before=before: v.text() != before)
        delays.append(perf_counter() - start)
        await asyncio.sleep(1 - delays[-1])
    return delays


async def hang_up(rooms: list[list[Visitor]]) -> None:
    await asyncio.gather(*(visitor.leave() for room in rooms for visitor in room))


async def arrival(server: Server) -> None:
    start = perf_counter()
    rooms = await asyncio.gather(*(fill_room(server, 3) for _ in range(CLASS // 3)))
    print(f"{CLASS} arrived at once and sat down in {perf_counter() - start:.1f} s (target: 4.8)")
    await hang_up(rooms)


async def load(server: Server) -> None:
    alone = await play(room := await fill_room(server, 4))
    await hang_up([room])
    empty = server.megabytes()
    rooms = await fill_school(server)
    gc.collect()
    gc.freeze()  # or the clients' own collections would count as the server's delay
    used, start = sum(server.process.cpu_times()[:2]), perf_counter()
    busy = [delay for delays in await asyncio.gather(*map(play, rooms)) for delay in delays]
    share = (sum(server.process.cpu_times()[:2]) - used) / (perf_counter() - start)
    usual, slowest = median(alone), quantiles(busy, n=20)[18]
    print(
        f"Empty server: median {usual * 1000:.1f} ms, 95% {quantiles(alone, n=20)[18] * 1000:.1f}"
    )
    print(
        f"{SCHOOL} playing: median {median(busy) * 1000:.1f} ms, 95% {slowest * 1000:.1f},", end=""
    )
    print(f" worst {max(busy) * 1000:.0f}, with the server {share:.0%} busy")
    print(f"  95% of clicks within {slowest / usual:.1f}x the empty server's median (target: 3)")
    with closing(sqlite3.connect(server.folder / "matches.sqlite")) as sql:
        count = "SELECT count(*) FROM log WHERE match = ? AND entry ->> 'do' IN ('roll', 'move')"
        kept = sum(sql.execute(count, (room[0].match,)).fetchone()[0] for room in rooms)
    print(f"Clicks: {len(busy)}. In the store: {kept}")
    full = server.megabytes()
    await hang_up(rooms)
    await asyncio.sleep(15)
    print(
        f"Memory a visitor: {(full - empty) / SCHOOL:.1f} MB (target: 1.5). The server had", end=" "
    )
    print(f"{empty:.0f} MB before, {full:.0f} MB when full, {server.megabytes():.0f} MB after")
    rooms = await fill_school(server)
    print(f"  and {server.megabytes():.0f} MB when full again")
    await hang_up(rooms)


async def visits(server: Server) -> None:
    for number, game in zip(range(1, VISITS + 1), cycle(GAMES)):
        # From many addresses, since one may not start so many matches.
        address = {"X-Forwarded-For": f"192.0.2.{number % 200}"}
        visitor = await Visitor(f"{server.url}/").arrive(f"game={game}", **address)
        before = visitor.text()
        visitor.click("dw-roll")
        await visitor.until(lambda v=visitor, before=before: v.text() != before)
        await visitor.leave()
        if number % (VISITS // 5) == 0:
            print(f"{number} visits: {server.megabytes():.0f} MB, {server.process.num_fds()} files")


async def measure(server: Server, part) -> None:
    AsyncHTTPClient.configure(None, max_clients=CLASS)
    await Visitor(f"{server.url}/").get("?game=ludo-dash")
    await part(server)


def main() -> None:
    most_connections(SCHOOL)  # raises this process's own limit on open files
    parts = [(part.__name__, part) for part in (arrival, load, visits)]
    parts += [("neighbours", partial(measure_beside, neighbour)) for neighbour in NEIGHBOURS]
    for title, part in parts:
        if title in sys.argv[1:] or not sys.argv[1:]:
            # Here, and not in a temporary folder that may be in memory: a move waits for the disk.
            with TemporaryDirectory(dir=".", prefix=".benchmark-") as name:
                os.environ["XDG_CACHE_HOME"] = str(folder := Path(name).resolve())  # nothing solved
                with Server(folder, "dragonwidgets", "--data", folder) as server:
                    asyncio.run(measure(server, part))


if __name__ == "__main__":
    main()
