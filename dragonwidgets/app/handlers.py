"""The pages of the served app."""

from pathlib import Path
from typing import Any

import jinja2
import tornado.web
from voila.tornado.handler import TornadoVoilaHandler

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.errors import unknown

_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")), autoescape=True
)


def entitle(handler: "PageHandler", notebook: Any, cwd: str) -> None:
    """Voilà's hook before a kernel starts."""
    notebook.metadata.title = BOARDS[handler.get_query_argument("game")].title


class PageHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """A board, or else the gallery, which needs no kernel."""

    @tornado.web.authenticated
    async def get(self, path: str = "") -> None:
        game = self.get_query_argument("game", None, strip=False)
        if path:
            raise tornado.web.HTTPError(404)
        if game not in BOARDS:
            self._gallery(None if game is None else str(unknown("game", game, BOARDS)))
            return
        await super().get()

    def write_error(self, status_code: int, **_: Any) -> None:
        self._gallery("There is no such page." if status_code == 404 else "Something went wrong.")

    def _gallery(self, message: str | None) -> None:
        page = _PAGES.get_template("gallery.html")
        self.finish(page.render(boards=BOARDS, message=message, base=self.base_url))
