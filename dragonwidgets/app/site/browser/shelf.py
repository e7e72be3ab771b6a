"""Keeps matches in the browser's storage, as records. static/shelf.js is the other end."""

import json
from collections.abc import Awaitable, Callable

from dragonwidgets.app.site.browser.address import Address
from dragonwidgets.app.store.kept import Saved, StoreError
from dragonwidgets.app.store.ledger import Ledger

Ask = Callable[[str, str], Awaitable[tuple[str, bytes]]]


class Shelf:
    losses = 0  # each save is whole, so none depends on an earlier one

    def __init__(self, ask: Ask, address: Address) -> None:
        self._ask, self._address = ask, address
        self._followed: dict[str, tuple[Ledger, int]] = {}  # with the entries that it has had

    async def save(self, *matches: Saved) -> int:
        entries = list(map(self._entry, matches))
        self._followed = {(latest := matches[-1].kept.id): self._followed[latest]}
        trouble, _ = await self._ask("save", json.dumps(entries))
        if trouble:
            raise StoreError(trouble)
        return self.losses

    async def size_for(self, visitor: str) -> int:
        """The browser sets its own limit, and says when that is reached."""
        return 0

    def _entry(self, saved: Saved) -> dict[str, object]:
        kept, log = saved.kept, saved.log
        ledger, had = self._followed.get(kept.id, (Ledger(), 0))
        ledger.apply(map(json.loads, log[had:]))
        self._followed[kept.id] = ledger, len(log)
        match, title = ledger.match, ledger.match.game.title
        return {
            "id": kept.id,
            "link": self._address.for_match(match),
            "title": title,
            "summary": kept.summary and kept.summary.replace(f" · {title} · ", " · ", 1),
            "record": json.dumps(json.loads(match.to_json()), separators=(",", ":")),
        }
