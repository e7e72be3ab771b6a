"""One running server: its settings, its store, what is open on it, and the way to it."""

import ctypes
import gc
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

from dragonwidgets.hosts.server.classes.registry import Classes
from dragonwidgets.hosts.server.host import ServerHost
from dragonwidgets.hosts.server.live.tables import Tables
from dragonwidgets.hosts.server.live.visits import Visits
from dragonwidgets.hosts.server.store.database import Store
from dragonwidgets.hosts.server.web.addresses import (
    EVERYWHERE,
    is_loopback,
    network_address,
    origin,
)
from dragonwidgets.hosts.server.web.class_form import read_table
from dragonwidgets.pages.home import link_to
from dragonwidgets.work.workers import Workers


def _give_memory_back() -> None:
    gc.collect()  # widgets hold each other in cycles
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Site:
    def __init__(
        self, address: str, token: str, folder: Path | None, max_players: int, workers: Workers
    ) -> None:
        self.address, self.token = address, token
        self.store = Store((folder or user_data_path("dragonwidgets")).expanduser().resolve())
        self.host = ServerHost(workers)
        self.tables, self.visits = Tables(self.host, self.store), Visits(max_players)
        self.classes = Classes(self.host, self.store, read_table)
        self._most_held = 0

    def sweep(self) -> None:
        self.store.look()
        self.host.sweep()
        self.tables.sweep()
        self.classes.sweep()
        self.visits.sweep()
        # A collection takes as long as there are boards, so it waits until most have gone.
        held = len(self.visits) + len(self.tables)
        self._most_held = max(self._most_held, held)
        if held < self._most_held / 4:
            self._most_held = held
            _give_memory_back()

    async def expire(self) -> None:
        await self.store.expire()
        await self.classes.expire()

    def close(self) -> None:
        self.host.workers.close()
        self.store.close()

    def link(self, page: str, query: str = "") -> str:
        """An address that works for somebody who has not been here yet."""
        return link_to(page, query, self.token)

    def own_origin(self, port: int) -> str:
        loopback = "::1" if self.address == "::" else "127.0.0.1"
        return origin(loopback if self.address in EVERYWHERE else self.address, port)

    def shared_origin(self, seen_as: str) -> str | None:
        """Where other devices find the server that a browser reached at `seen_as`, if they can."""
        address = urlsplit(seen_as)
        if not is_loopback(address.hostname or "") and address.hostname not in EVERYWHERE:
            return seen_as
        if self.address not in EVERYWHERE:
            return None
        # Tornado's "::" serves IPv6 alone.
        found = network_address(socket.AF_INET6 if self.address == "::" else socket.AF_INET)
        return origin(found or socket.gethostname(), address.port or 80)
