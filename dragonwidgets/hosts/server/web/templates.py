"""What the handlers of all pages share."""

import asyncio
import hashlib
import hmac
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import jinja2
from tornado.web import Finish

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.errors import DragonError, IllegalActionError
from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS
from dragonwidgets.hosts.server.web.requests import SiteHandler
from dragonwidgets.hosts.virtual.uploads import MAX_FILE_BYTES
from dragonwidgets.pages import listing, offers
from dragonwidgets.work.jobs import Job

T = TypeVar("T")

PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).with_name(n) for n in ("pages", "template")]),
    autoescape=True,
)
PAGES.globals |= {"keep_seconds": KEEP_SECONDS, "most_bytes": MAX_FILE_BYTES}
PAGES.globals |= {"boards": BOARDS, "offers": offers.presets(), "listing": listing}
PAGES.filters["day"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b}".lstrip("0")
PAGES.filters["date"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %B %Y}".lstrip("0")


def seal_of(visitor: str) -> str:
    """A form carries it, to show that it comes from that visitor's own page."""
    return hashlib.sha256(f"form {visitor}".encode()).hexdigest()[:32]


def check_seal(sent: str, visitor: str) -> None:
    if not hmac.compare_digest(sent.encode(), seal_of(visitor).encode()):
        raise IllegalActionError("This needs cookies. Allow them, and reload the page.")


class TemplateHandler(SiteHandler):
    _gone = False
    _working: asyncio.Future[Any] | None = None

    async def work(self, job: Job[T]) -> T:
        """Has a worker do a job, which is cancelled if the browser stops waiting for this page."""
        if not self._gone:
            self._working = working = asyncio.ensure_future(super().work(job))
            await asyncio.wait([working])
            if not working.cancelled():
                return working.result()
        raise Finish

    def on_connection_close(self) -> None:
        self._gone = True
        if self._working:
            self._working.cancel()
        super().on_connection_close()

    def admits(self) -> bool:
        """Tells whether the visitor may enter, and otherwise asks them for the server's token."""
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        if not self.current_user:
            query = {}
            with suppress(DragonError):
                query = self.read_query()
            self.set_status(403)
            self.finish(self.markup("token.html", query=query))
        return bool(self.current_user)

    def write_error(self, status_code: int, **_: Any) -> None:
        message = "There is no such page."
        if status_code != 404:
            message = "This page could not be made. The server's log says why."
        self.finish(
            self.markup("gallery.html" if self.current_user else "base.html", message=message)
        )

    def markup(self, template: str, /, **values: object) -> str:
        page, base = PAGES.get_template(template), self.base_url
        return page.render(base=base, assets=f"{base}assets/", origin=self.origin, **values)

    async def page(self, template: str, /, **values: object) -> None:
        render = partial(self.markup, template, **values)
        self.finish(await self.site.host.do_long(render, self.owner))
