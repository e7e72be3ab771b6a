"""The served app's pages: the gallery, a table's set-up, the board maker, and a board.

A request for a page starts nothing and holds no place: chat apps fetch every link that is pasted.
"""

import asyncio
from contextlib import suppress
from functools import partial

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError, authenticated

from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS
from dragonwidgets.hosts.server.web.board_socket import QUICK_SECONDS
from dragonwidgets.hosts.server.web.templates import TemplateHandler, check_seal, seal_of
from dragonwidgets.hosts.virtual.opening import address_of
from dragonwidgets.hosts.virtual.uploads import read_upload
from dragonwidgets.markup import join
from dragonwidgets.pages.links import Query, last, read_link
from dragonwidgets.pages.listing import Listed, picture_of, tab_title, yours
from dragonwidgets.pages.maker.page import maker, open_file
from dragonwidgets.pages.own_table import own_table
from dragonwidgets.table.keeping.kept import Kept, StoreError
from dragonwidgets.words import _, reason, speaking
from dragonwidgets.work.jobs import Job, Lane


class PageHandler(TemplateHandler):
    @allow_unauthenticated  # so as to ask for the token in a page of our own
    async def get(self, path: str = "") -> None:
        if not self.admits():
            return
        if path not in ("", "make"):
            raise HTTPError(404)
        try:
            query = self.read_query()
            if path:
                self.send(await self.work(Job(partial(maker, self.home, query), Lane.DRAWING)))
            else:
                await self._route(query)
        except DragonError as error:
            await self._gallery(reason(error))

    head = get

    @authenticated
    async def post(self, path: str = "") -> None:
        """Takes a record from the gallery, or a file for the page that makes a board."""
        if path not in ("make", "open") or not (files := self.request.files.get("file")):
            raise HTTPError(404)
        data, name = files[0].body, files[0].filename
        try:
            if path == "open":
                await self._open_record(data)
            else:
                opening = partial(open_file, self.home, self.read_query(), data, name)
                self.send(await self.work(Job(opening, Lane.DRAWING)))
        except DragonError as error:
            await self._gallery(reason(error))

    def check_xsrf_cookie(self) -> None:
        """A record's form has a seal, and a board's file changes nothing on the server."""

    async def _open_record(self, data: bytes) -> None:
        visitor, site = self.identify(remember=False), self.site
        check_seal(self.get_body_argument("seal", ""), visitor)
        site.visits.spend_a_match(self.owner, self.address)
        upload = await read_upload(data, site.store, site.host.workers, visitor)
        table = site.tables.resume(upload, visitor)
        self.redirect(self.base_url + address_of(table.kept), status=303)

    async def _route(self, query: Query) -> None:
        if "match" in query:
            match, board, room = last(query, "match"), last(query, "game"), False
            with suppress(TimeoutError):  # the socket has more patience
                kept = await asyncio.wait_for(self.site.tables.find(match), QUICK_SECONDS)
                board, room = kept.board, kept.host is not None
            await self._board(match, board, room)
        elif "setup" in query:
            self.send(await self.work(Job(partial(own_table, self.home, query))))
        elif "game" in query:
            game = (await self.work(Job(partial(read_link, query)))).match.rules.spec
            await self._board("", board_for(game.name), False, tab_title(game))
        else:
            await self._gallery(None)

    async def _board(self, match: str, board: str, room: bool, title: str | None = None) -> None:
        if not self.site.visits.has_room(self.identify(), match):
            self.set_status(503)
            self.set_header("Retry-After", "15")
            await self.page("full.html")
            return
        title = title or (BOARDS[board].title if board in BOARDS else "dragonwidgets")
        head = self.markup("board-head.html", board=board, title=title, room=room)
        with speaking(self.language):
            self.finish(await self.settings["voila"].page(head, join(title)))

    async def _gallery(self, message: str | None) -> None:
        store, visitor = self.site.store, self.identify()
        unfinished, finished, classes = [], [], []
        try:
            async with asyncio.timeout(QUICK_SECONDS):
                unfinished, classes = await store.unfinished(visitor), await store.classes(visitor)
                finished = await store.finished(visitor)
        except StoreError as error:
            why = reason(error)
            message = message or _("Your saved matches cannot be listed: {why}.", why=why)
        except TimeoutError:
            message = message or _("Your saved matches cannot be listed just now. Reload the page.")
        is_new = self.owner != visitor  # then they have had nothing to lose
        await self.page(
            "served-gallery.html",
            message=message,
            seal=seal_of(visitor),
            classes=classes,
            visitor=visitor,
            damage=None if is_new else store.copies.for_visitor(visitor),
            **yours([self._listed(*each) for each in unfinished], [*map(self._listed, finished)]),
        )

    def _listed(self, kept: Kept, in_a_class: bool = False) -> Listed:
        until = kept.touched + KEEP_SECONDS
        expires = not in_a_class and until > self.site.store.dates.now()
        address = self.base_url + address_of(kept)
        return Listed(kept, address, picture_of(kept), in_a_class, until if expires else None)
