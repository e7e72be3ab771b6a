"""What the handlers of all pages share."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import jinja2

from dragonwidgets.app.web.requests import SiteHandler
from dragonwidgets.app.web.setup_form import levels
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.errors import DragonError

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).with_name(n) for n in ("pages", "template")]),
    autoescape=True,
)
_PAGES.globals["levels"] = levels
_PAGES.filters["day"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b}".lstrip("0")


class TemplateHandler(SiteHandler):
    def admits(self) -> bool:
        """If not, the visitor has been asked for the server's token."""
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("Cache-Control", "no-store")
        if not self.current_user:
            query = {}
            with suppress(DragonError):
                query = self.read_query()
            self.set_status(403)
            self.page("token.html", query=query)
        return bool(self.current_user)

    def write_error(self, status_code: int, **_: Any) -> None:
        message = "There is no such page."
        if status_code != 404:
            message = "This page could not be made. The server's log says why."
        self.page("gallery.html" if self.current_user else "base.html", message=message)

    def markup(self, template: str, /, **values: object) -> str:
        page = _PAGES.get_template(template)
        return page.render(boards=BOARDS, base=self.base_url, origin=self.origin, **values)

    def page(self, template: str, /, **values: object) -> None:
        self.finish(self.markup(template, **values))
