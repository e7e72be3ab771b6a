"""What a page's function answers: HTML, another address, or a file."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import jinja2

from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.pages import listing
from dragonwidgets.pages.home import MAX_FILE_BYTES, Home

ASSETS = [Path(__file__).with_name(name) for name in ("static", "pictures")]


class Page(NamedTuple):
    html: str


class Redirect(NamedTuple):
    address: str


class Download(NamedTuple):
    name: str
    kind: str
    text: str


Answer = Page | Redirect | Download


def templates(*folders: Path) -> jinja2.Environment:
    """Makes an environment of the shared templates, and of those in a host's own folders."""
    loader = jinja2.FileSystemLoader([*folders, Path(__file__).with_name("templates")])
    made = jinja2.Environment(loader=loader, autoescape=True, auto_reload=False)
    made.globals |= {"most_bytes": MAX_FILE_BYTES, "boards": BOARDS, "listing": listing}
    made.filters["day"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %b}".lstrip("0")
    made.filters["date"] = lambda seconds: f"{datetime.fromtimestamp(seconds):%d %B %Y}".lstrip("0")
    return made


_SHARED = templates()


def render(home: Home, name: str, among: jinja2.Environment = _SHARED, /, **values: object) -> Page:
    template = among.get_template(name)
    return Page(template.render(home=home, base=home.gallery, assets=home.assets, **values))
