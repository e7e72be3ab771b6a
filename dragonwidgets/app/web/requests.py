"""What pages and sockets both make of a request: who sent it, and how others reach this server."""

import hashlib
import re
import secrets
from functools import lru_cache
from urllib.parse import parse_qs

import segno
from jupyter_server.base.handlers import JupyterHandler

from dragonwidgets.app.live.limits import NEW_MATCHES
from dragonwidgets.app.web.addresses import is_loopback
from dragonwidgets.app.web.site import Site
from dragonwidgets.engine.errors import IllegalActionError, OptionError
from dragonwidgets.markup import Markup, join, tag

MAX_QUERY_LENGTH = 16_000
MOST_IN_A_QR_CODE = 1_000  # characters; a phone cannot read a denser one off a screen

_COOKIE = "dragonwidgets_visitor"
# Browsers list the cookie with the longest path first. Another server, further up on this host,
# may have set one of the same name.
_SECRET = re.compile(rf"(?:^|;)\s*{_COOKIE}=([0-9a-f]{{64}})(?:;|$)")


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    # Any mask is valid, and choosing the best takes ten times as long.
    picture = segno.make(link, error="l", mask=2)
    uri = picture.svg_data_uri(border=3, light="#fff", omitsize=True)
    return tag("img", src=uri, alt="The invitation as a QR code")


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

    def read_query(self, spare: int = 0) -> dict[str, list[str]]:
        if len(self.request.query) > MAX_QUERY_LENGTH + spare:
            raise OptionError(f"That address is over {MAX_QUERY_LENGTH:,} characters long.")
        return parse_qs(self.request.query, keep_blank_values=True)

    def identify(self, *, remember: bool = True) -> str:
        """The hash of this browser's secret. The secret is in a cookie that scripts cannot read."""
        found = _SECRET.search(self.request.headers.get("Cookie", ""))
        secret = found[1] if found else secrets.token_hex(32)
        if remember:
            self.set_cookie(
                _COOKIE, secret, path=self.base_url, expires_days=365, httponly=True, samesite="Lax"
            )
        return hashlib.sha256(secret.encode()).hexdigest()

    def spend_a_match(self) -> None:
        if not self.site.visits.may_start_a_match(self.address):
            raise IllegalActionError(
                f"Too many new matches from your address: the limit is {NEW_MATCHES[0]:,} at "
                "once. Try again in a minute."
            )

    def invitation(self, query: str) -> Markup:
        """A link to hand out, with its QR code and a button that copies it."""
        shared = self.site.shared_origin(self.origin)
        link = self.site.link((shared or self.origin) + self.base_url, query)
        code, advice = None, "Send this link to your friends."
        if len(link) <= MOST_IN_A_QR_CODE:
            code = qr_code(link)
            advice = "Friends scan this code, or open the link."
        if not shared:
            advice = "This link works only on this computer. For others, serve with --host 0.0.0.0."
        return join(
            code,
            tag("p" if shared else "p.dw-local", advice),
            tag("input.dw-link", value=link, readonly="", aria_label="Invitation link"),
            tag("button.dw-button.dw-tool.dw-copy", "Copy link", type="button"),
        )
