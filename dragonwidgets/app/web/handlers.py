"""The one address of the served app: the gallery, a table's set-up, or a board's page.

A request for a page starts nothing and holds no place: chat apps fetch every link that is pasted.
"""

import asyncio
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import jinja2
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError

from dragonwidgets.app.store.database import StoreError
from dragonwidgets.app.web.board_socket import QUICK_SECONDS
from dragonwidgets.app.web.links import read_link, write_link
from dragonwidgets.app.web.requests import SiteHandler
from dragonwidgets.app.web.setup_form import explain, form_fields
from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.engine.errors import DragonError, unknown
from dragonwidgets.markup import join

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).with_name(n) for n in ("pages", "template")]),
    autoescape=True,
)
_PAGES.filters["day"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b}".lstrip("0")


class PageHandler(SiteHandler):
    @allow_unauthenticated  # so as to ask for the token in a page of our own
    async def get(self, path: str = "") -> None:
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        self._query: dict[str, list[str]] = {}
        try:
            if not self.current_user:
                with suppress(DragonError):
                    self._query = self.read_query()
                self.set_status(403)
                self._page("token.html", query=self._query)
            elif path:
                raise HTTPError(404)
            else:
                self._query = self.read_query()
                await self._route()
        except DragonError as error:
            if self._given("setup") in BOARDS:
                self._setup(mistake=explain(error, self._query))
            else:
                await self._gallery(str(error))

    head = get

    def write_error(self, status_code: int, **_: Any) -> None:
        message = "There is no such page."
        if status_code != 404:
            message = "This page could not be made. The server's log says why."
        self._page("gallery.html" if self.current_user else "base.html", message=message)

    async def _route(self) -> None:
        if "match" in self._query:
            board, room = self._given("game"), False
            with suppress(TimeoutError):  # the socket has more patience
                finding = self.site.tables.find(self._given("match"))
                kept = await asyncio.wait_for(finding, QUICK_SECONDS)
                board, room = kept.board, kept.host is not None
            await self._board(board, room)
        elif "game" in self._query:
            link = read_link(self._query)
            if "link" in self._query and self._given("setup") in BOARDS:
                self._setup(invitation=self.invitation(write_link(link)))
            else:
                await self._board(board_for(link.match.rules.game), room=False)
        elif "setup" in self._query:
            self._setup()
        else:
            await self._gallery(None)

    def _given(self, name: str) -> str:
        return self._query.get(name, [""])[-1]

    async def _board(self, board: str, room: bool) -> None:
        if not self.site.visits.has_room(self.identify(), self._given("match")):
            self.set_status(503)
            self.set_header("Retry-After", "15")
            self._page("full.html")
            return
        head = self._render("board-head.html", board=board if board in BOARDS else None, room=room)
        title = join(BOARDS[board].title if board in BOARDS else "dragonwidgets")
        self.finish(await self.settings["voila"].page(head, title))

    async def _gallery(self, message: str | None) -> None:
        unfinished, asking = [], self.site.store.unfinished(self.identify())
        with suppress(StoreError, TimeoutError):
            unfinished = await asyncio.wait_for(asking, QUICK_SECONDS)
        self._page("gallery.html", message=message, unfinished=unfinished)

    def _setup(self, **values: object) -> None:
        board = self._given("setup")
        if board not in BOARDS:
            raise unknown("game", board, BOARDS)
        self._page("setup.html", **form_fields(board, self._query), **values)

    def _render(self, name: str, **values: object) -> str:
        page = _PAGES.get_template(name)
        return page.render(boards=BOARDS, base=self.base_url, origin=self.origin, **values)

    def _page(self, name: str, **values: object) -> None:
        self.finish(self._render(name, **values))
