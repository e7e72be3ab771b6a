"""What the handlers of all pages share."""

import asyncio
import hashlib
import hmac
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from tornado.web import Finish

from dragonwidgets.engine.errors import DragonError, IllegalActionError
from dragonwidgets.engine.given_names import preset_title, title_of
from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS
from dragonwidgets.hosts.server.web.requests import SiteHandler
from dragonwidgets.pages.answers import Answer, Download, Redirect, render, templates
from dragonwidgets.pages.offers import presets
from dragonwidgets.words import _, speaking
from dragonwidgets.work.jobs import Job

T = TypeVar("T")

TEMPLATES = Path(__file__).with_name("pages")

_PAGES = templates(TEMPLATES)
_PAGES.globals |= {"keep_seconds": KEEP_SECONDS, "offers": presets()}
_PAGES.filters |= {"preset_title": preset_title, "title_of": title_of}


def seal_of(visitor: str) -> str:
    """A form carries it, to show that it comes from that visitor's own page."""
    return hashlib.sha256(f"form {visitor}".encode()).hexdigest()[:32]


def check_seal(sent: str, visitor: str) -> None:
    if not hmac.compare_digest(sent.encode(), seal_of(visitor).encode()):
        raise IllegalActionError(_("This needs cookies. Allow them, and reload the page."))


class TemplateHandler(SiteHandler):
    _gone = False
    _working: asyncio.Future[Any] | None = None

    async def find_out(self, job: Job[T]) -> T:
        """Has a worker do a job, which is cancelled if the browser stops waiting for this page."""
        if not self._gone:
            self._working = working = asyncio.ensure_future(super().find_out(job))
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

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Cache-Control", "no-store")  # it is in one visitor's language
        message = _("There is no such page.")
        if status_code != 404:
            message = _("This page could not be made. The server's log says why.")
        self.finish(
            self.markup(
                "served-gallery.html" if self.current_user else "base.html", message=message
            )
        )

    def markup(self, template: str, /, **values: object) -> str:
        with speaking(self.language):
            return render(self.home, template, _PAGES, **values).html

    async def page(self, template: str, /, **values: object) -> None:
        rendering = partial(self.markup, template, **values)
        self.finish(await self.site.host.do_long(rendering, self.owner))

    def send(self, answer: Answer) -> None:
        if isinstance(answer, Redirect):
            self.redirect(answer.address, status=303)
        elif isinstance(answer, Download):
            name = quote(answer.name, safe="")
            self.set_header("Content-Type", f"{answer.kind}; charset=utf-8")
            self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
            self.finish(answer.text)
        else:
            self.finish(answer.html)
