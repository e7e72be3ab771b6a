"""Thirty visitors at once in ten rooms, on loopback: `python -m benchmarks.rooms` (Linux).

Each visitor is a light client that loads the real page and speaks the widgets' own protocol.
"""

import asyncio
import json
import re
from contextlib import closing
from pathlib import Path
from statistics import mean, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from uuid import uuid4

from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from dragonwidgets.app.store.database import Store
from tests.browser.servers import Server, until

ROOMS = 10
SEATS = 3
TURNS = 21
PAUSE_SECONDS = 0.5
LIMIT_SECONDS = 180
TABLE = "game=snakes-and-ladders&room=1&seats=human,human,human"


class Visitor:
    async def arrive(self, server: Server, query: str) -> "Visitor":
        page = await AsyncHTTPClient().fetch(f"{server.url}/?{query}", request_timeout=300)
        html = page.body.decode()
        self.match = re.search(r"match=([0-9a-f]{32})", html)[1]
        kernel = re.search(r'"kernelId": "([\w-]+)"', html)[1]
        address = f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?session_id={uuid4()}"
        self.socket = await websocket_connect(
            HTTPRequest(address, request_timeout=300),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
        )
        self.widgets: dict[str, dict] = {}
        self.answered: set[str] = set()
        self.changed = asyncio.Event()
        self.reader = asyncio.create_task(self._read())
        control = {"comm_id": uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        await asyncio.sleep(0.5)  # Jupyter first has a word with the kernel itself
        self._send("comm_open", control)
        await self.until(lambda: "comm_open" in self.answered)
        self._send("comm_msg", control | {"data": {"method": "request_states"}})
        await self.until(lambda: self.widgets)
        return self

    def find(self, css_class: str) -> list[str]:
        return [key for key, w in self.widgets.items() if css_class in w.get("_dom_classes", ())]

    def text(self, css_class: str) -> str:
        return re.sub("<[^>]*>", "", self.widgets[self.find(css_class)[0]]["value"])

    def click(self, css_class: str, index: int = 0) -> None:
        click = {"method": "custom", "content": {"event": "click"}}
        self._send("comm_msg", {"comm_id": self.find(css_class)[index], "data": click})

    async def until(self, condition) -> None:
        while not condition():
            self.changed.clear()
            await self.changed.wait()

    def _send(self, kind: str, content: dict) -> None:
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": "light", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        self.socket.write_message(serialize_msg_to_ws_v1(parts, "shell"), binary=True)

    async def _read(self) -> None:
        while (raw := await self.socket.read_message()) is not None:
            _, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(raw)[1][:4])
            if content.get("execution_state") == "idle":
                self.answered.add(parent.get("msg_type"))
            data = content.get("data", {})
            if data.get("method") == "update_states":
                self.widgets = {key: model["state"] for key, model in data["states"].items()}
            elif data.get("method") == "update" and self.widgets:
                self.widgets[content["comm_id"]].update(data["state"])
            self.changed.set()


async def fill_room(server: Server) -> list[Visitor]:
    host = await Visitor().arrive(server, TABLE)
    arrivals = (Visitor().arrive(server, f"match={host.match}") for _ in range(SEATS - 1))
    room = [host, *await asyncio.gather(*arrivals)]
    for seat, guest in enumerate(room[1:], 1):
        guest.click("dw-sit", seat)
        for v in room:
            await v.until(
                lambda v=v, seat=seat: v.text("dw-company").count("free") == SEATS - 1 - seat
            )
    return room


async def play(room: list[Visitor]) -> list[float]:
    """For each click, the seconds until every screen in the room has changed."""
    delays = []
    for turn in range(TURNS):
        for button in ("dw-roll", "dw-move"):
            before, start = room[0].text("dw-status"), perf_counter()
            room[turn % SEATS].click(button)
            for visitor in room:
                await visitor.until(lambda v=visitor, before=before: v.text("dw-status") != before)
            delays.append(perf_counter() - start)
            await asyncio.sleep(PAUSE_SECONDS)
    return delays


async def measure(server: Server) -> None:
    AsyncHTTPClient.configure(None, max_clients=ROOMS * SEATS)
    start = perf_counter()
    rooms = await asyncio.gather(*(fill_room(server) for _ in range(ROOMS)))
    print(f"{ROOMS * SEATS} visitors arrived and sat down in {perf_counter() - start:.0f} s")
    delays = [delay for room in await asyncio.gather(*map(play, rooms)) for delay in room]
    cuts = quantiles(delays, n=20)
    print(f"Delay: median {cuts[9]:.2f} s, 95% within {cuts[18]:.2f} s, worst {max(delays):.2f} s")

    memory = [kernel.memory_full_info() for kernel in server.kernels()]
    resident, shared_out = (mean(getattr(m, kind) for m in memory) / 1e6 for kind in ("rss", "pss"))
    print(f"Memory a visitor (target: 100 MB): {resident:.0f} MB resident,", end=" ")
    print(f"{shared_out:.0f} MB with shared pages divided")
    print(f"The server itself: {server.process.memory_info().rss / 1e6:.0f} MB")
    with closing(Store(server.folder)) as store:
        logs = [entry["do"] for room in rooms for entry in store.entries(room[0].match, 0)]
    print(f"Clicks: {len(delays)}. In the store: {logs.count('roll') + logs.count('move')}")
    for room in rooms:
        for visitor in room:
            visitor.socket.close()
            await visitor.reader


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), "dragonwidgets", "--data", folder) as server,
    ):
        asyncio.run(asyncio.wait_for(measure(server), LIMIT_SECONDS))
        start = perf_counter()
        until(lambda: not server.kernels())
        print(f"No kernel was left {perf_counter() - start:.0f} s after the visitors hung up")


if __name__ == "__main__":
    main()
