"""The few files of a site whose names never change: its two pages, and what makes it an app."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from dragonwidgets.boards.catalogue import BOARDS, OWN
from dragonwidgets.hosts.server.kernels.voila_app import VoilaApp
from dragonwidgets.hosts.server.web.templates import PAGES
from dragonwidgets.pages.offers import Offer

FOLDERS = {"fullStaticUrl": "voila", "fullLabextensionsUrl": "extensions"}  # by Voilà's setting

_NIGHT = "#120b24"


def _render(template: str, **values: object) -> str:
    assert PAGES.loader is not None
    loaders = [jinja2.FileSystemLoader(Path(__file__).with_name("pages")), PAGES.loader]
    return PAGES.overlay(loader=jinja2.ChoiceLoader(loaders)).get_template(template).render(values)


def _by_name(offers: Sequence[Offer]) -> dict[str, dict[str, str | None]]:
    """What a page must know of a link's game before Python has started."""
    games = {OWN: {"title": BOARDS[OWN].title, "picture": f"{OWN}.webp", "made": None}}
    for offer in offers:
        for name in (offer.name, *(BOARDS[offer.name].games if offer.name in BOARDS else ())):
            games[name] = {"title": offer.title, "picture": offer.picture, "made": offer.made}
    return games


def top_files(
    voila: VoilaApp, edition: str, files: Mapping[str, bytes], offers: Sequence[Offer]
) -> dict[str, bytes]:
    """The service worker comes last, since it fetches the others."""
    assets = f"./{edition}/"
    voila.addresses = {setting: assets + folder for setting, folder in FOLDERS.items()}
    voila.addresses |= {"baseUrl": "./", "fullMathjaxUrl": f"{assets}no-mathjax.js"}
    site = {
        "assets": assets,
        "games": _by_name(offers),
        "experts": [Path(name).stem for name in files if name.startswith("experts/")],
        "bytes": sum(len(data) for name, data in files.items() if name.startswith("python/")),
    }
    values = {"base": "./", "assets": assets, "site": site, "offers": offers, "night": _NIGHT}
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
        "play.html": asyncio.run(voila.page(_render("play-head.html", **values), "dragonwidgets")),
        "index.html": _render("index.html", **values),
        "manifest.json": json.dumps(manifest),
        "service-worker.js": f"self.site = {kept};\n{worker}",
    }
    return {name: text.encode() for name, text in texts.items()}
