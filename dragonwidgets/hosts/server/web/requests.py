"""What pages and sockets both make of a request: who sent it, and how others reach this server."""

import hashlib
import re
import secrets
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from jupyter_server.base.handlers import JupyterHandler

from dragonwidgets.hosts.server.web.addresses import is_loopback
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.markup import Markup, tag
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.links import parse_query
from dragonwidgets.work.jobs import Job

T = TypeVar("T")

VOILA_TEMPLATE = Path(__file__).with_name("template")
OLD_BROWSER = tag("script", Markup((VOILA_TEMPLATE / "old-browser.js").read_text("utf-8")))

_COOKIE = "dragonwidgets_visitor"
# Browsers list the cookie with the longest path first. Another server, further up on this host,
# may have set one of the same name.
_SECRET = re.compile(rf"(?:^|;)\s*{_COOKIE}=([0-9a-f]{{64}})(?:;|$)")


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

    async def work(self, job: Job[T]) -> T:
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
            head=OLD_BROWSER,
        )
