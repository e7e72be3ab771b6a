"""A match whose every change goes into the store's log before it is shown."""

import json
from contextlib import suppress

from dragonwidgets.app.store.database import Entry, Store, StoreError
from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine import step as engine
from dragonwidgets.engine.errors import IllegalActionError, OvertakenError
from dragonwidgets.engine.state import Rules, ended
from dragonwidgets.engine.step import Step
from dragonwidgets.play import record
from dragonwidgets.play.match import Match


def opening_entry(match: Match) -> Entry:
    """Puts a whole match on the table: the first one, a rematch, another mode or an upload."""
    return {"do": "open", "record": json.loads(Match.to_json(match))}


class StoredMatch(Match):
    """A match on one device. Whoever has its address plays it, and all their tabs keep in step."""

    def __init__(self, store: Store, match_id: str) -> None:
        entries = store.entries(match_id, 0)
        if not entries:
            raise StoreError("its log is empty")
        super().__init__(entries[0]["record"]["game"])
        self.store, self.id = store, match_id
        self.trouble: str | None = None  # why the latest moves are not in the store
        self.earlier_rules: dict[str, Rules] = {}  # by game, the last that were played
        self._seen = 0
        self._replay(entries)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is a plain match, which nothing stores."""
        return Match.from_json, (Match.to_json(self),)

    def catch_up(self) -> None:
        """Play whatever others have added to the log."""
        if self.trouble is None:
            self._replay(self.store.entries(self.id, self._seen))

    def poll(self) -> None:
        """A store that is busy or failing is simply asked again next time."""
        with suppress(StoreError):
            self.catch_up()

    def become(self, match: Match) -> None:
        """Put another match on the table, under the same address."""
        self._commit(opening_entry(match))

    def undo(self) -> None:
        self._commit({"do": "undo", "steps": self._undo_point()})

    def reset(self) -> None:
        fresh = self.copy()
        fresh.reset()
        self.become(fresh)

    def reseat(self, seat: int, player: str | Bot) -> None:
        raise IllegalActionError("A served match keeps its players. Reseat a copy() of it.")

    def _replay(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._seen += 1
            self._apply(entry)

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
        state = step.after if step else self.state
        return None if ended(state) else f"Round {state.round} · {', '.join(self.names)}"

    def _apply(self, entry: Entry) -> None:
        if entry["do"] == "open":
            self._restore(record.loads(json.dumps(entry["record"]), {}))
            self.earlier_rules[self.rules.game] = self.rules
            self._subscribers.tell(None)
        elif entry["do"] == "roll":
            super()._take(engine.roll(self.state, entry["die"]))
        elif entry["do"] == "move":
            super()._take(engine.play(self.state, self._find(entry["token"])))
        elif entry["do"] == "undo":
            self._rewind(entry["steps"])
