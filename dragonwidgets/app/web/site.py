"""One running server: its settings, its store, and the addresses that lead to it."""

import socket
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import psutil
from platformdirs import user_data_path

from dragonwidgets.app.live.visits import Visits
from dragonwidgets.app.store.database import Store

_EVERYWHERE = ("0.0.0.0", "::", "")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def network_address() -> str:
    """This machine's likeliest address on the local network, found without sending anything."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up and address.family == socket.AF_INET
        if not address.address.startswith(("127.", "169.254."))
    ]
    # Home and school networks come before the 172 block, where container bridges live.
    found.sort(key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))
    return found[0] if found else socket.gethostname()


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Site:
    def __init__(self, host: str, token: str, folder: Path | None, max_players: int) -> None:
        self.host, self.token = host, token
        self.store = Store((folder or user_data_path("dragonwidgets")).expanduser().resolve())
        self.visits = Visits(self.store, max_players)

    def link(self, page: str, query: str = "") -> str:
        """An address that works for somebody who has not been here yet."""
        query = "&".join(filter(None, [query, self.token and urlencode({"token": self.token})]))
        return f"{page}?{query}" if query else page

    def own_origin(self, port: int) -> str:
        return origin("127.0.0.1" if self.host in _EVERYWHERE else self.host, port)

    def shared_origin(self, seen_as: str) -> str | None:
        """Where other devices find the server that a browser reached at `seen_as`, if they can."""
        address = urlsplit(seen_as)
        if not is_loopback(address.hostname or "") and address.hostname not in _EVERYWHERE:
            return seen_as
        if self.host in _EVERYWHERE:
            return origin(network_address(), address.port or 80)
        return None
