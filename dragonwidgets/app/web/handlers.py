"""The one address of the served app: the gallery, a table's set-up, or a board."""

import hashlib
import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs

import jinja2
from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError
from voila.tornado.handler import TornadoVoilaHandler

from dragonwidgets.app.live.room import first_seating
from dragonwidgets.app.live.ticket import Ticket
from dragonwidgets.app.live.visits import Visit
from dragonwidgets.app.store.database import KEEP_DAYS, Kept, StoreError
from dragonwidgets.app.store.stored_match import opening_entry
from dragonwidgets.app.web.links import read_link, write_link
from dragonwidgets.app.web.setup_form import explain, form_fields
from dragonwidgets.app.web.site import Site
from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.engine.errors import DragonError, OptionError, unknown
from dragonwidgets.play.match import Match

MAX_QUERY_LENGTH = 16_000

_COOKIE = "dragonwidgets_visitor"
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")), autoescape=True
)
_PAGES.filters["day"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b}".lstrip("0")


def prepare_notebook(handler: "PageHandler", notebook: Any, cwd: str) -> None:
    """Voilà's hook before a kernel starts. The template reads what it leaves."""
    notebook.metadata.update(handler.page_metadata)


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    page_metadata: dict[str, object]
    _visit: Visit | None = None
    _left = False

    @property
    def site(self) -> Site:
        site: Site = self.settings["dragonwidgets"]
        return site

    @property
    def kernel_manager(self) -> Any:
        return self._visit or self.settings["kernel_manager"]

    @allow_unauthenticated  # so as to ask for the token in a page of our own
    async def get(self, path: str = "") -> None:
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        self._query: dict[str, list[str]] = {}
        if path:
            raise HTTPError(404)
        try:
            if len(self.request.query) > MAX_QUERY_LENGTH:
                raise OptionError(f"That address is over {MAX_QUERY_LENGTH:,} characters long.")
            self._query = parse_qs(self.request.query, keep_blank_values=True)
            if self.current_user:
                await self._route()
            else:
                self.set_status(403)
                self._page("token.html", query=self._query)
        except DragonError as error:
            if self._given("setup") in BOARDS:
                self._setup(mistake=explain(error, self._query))
            else:
                self._gallery(str(error))

    def on_connection_close(self) -> None:
        self._left = True

    def write_error(self, status_code: int, **_: Any) -> None:
        message = "There is no such page." if status_code == 404 else "Something went wrong."
        self._page("gallery.html", message=message)

    async def _route(self) -> None:
        ticket = Ticket(str(self.site.store.path.parent), self._identify())
        if "match" in self._query:
            kept = self._find(self._given("match"))
            ticket.match, ticket.host, ticket.settings = kept.id, kept.host, kept.view
            ticket.unsaved = Match(BOARDS[kept.board].games[0]).to_json()
            await self._serve(ticket, kept.board)
        elif "game" in self._query:
            link = read_link(self._query)
            if "link" in self._query and self._given("setup") in BOARDS:
                self._setup(link=self._shared_link(write_link(link))[0])
            else:
                ticket.host = ticket.visitor if link.room else None
                ticket.settings, ticket.unsaved = link.settings.chosen(), link.match.to_json()
                await self._serve(ticket, board_for(link.match.rules.game), link.match)
        elif "setup" in self._query:
            self._setup()
        else:
            self._gallery(None)

    def _given(self, name: str) -> str:
        return self._query.get(name, [""])[-1]

    def _identify(self) -> str:
        """The hash of this browser's secret. The secret is in a cookie that scripts cannot read."""
        secret = self.get_cookie(_COOKIE, "")
        if not re.fullmatch(r"[0-9a-f]{64}", secret):
            secret = secrets.token_hex(32)
        self.set_cookie(
            _COOKIE, secret, path=self.base_url, expires_days=365, httponly=True, samesite="Lax"
        )
        return hashlib.sha256(secret.encode()).hexdigest()

    def _find(self, match: str) -> Kept:
        try:
            kept = self.site.store.find(match)
        except StoreError as error:
            raise StoreError(f"The saved matches cannot be read: {error}.") from error
        if kept is None:
            raise OptionError(
                f"There is no such match here. One that nobody opens for {KEEP_DAYS} days expires."
            )
        return kept

    def _keep(self, match: Match, board: str, ticket: Ticket) -> None:
        host = ticket.host
        entries = [opening_entry(match), *(first_seating(match, host) if host else [])]
        try:
            ticket.match = self.site.store.create(board, ticket.settings, host, entries)
        except StoreError as error:
            if host:
                raise StoreError(
                    f"No room can be opened, because the server cannot save: {error}. "
                    "You can still play on one device."
                ) from error
            ticket.trouble = str(error)

    async def _serve(self, ticket: Ticket, board: str, new: Match | None = None) -> None:
        visit = Visit(self.kernel_manager, ticket, ticket.host is not None)
        if not await self.site.visits.admit(visit):
            self.set_status(503)
            self.set_header("Retry-After", "15")
            self._page("full.html")
            return
        try:
            if new:
                self._keep(new, board, ticket)
            address = f"game={board}&match={ticket.match}"
            ticket.invitation, ticket.reaches_others = self._shared_link(f"match={ticket.match}")
            self.page_metadata = {"title": BOARDS[board].title}
            if ticket.match:
                self.page_metadata["dragonwidgets"] = {"query": address, "base": self.base_url}
            self.site.visits.note([visit])
            self._visit = visit
            await super().get()
        finally:
            visit.page_sent(whole=not self._left)

    def _shared_link(self, query: str) -> tuple[str, bool]:
        """The link, and whether it works on other devices."""
        secure = self.request.headers.get("X-Forwarded-Proto", self.request.protocol) == "https"
        seen_as = f"{'https' if secure else 'http'}://{self.request.host}"
        shared = self.site.shared_origin(seen_as)
        return self.site.link((shared or seen_as) + self.base_url, query), shared is not None

    def _gallery(self, message: str | None) -> None:
        unfinished = []
        if self.current_user:
            with suppress(StoreError):
                unfinished = self.site.store.unfinished(self._identify())
        self._page("gallery.html", message=message, unfinished=unfinished)

    def _setup(self, **values: object) -> None:
        board = self._given("setup")
        if board not in BOARDS:
            raise unknown("game", board, BOARDS)
        self._page("setup.html", **form_fields(board, self._query), **values)

    def _page(self, name: str, **values: object) -> None:
        self.finish(_PAGES.get_template(name).render(boards=BOARDS, base=self.base_url, **values))
