"""Keeps matches in the browser's storage, as records. static/shelf.js is the other end."""

import json
from collections.abc import Awaitable, Callable

from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.hosts.site.browser.address import Address
from dragonwidgets.match.match import Match
from dragonwidgets.table.keeping.kept import Saved, StoreError, Summary
from dragonwidgets.words import _

Ask = Callable[[str, str], Awaitable[tuple[str, bytes]]]

# Translators: these say why a match is not being saved.
TROUBLES = {
    "full": _("this browser's storage is full"),
    "refused": _("this browser refuses to keep it"),
}


def entry_of(match: Match, link: str, summary: Summary | None) -> dict[str, object]:
    return {
        "link": link,
        "title": match.game.title,
        "summary": summary and summary._asdict(),
        "record": json.dumps(json.loads(match.to_json()), separators=(",", ":")),
    }


class Shelf:
    losses = 0  # each save is whole, so none depends on an earlier one

    def __init__(self, ask: Ask, address: Address) -> None:
        self._ask, self._address = ask, address

    async def save(self, *matches: Saved) -> int:
        trouble = (await self._ask("save", json.dumps(list(map(self._entry, matches)))))[0]
        if trouble:
            raise StoreError(TROUBLES[trouble])
        return self.losses

    async def size_for(self, visitor: str) -> int:
        """Counts nothing: the browser sets its own limit, and says when that is reached."""
        return 0

    def _entry(self, saved: Saved) -> dict[str, object]:
        link = self._address.for_match(saved.match, Settings(**saved.kept.view))
        return {"id": saved.kept.id} | entry_of(saved.match, link, saved.kept.summary)
