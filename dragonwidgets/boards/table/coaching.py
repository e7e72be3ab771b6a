"""Has the expert prepared for a table's rules, and says how far it has come."""

from collections.abc import Callable

from dragonwidgets.engine.state import Rules
from dragonwidgets.work.slot import JobSlot, in_words


class Coaching:
    def __init__(self, slot: JobSlot, on_change: Callable[[], None]) -> None:
        """`on_change` is told when the expert is ready, and when `note` changes."""
        self._slot, self._on_change = slot, on_change
        self._wanted: Rules | None = None
        self._ready = self._asking = False
        self.note: str | None = None

    def is_ready(self, rules: Rules) -> bool:
        """If it is not, asking sets off the preparation."""
        if rules != self._wanted:
            from dragonwidgets.boards.table import coach_jobs  # most boards need no coach

            def study_unless(prepared: bool | Exception) -> None:
                if prepared is False:
                    self._tell_progress(0)
                    self._slot.start(coach_jobs.study(rules), self._finish, self._tell_progress)
                else:
                    self._finish(prepared)

            self._wanted, self._ready, self.note, self._asking = rules, False, None, True
            try:
                # Asked first, so that a stock game never queues behind other people's studies.
                self._slot.start(coach_jobs.is_prepared(rules), study_unless)
            finally:
                self._asking = False
        return self._ready

    def stop(self) -> None:
        """Nobody is waiting for it any more."""
        if not self._ready:
            self._slot.cancel()
            self._wanted = self.note = None

    def _tell_progress(self, share: float) -> None:
        note = f"The computer is studying this game first… {int(share * 20) * 5}%"
        if note != self.note:
            self._say(note)

    def _finish(self, result: bool | Exception) -> None:
        if isinstance(result, Exception):
            self._say(f"The computer cannot study this game. {in_words(result)}")
        else:
            self._ready = True
            self._say(None)

    def _say(self, note: str | None) -> None:
        self.note = note
        if not self._asking:
            self._on_change()
