"""A match whose every change goes into the store's log before it is shown."""

import json
from contextlib import suppress

from dragonwidgets.app.store import Entry, Store, StoreError
from dragonwidgets.engine import step as engine
from dragonwidgets.engine.errors import OvertakenError
from dragonwidgets.engine.state import ended
from dragonwidgets.engine.step import Step
from dragonwidgets.play import record
from dragonwidgets.play.match import Match


def opening_entry(match: Match) -> Entry:
    """Puts a whole match on the table: the first one, a rematch, another mode or an upload."""
    return {"do": "open", "record": json.loads(Match._record(match))}


class StoredMatch(Match):
    """A match on one device. Whoever has its address plays it, and all their tabs keep in step."""

    def __init__(self, store: Store, match_id: str) -> None:
        self.store, self.id = store, match_id
        self.trouble: str | None = None  # why the latest moves are not in the store
        self._watchers = []
        self._seen = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Play whatever others have added to the log."""
        if self.trouble is None:
            for entry in self.store.entries(self.id, self._seen):
                self._seen += 1
                self._apply(entry)

    def undo(self) -> None:
        if (index := self._last_decision()) is not None:
            self._commit({"do": "undo", "steps": index})

    def reset(self) -> None:
        self._rematch(self.rules)

    def _succeeded_by(self, match: Match) -> Match:
        self._commit(opening_entry(match))
        return self

    def _take(self, step: Step) -> None:
        if step.is_roll:
            self._commit({"do": "roll", "die": step.die})
        else:
            self._commit({"do": "move", "token": step.move and step.move.token}, step)

    def _commit(self, entry: Entry, step: Step | None = None) -> None:
        try:
            if self.trouble is not None:
                self._save_afresh()
            if not self.store.append(self.id, self._seen, entry, self._summary(step)):
                self.catch_up()
                raise OvertakenError("Somebody else acted first.")
            self._seen += 1
        except StoreError as error:
            self._cannot_save(error)
        self._apply(entry)

    def _cannot_save(self, error: StoreError) -> None:
        self.trouble = str(error)

    def _save_afresh(self) -> None:
        """After moves that could not be saved, what this screen shows is the match."""
        end = self._seen + len(self.store.entries(self.id, self._seen))
        if not self.store.append(self.id, end, opening_entry(self), self._summary(None)):
            raise StoreError("another tab is playing this match")
        self._seen, self.trouble = end + 1, None

    def _summary(self, step: Step | None) -> str | None:
        state = step.after if step else self._state
        return None if ended(state) else f"Round {state.round} · {', '.join(self.names)}"

    def _apply(self, entry: Entry) -> None:
        if entry["do"] == "open":
            self._restore(record.loads(json.dumps(entry["record"]).encode(), {}))
            self._tell(None)
        elif entry["do"] == "roll":
            super()._take(engine.roll(self._state, entry["die"]))
        elif entry["do"] == "move":
            super()._take(engine.play(self._state, self._find(entry["token"])))
        elif entry["do"] == "undo":
            self._rewind(entry["steps"])

    def poll(self) -> None:
        """A store that is busy or failing is simply asked again next time."""
        with suppress(StoreError):
            self.catch_up()
