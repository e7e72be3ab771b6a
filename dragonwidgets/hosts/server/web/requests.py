"""What pages and sockets both make of a request: who sent it, and how others reach this server."""

import hashlib
import re
import secrets
from functools import cached_property, partial
from typing import Any, TypeVar
from urllib.parse import unquote

from jupyter_server.base.handlers import JupyterHandler

from dragonwidgets.hosts.server.kernels.voila_app import old_browser
from dragonwidgets.hosts.server.web.addresses import is_loopback
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.links import parse_query
from dragonwidgets.words import speaking, spoken_in
from dragonwidgets.words.languages import first_known
from dragonwidgets.work.jobs import Job

T = TypeVar("T")

_COOKIE = "dragonwidgets_visitor"
# Browsers list the cookie with the longest path first. Another server, further up on this host,
# may have set one of the same name.
_SECRET = re.compile(rf"(?:^|;)\s*{_COOKIE}=([0-9a-f]{{64}})(?:;|$)")
_CHOSEN = re.compile(r"(?:^|;)\s*dragonwidgets_language=([\w-]*)")  # language.js writes it
_LINKED = re.compile(r"(?:^|&)lang=([^&]*)")
_WEIGHTED = re.compile(r"([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.[0-9]*)?))?[^,]*", re.IGNORECASE)


def _by_weight(accepted: str) -> list[str]:
    """Lists the languages of an Accept-Language header, the most wanted first."""
    weighted = [(code, float(weight or 1)) for code, weight in _WEIGHTED.findall(accepted[:1000])]
    return [code for code, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight]


class SiteHandler(JupyterHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["dragonwidgets"]
        return site

    @property
    def origin(self) -> str:
        # Each proxy on the way adds its own; the first is the browser's.
        said = self.request.headers.get("X-Forwarded-Proto", self.request.protocol)
        secure = said.split(",")[0].strip().lower() == "https"
        return f"{'https' if secure else 'http'}://{self.request.host}"

    @property
    def address(self) -> str:
        """The visitor's. Only a proxy on this machine is believed about it."""
        peer = self.request.remote_ip or ""
        forwarded = self.request.headers.get("X-Forwarded-For", "").split(",")[-1].strip()
        return forwarded[:45] if forwarded and is_loopback(peer) else peer

    @cached_property
    def owner(self) -> str:
        """Whom limits count against: the browser, or its address if it brings no cookie."""
        known = _SECRET.search(self.request.headers.get("Cookie", ""))
        return self.identify(remember=False) if known else self.address

    @cached_property
    def language(self) -> str:
        """The reader's: that of the address, or else their choice, or else their browser's."""
        headers = self.request.headers
        linked = map(unquote, _LINKED.findall(self.request.query)[-1:])
        chosen = _CHOSEN.findall(headers.get("Cookie", ""))[:1]
        return first_known([*linked, *chosen, *_by_weight(headers.get("Accept-Language", ""))])

    async def work(self, job: Job[T]) -> T:
        """Has a worker do a job in the reader's language. Only those who read that share it."""
        key = None if job.key is None else (job.key, self.language)
        work: Any = partial(spoken_in, self.language, job.work)
        return await self.find_out(job._replace(work=work, key=key))

    async def find_out(self, job: Job[T]) -> T:
        """Has a worker do a job that words nothing, so that all readers can share its result."""
        return await self.site.host.workers.run(job, self.owner)

    def set_cookie(self, *args: Any, **options: Any) -> None:
        """Adds the flags that guard a cookie, to Jupyter's login cookie too."""
        options.update(samesite="Lax", secure=self.origin.startswith("https:"))
        super().set_cookie(*args, **options)

    def read_query(self, spare: int = 0) -> dict[str, list[str]]:
        return parse_query(self.request.query, spare)

    def identify(self, *, remember: bool = True) -> str:
        """The hash of this browser's secret. The secret is in a cookie that scripts cannot read."""
        found = _SECRET.search(self.request.headers.get("Cookie", ""))
        secret = found[1] if found else secrets.token_hex(32)
        if remember:
            self.set_cookie(_COOKIE, secret, path=self.base_url, expires_days=365, httponly=True)
        return hashlib.sha256(secret.encode()).hexdigest()

    @cached_property
    def home(self) -> Home:
        """Its links work on other devices too, if the server lets any in."""
        base, shared = self.base_url, self.site.shared_origin(self.origin)
        with speaking(self.language):
            head = old_browser()
        return Home(
            gallery=base,
            board=base,
            table=base,
            maker=f"{base}make",
            assets=f"{base}assets/",
            shared=(shared or self.origin) + base,
            token=self.site.token,
            is_local=not shared,
            has_rooms=True,
            origin=self.origin,
            head=head,
        )
