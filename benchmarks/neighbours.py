"""Bystanders' waits beside a greedy neighbour, for the part "neighbours" of benchmarks.rooms.

Each neighbour has a process of its own, and a server that has done nothing else yet.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing import get_context
from time import perf_counter
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient

import dragonwidgets as dw
from dragonwidgets.hosts.virtual.uploads import MAX_UPLOADED_ROLLS
from tests.browser.servers import Server
from tests.light import Visitor
from tests.tables import made_board


async def nobody(url: str) -> object:
    return await asyncio.sleep(1, "")


async def thirty_own_boards(url: str) -> object:
    queries = [f"game=own&made={made_board(100, 18, seed)}" for seed in range(30)]
    start = perf_counter()
    pupils = await asyncio.gather(*(Visitor(url).arrive(query) for query in queries))
    cut_off = sum(bool(pupil.ended) for pupil in pupils)
    return f"the last came after {perf_counter() - start:.1f} s; {cut_off} cut off"


async def the_largest_board(url: str) -> object:
    visitor = await Visitor(url).arrive(f"game=own&made={made_board(2_000, 150)}")
    return f"{visitor.socket.protocol._wire_bytes_in / 1e6:.1f} MB sent"  # noqa: SLF001


async def eight_editors_of_it(url: str) -> object:
    async def edit(seed: int) -> list[int]:
        editor = Visitor(url)
        await editor.get("")
        boards = (made_board(2_000, 150, 10 * seed + edit) for edit in range(4))
        return [(await editor.get(f"make?made={made}")).code for made in boards]

    return Counter(code for codes in await asyncio.gather(*map(edit, range(8))) for code in codes)


async def the_longest_record(url: str) -> object:
    match = dw.Match("royal-race", seats=["human"] * 2, dice=[1] * MAX_UPLOADED_ROLLS)
    for _ in range(MAX_UPLOADED_ROLLS - 1):
        match.roll()
        match.move()
    visitor = await Visitor(url).arrive("game=royal-race&toolbar=1")
    visitor.send("upload", [record := match.to_json().encode()])
    await visitor.until(lambda: visitor.widget("dw-replay")["max"] > 1)
    for _ in range(10):
        visitor.click("dw-download")
    await visitor.until(lambda: hasattr(visitor, "download"))
    await visitor.catch_up()
    return f"{len(record) / 1e6:.2f} MB, downloaded ten times"


async def odds_with_eight_tokens(url: str) -> object:
    visitor = await Visitor(url).arrive("game=ludo&tokens=8&odds=1")
    await visitor.until(lambda: "Working" not in visitor.text("dw-caption"))
    return visitor.text("dw-caption")


async def nine_hundred_requests(url: str) -> object:
    visitor = await Visitor(url).arrive("game=ludo-dash")
    for widget in (list(visitor.widgets) * 9)[:900]:
        visitor.tell(widget, method="request_state")
    await visitor.catch_up()
    return visitor.ended or ""


async def three_endless_posts(url: str) -> object:
    async def post() -> str:
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        writer.write(b"POST /make HTTP/1.1\r\nHost: x\r\nContent-Length: 99000000\r\n\r\n")
        answer = asyncio.create_task(reader.readline())
        with suppress(OSError):
            for _ in range(90):
                writer.write(bytes(1_000_000))
                await writer.drain()
            return (await answer).decode().strip()
        await asyncio.gather(answer, return_exceptions=True)
        return "closed"

    return Counter(await asyncio.gather(post(), post(), post()))


async def many_boards_in_one_browser(url: str) -> object:
    first = await Visitor(url).arrive("game=royal-race")
    tabs = [await Visitor(url, first.cookie).arrive("game=royal-race") for _ in range(299)]
    return f"{1 + sum(not tab.ended for tab in tabs)} of 300 admitted"


async def a_key_of_dots(url: str) -> object:
    head = '--x\r\nContent-Disposition: form-data; name="file"; filename="dots.toml"\r\n\r\n'
    body = f"{head}{'a.' * 20_000}a = 1\r\n--x--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    page = await Visitor(url).get("make", method="POST", body=body, headers=headers)
    return f"answered {page.code} in {page.request_time:.2f} s"


Neighbour = Callable[[str], Awaitable[object]]
NEIGHBOURS: list[Neighbour] = [
    nobody,
    thirty_own_boards,
    the_largest_board,
    eight_editors_of_it,
    the_longest_record,
    odds_with_eight_tokens,
    nine_hundred_requests,
    three_endless_posts,
    many_boards_in_one_browser,
    a_key_of_dots,
]


def _be(neighbour: Neighbour, url: str) -> object:
    AsyncHTTPClient.configure(None, max_clients=30)
    return asyncio.run(neighbour(url))


async def _coached(url: str, stop: Callable[[dw.Match], bool]) -> Visitor:
    """At a Royal Race that has been played until `stop`."""
    match = dw.Match("royal-race", seats=["human"] * 4, seed=1)
    while not stop(match):
        if match.state.die is None:
            match.roll()
        else:
            match.move(next(iter(match.legal_moves()), None))
    visitor = await Visitor(url).arrive("game=royal-race&toolbar=1&coach=1")
    visitor.send("upload", [match.to_json().encode()])
    button = "dw-open-review" if match.state.over else "dw-ask-hint"
    await visitor.until(lambda: visitor.shows(button) and not visitor.widget(button)["disabled"])
    return visitor


async def measure_beside(neighbour: Neighbour, server: Server) -> None:
    url = f"{server.url}/"
    clicker = await Visitor(url).arrive("game=dragon-wheel&mode=snakes&speed=1000")
    choosing = await _coached(url, lambda match: len({m.start for m in match.legal_moves()}) > 1)
    finished = await _coached(url, lambda match: match.state.over)
    clicks, memory, waits = [], [server.megabytes()], {}

    async def click() -> None:
        for number in count():
            before, start = clicker.text(), perf_counter()
            clicker.click(("dw-roll", "dw-move", "dw-reset")[number % 3])
            await clicker.until(lambda before=before: clicker.text() != before)
            clicks.append(perf_counter() - start)
            await asyncio.sleep(0.1)

    async def weigh() -> None:
        while True:
            memory.append(await asyncio.to_thread(server.megabytes))
            await asyncio.sleep(0.5)

    async def board() -> None:
        await Visitor(url).arrive("game=ur")

    async def hint() -> None:
        choosing.click("dw-ask-hint")
        await choosing.until(lambda: "is best" in choosing.text("dw-coach-words"))

    async def odds(game: str = "royal-race") -> None:
        visitor = await Visitor(url).arrive(f"game={game}&odds=1")
        await visitor.until(lambda: "Chance to win" in visitor.text("dw-caption"))

    async def solve() -> None:
        """A machine's first odds for Ludo Dash are a table of all positions, which it keeps."""
        await odds("ludo-dash")

    async def review() -> None:
        finished.click("dw-open-review")
        await finished.until(lambda: finished.shows("dw-review"))

    loop, asks = asyncio.get_running_loop(), (board, hint, odds, review, solve)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        await loop.run_in_executor(process, _be, nobody, url)  # its imports are no part of this
        watchers = [asyncio.create_task(watch()) for watch in (click, weigh)]

        async def persist() -> object:
            """Again and again, for as long as the bystanders have something to ask."""
            outcome = await loop.run_in_executor(process, _be, neighbour, url)
            while len(waits) < len(asks):
                await loop.run_in_executor(process, _be, neighbour, url)
            return outcome

        outcome = asyncio.create_task(persist())
        await asyncio.sleep(0.5)
        for ask in asks:
            start = perf_counter()
            await ask()
            waits[ask.__name__] = perf_counter() - start
        await outcome
    for watcher in watchers:
        assert watcher.cancel(), watcher.exception()
    asked = ", ".join(f"{name} {seconds:.2f}" for name, seconds in waits.items())
    print(f"{neighbour.__name__.replace('_', ' ').capitalize()}: {outcome.result()}")
    print(f"  slowest of {len(clicks)} clicks {max(clicks):.3f} s (target: 0.25); {asked} s (3);")
    print(f"  {memory[0]:.0f} MB before, {max(memory):.0f} MB at most", flush=True)
