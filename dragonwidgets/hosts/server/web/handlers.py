"""The served app's pages: the gallery, a table's set-up, the board maker, and a board.

A request for a page starts nothing and holds no place: chat apps fetch every link that is pasted.
"""

import asyncio
from contextlib import suppress
from functools import partial
from urllib.parse import quote, urlencode

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError, authenticated

from dragonwidgets.boards.catalogue import BOARDS, OWN, board_for
from dragonwidgets.engine.errors import DragonError, OptionError, unknown
from dragonwidgets.hosts.server.web.board_socket import QUICK_SECONDS
from dragonwidgets.hosts.server.web.maker import page as maker
from dragonwidgets.hosts.server.web.requests import MAX_QUERY_LENGTH
from dragonwidgets.hosts.server.web.setup_form import explain, form_fields
from dragonwidgets.hosts.server.web.templates import TemplateHandler, check_seal, seal_of
from dragonwidgets.hosts.virtual.links import read_link, write_link
from dragonwidgets.hosts.virtual.opening import address_of
from dragonwidgets.hosts.virtual.uploads import read_upload
from dragonwidgets.markup import join
from dragonwidgets.pages.listing import score_by_level, tab_title
from dragonwidgets.table.keeping.kept import StoreError
from dragonwidgets.work.jobs import Job, Lane

_SET_UP = [name for name, entry in BOARDS.items() if entry.games]
_FINISHED_LISTED = 10


class PageHandler(TemplateHandler):
    @allow_unauthenticated  # so as to ask for the token in a page of our own
    async def get(self, path: str = "") -> None:
        self._query: dict[str, list[str]] = {}
        if not self.admits():
            return
        try:
            if path == "make":
                self._query = self.read_query()
                await self._make()
            elif path:
                raise HTTPError(404)
            else:
                self._query = self.read_query()
                await self._route()
        except DragonError as error:
            if self._given("setup") in _SET_UP:
                await self._setup(mistake=explain(error, self._query))
            else:
                await self._gallery(str(error))

    head = get

    @authenticated
    async def post(self, path: str = "") -> None:
        """A record from the gallery, or a file for the page that makes a board."""
        if path not in ("make", "open") or not (files := self.request.files.get("file")):
            raise HTTPError(404)
        self._query = {}
        data, name = files[0].body, files[0].filename
        try:
            await (self._open_record(data) if path == "open" else self._open_board(data, name))
        except DragonError as error:
            await (self._gallery if path == "open" else self._make)(str(error))

    def check_xsrf_cookie(self) -> None:
        """A record's form has a seal, and a board's file changes nothing on the server."""

    async def _open_record(self, data: bytes) -> None:
        visitor, site = self.identify(remember=False), self.site
        check_seal(self.get_body_argument("seal", ""), visitor)
        site.visits.spend_a_match(self.owner, self.address)
        upload = await read_upload(data, site.store, site.host.workers, visitor)
        table = site.tables.resume(upload, visitor)
        self.redirect(self.base_url + address_of(table.kept), status=303)

    async def _open_board(self, data: bytes, name: str) -> None:
        self._query = self.read_query()
        query = await self.work(Job(partial(maker.uploaded, data, name, self._query)))
        self._check_length(query["made"])
        self.redirect(f"{self.base_url}make?{urlencode(query)}", status=303)

    def _check_length(self, made: str) -> None:
        if len(made) > MAX_QUERY_LENGTH - 1_000:
            raise OptionError("That game is too large for a link. Play it in a notebook.")

    async def _route(self) -> None:
        if "match" in self._query:
            board, room = self._given("game"), False
            with suppress(TimeoutError):  # the socket has more patience
                finding = self.site.tables.find(self._given("match"))
                kept = await asyncio.wait_for(finding, QUICK_SECONDS)
                board, room = kept.board, kept.host is not None
            await self._board(board, room)
        elif "game" in self._query:
            link = await self.work(Job(partial(read_link, self._query)))
            if "link" in self._query and self._given("setup") in _SET_UP:
                await self._setup(invitation=await self.invitation(write_link(link)))
            else:
                game = link.match.rules.spec
                await self._board(board_for(game.name), False, tab_title(game))
        elif "setup" in self._query:
            await self._setup()
        else:
            await self._gallery(None)

    def _given(self, name: str) -> str:
        return self._query.get(name, [""])[-1]

    async def _board(self, board: str, room: bool, game_title: str | None = None) -> None:
        if not self.site.visits.has_room(self.identify(), self._given("match")):
            self.set_status(503)
            self.set_header("Retry-After", "15")
            await self.page("full.html")
            return
        title = game_title or (BOARDS[board].title if board in BOARDS else "dragonwidgets")
        head = self.markup("board-head.html", board=board, title=title, room=room)
        self.finish(await self.settings["voila"].page(head, join(title)))

    async def _make(self, mistake: str | None = None) -> None:
        if not mistake and (self._given("use") or self._given("download")):
            try:
                return await self._use_board(self._given("use"), self._given("download"))
            except DragonError as error:
                mistake = str(error)
        fields = await self.work(Job(partial(maker.maker_fields, self._query), Lane.DRAWING))
        fields["mistake"] = mistake or fields["mistake"]
        invitation = await self.invitation(f"game={OWN}&made={fields['made']}")
        return await self.page("make.html", invitation=invitation, **fields)

    async def _use_board(self, use: str, ending: str) -> None:
        job = partial(maker.result, self._query, "svg" if use == "print" else ending)
        title, made, seats, text = await self.work(Job(job, Lane.DRAWING))
        if kind := maker.DOWNLOADS.get(ending):
            name = f"{quote(title[:60], safe='')}.{ending}"
            self.set_header("Content-Type", f"{kind}; charset=utf-8")
            self.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{name}")
            self.finish(text)
        elif use == "print":
            await self.page("print.html", name=title, made=made, sheet=text)
        elif address := maker.ADDRESSES.get(use):
            self._check_length(made)
            self.redirect(self.base_url + address.format(made=made, seats=seats), status=303)
        else:
            raise unknown("use", use or ending, [*maker.ADDRESSES, "print", *maker.DOWNLOADS])

    async def _gallery(self, message: str | None) -> None:
        store, visitor = self.site.store, self.identify()
        unfinished, finished, classes = [], [], []
        try:
            async with asyncio.timeout(QUICK_SECONDS):
                unfinished, classes = await store.unfinished(visitor), await store.classes(visitor)
                finished = await store.finished(visitor)
        except StoreError as error:
            message = message or f"Your saved matches cannot be listed: {error}."
        except TimeoutError:
            message = message or "Your saved matches cannot be listed just now. Reload the page."
        is_new = self.owner != visitor  # then they have had nothing to lose
        await self.page(
            "gallery.html",
            message=message,
            seal=seal_of(visitor),
            unfinished=unfinished,
            finished=finished[:_FINISHED_LISTED],
            scores=score_by_level(finished),
            classes=classes,
            visitor=visitor,
            damage=None if is_new else store.copies.for_visitor(visitor),
            today=store.dates.now(),
        )

    async def _setup(self, **values: object) -> None:
        board = self._given("setup")
        if board not in _SET_UP:
            raise unknown("game", board, _SET_UP)
        await self.page("setup.html", **form_fields(board, self._query), **values)
