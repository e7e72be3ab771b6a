"""Answers for the gallery and the forms, as the server's handlers do. See static/asking.js."""

import json
from time import time
from typing import Any

from dragonwidgets.boards.catalogue import BOARDS, board_for
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.hosts.site.browser import Post
from dragonwidgets.hosts.site.browser.home import home_of
from dragonwidgets.hosts.site.browser.shelf import TROUBLES, entry_of
from dragonwidgets.hosts.virtual.uploads import read_record
from dragonwidgets.pages.answers import Answer, Page, render
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.links import Link, last, parse_query, write_link
from dragonwidgets.pages.listing import Listed, picture_of, yours
from dragonwidgets.table.keeping.kept import Kept, StoreError, Summary
from dragonwidgets.words import _, local, reason, speaking


class FormWorker:
    def __init__(self, post: Post, language: str) -> None:
        self._post, self._language = post, language

    def hear(self, kind: str, text: str, data: bytes) -> None:
        asked = json.loads(text)
        with speaking(self._language):
            try:
                answer = _answer(asked, bytes(data))
            except DragonError as error:
                answer = {"refusal": local(reason(error))}
        self._post("answer", json.dumps(answer), b"")


def _answer(asked: dict[str, Any], data: bytes) -> dict[str, Any]:
    if trouble := asked.get("trouble"):
        raise StoreError(_("That record cannot be opened: {reason}.", reason=TROUBLES[trouble]))
    if asked["page"] == "open":
        return {"entry": _opened(data)}
    return _page(home_of(asked["site"]["assets"], asked["folder"]), asked, data)._asdict()


def _page(home: Home, asked: dict[str, Any], data: bytes) -> Answer:
    """Imports only the page that is asked for: the maker needs NumPy, and a list does not."""
    query = parse_query(asked.get("query", ""))
    if asked["page"] == "make":
        from dragonwidgets.pages.maker.page import maker, open_file

        return (
            open_file(home, query, data, asked["file"]) if "file" in asked else maker(home, query)
        )
    if asked["page"] == "table":
        from dragonwidgets.pages.own_table import own_table

        return own_table(home, query)
    if shelf := asked.get("shelf"):
        unfinished, finished = (
            [_listed(home, entry, asked["site"]["games"]) for entry in shelf[name]]
            for name in ("unfinished", "finished")
        )
        return render(home, "matches.html", **yours(unfinished, finished, shelf["scores"]))
    return Page("")  # it was only asked whether Python runs


def _opened(record: bytes) -> dict[str, object]:
    opening, settings = read_record(record)
    match = opening.result
    return entry_of(match, write_link(Link(match, settings, False)), Summary.of(match))


def _listed(home: Home, entry: dict[str, Any], games: dict[str, Any]) -> Listed:
    name = last(parse_query(entry["link"], len(entry["link"])), "game").lower()
    summary = Summary(**entry["summary"] or {}, title=entry["title"])
    board, touched = name if name in BOARDS else board_for(name), entry["touched"] / 1000
    kept = Kept(entry["id"], board, {}, None, min(touched, time()), summary)
    picture = games[name]["picture"] if games.get(name, {}).get("made") else picture_of(kept)
    address = f"{home.board}?{entry['link']}&match={kept.id}"
    return Listed(kept if entry["readable"] else kept._replace(summary=None), address, picture)
