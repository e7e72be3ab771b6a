"""What a page's function answers: HTML, another address, or a file."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import jinja2

from dragonwidgets import words
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.engine.given_names import seat_name
from dragonwidgets.pages import listing
from dragonwidgets.pages.chooser import chooser
from dragonwidgets.pages.home import MAX_FILE_BYTES, Home
from dragonwidgets.words import _

ASSETS = [Path(__file__).with_name(name) for name in ("static", "pictures")]

_TOO_LARGE = _("That file is too large: the limit is {most} bytes.", most=MAX_FILE_BYTES)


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
    made.globals |= {"chooser": chooser, "seat_name": seat_name, "too_large": _TOO_LARGE}
    made.globals |= {name: getattr(words, name) for name in words.__all__}
    made.filters |= {"day": words.day, "date": partial(words.day, with_year=True)}
    return made


_SHARED = templates()


def render(home: Home, name: str, among: jinja2.Environment = _SHARED, /, **values: object) -> Page:
    template = among.get_template(name)
    return Page(template.render(home=home, base=home.gallery, assets=home.assets, **values))
