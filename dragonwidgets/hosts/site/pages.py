"""The few files of a site whose names never change: its pages, and what makes it an app."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from bs4 import BeautifulSoup

from dragonwidgets.boards.catalogue import BOARDS, OWN
from dragonwidgets.hosts.server.kernels.voila_app import VoilaApp, old_browser
from dragonwidgets.hosts.server.web.templates import TEMPLATES
from dragonwidgets.hosts.site.browser.home import file_of, home_of
from dragonwidgets.pages.answers import Answer, Page, render, templates
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.links import parse_query
from dragonwidgets.pages.maker.page import maker
from dragonwidgets.pages.offers import Offer
from dragonwidgets.pages.own_table import own_table
from dragonwidgets.words import local, reader, speaking
from dragonwidgets.words.languages import names

FOLDERS = {"fullStaticUrl": "voila", "fullLabextensionsUrl": "extensions"}  # by Voilà's setting

_NIGHT = "#120b24"
_PAGES = templates(Path(__file__).with_name("pages"), TEMPLATES)


def _html(answer: Answer) -> str:
    assert isinstance(answer, Page)
    return answer.html


def _blank_pages(home: Home, offers: Sequence[Offer], values: dict[str, object]) -> dict[str, str]:
    """Makes the gallery and the forms as they are before a visitor has anything."""
    blanks = {
        query: BeautifulSoup(_html(own_table(home, parse_query(query))), "html.parser")
        for query in (offer.set_up for offer in offers if not offer.made)
    }
    head = render(home, "forms-head.html", _PAGES, **values).html
    home = home._replace(head=old_browser() + head)
    return {
        "table": render(home, "tables.html", _PAGES, blanks=blanks).html,
        "make": _html(maker(home, {})),
        "index": render(home, "gallery.html", offers=offers, **values).html,
    }


def _pages(
    voila: VoilaApp,
    assets: str,
    files: Mapping[str, bytes],
    offers: Sequence[Offer],
    course: str | None,
) -> dict[str, str]:
    """Makes every page in the reader's language."""
    words = f"python/words/{reader().code}.bin"
    fetched = (name for name in files if name == words or str(Path(name).parent) == "python")
    site = {
        "assets": assets,
        "games": _by_name(offers),
        "experts": [Path(name).stem for name in files if name.startswith("experts/")],
        "bytes": sum(len(files[name]) for name in fetched),
    }
    home = home_of(assets)
    values: dict[str, object] = {"site": site, "night": _NIGHT, "languages": names()}
    values["course"] = course  # the link to the lessons
    head = render(home, "play-head.html", _PAGES, **values).html
    pages = {"play": asyncio.run(voila.page(head, "dragonwidgets"))}
    return {
        file_of(name): html for name, html in (pages | _blank_pages(home, offers, values)).items()
    }


def _by_name(offers: Sequence[Offer]) -> dict[str, dict[str, str | None]]:
    """What a page must know of a link's game before Python has started."""
    games = {OWN: {"title": local(BOARDS[OWN].title), "picture": f"{OWN}.webp", "made": None}}
    for offer in offers:
        for name in (offer.name, *(BOARDS[offer.name].games if offer.name in BOARDS else ())):
            games[name] = {
                "title": local(offer.title),
                "picture": offer.picture,
                "made": offer.made,
            }
    return games


def top_files(
    voila: VoilaApp,
    edition: str,
    files: Mapping[str, bytes],
    offers: Sequence[Offer],
    course: str | None,
) -> dict[str, bytes]:
    """The service worker comes last, since it fetches the others."""
    assets = f"./{edition}/"
    voila.addresses = {setting: assets + folder for setting, folder in FOLDERS.items()}
    voila.addresses |= {"baseUrl": "./", "fullMathjaxUrl": f"{assets}no-mathjax.js"}
    pages: dict[str, str] = {}
    for code in reversed(names()):  # English has the way in, so it comes last
        with speaking(code):
            pages |= _pages(voila, assets, files, offers, course)
    icons = [
        {"src": f"{assets}icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    manifest = {"name": "dragonwidgets", "start_url": "./", "display": "standalone", "icons": icons}
    manifest |= dict.fromkeys(("theme_color", "background_color"), _NIGHT)
    kept = json.dumps({"assets": assets, "files": sorted(files)})
    worker = Path(__file__).with_name("service-worker.js").read_text("utf-8")
    texts = {
        ".nojekyll": "",  # or GitHub Pages would take the folder for a blog's source
        **pages,
        "manifest.json": json.dumps(manifest),
        "service-worker.js": f"self.site = {kept};\n{worker}",
    }
    return {name: text.encode() for name, text in texts.items()}
