"""What pages and sockets both make of a request: who sent it, and how others reach this server."""

import hashlib
import re
import secrets
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import parse_qs

from jupyter_server.base.handlers import JupyterHandler

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.hosts.server.web.addresses import is_loopback
from dragonwidgets.hosts.server.web.qr import MOST_IN_A_QR_CODE, qr_code
from dragonwidgets.hosts.server.web.site import Site
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.work.jobs import Job

T = TypeVar("T")

MAX_QUERY_LENGTH = 16_000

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
        if len(self.request.query) > MAX_QUERY_LENGTH + spare:
            raise OptionError(f"That address is over {MAX_QUERY_LENGTH:,} characters long.")
        return parse_qs(self.request.query, keep_blank_values=True)

    def identify(self, *, remember: bool = True) -> str:
        """The hash of this browser's secret. The secret is in a cookie that scripts cannot read."""
        found = _SECRET.search(self.request.headers.get("Cookie", ""))
        secret = found[1] if found else secrets.token_hex(32)
        if remember:
            self.set_cookie(_COOKIE, secret, path=self.base_url, expires_days=365, httponly=True)
        return hashlib.sha256(secret.encode()).hexdigest()

    def link_to(self, query: str) -> str:
        """Makes a link that works on other devices too, if the server lets any in."""
        origin = self.site.shared_origin(self.origin) or self.origin
        return self.site.link(origin + self.base_url, query)

    async def invitation(self, query: str) -> Markup:
        """A link to hand out, with its QR code and a button that copies it."""
        shared, link = self.site.shared_origin(self.origin), self.link_to(query)
        code, advice = None, "Send this link to your friends."
        if len(link) <= MOST_IN_A_QR_CODE:
            code = await self.work(qr_code(link))
            advice = "Friends scan this code, or open the link."
        if not shared:
            advice = "This link works only on this computer. For others, serve with --host 0.0.0.0."
        return join(
            code,
            tag("p" if shared else "p.dw-local", advice),
            tag("input.dw-link", value=link, readonly="", aria_label="Invitation link"),
            tag("button.dw-button.dw-tool.dw-copy", "Copy link", type="button"),
        )
