"""Has the expert prepared for a table's rules, and says how far it has come."""

from collections.abc import Callable

from dragonwidgets.engine.state import Rules
from dragonwidgets.table.slot import IfItFails, JobSlot
from dragonwidgets.words import _, percent


class Coaching:
    def __init__(
        self, slot: JobSlot, on_change: Callable[[], None], try_again: Callable[[], None]
    ) -> None:
        """`on_change` is told when the expert is ready, and when `note` changes."""
        self._slot, self._on_change = slot, on_change
        self._if_it_fails = IfItFails(_("The computer could not study this game."), try_again)
        self._wanted: Rules | None = None
        self._ready = self._asking = False
        self._progress: str | None = None

    @property
    def note(self) -> str | None:
        return self._progress if self._slot.busy else None

    def is_ready(self, rules: Rules) -> bool:
        """Tells whether the expert knows these rules. If not, asking sets off the preparation."""
        if rules != self._wanted:
            from dragonwidgets.table import coach_jobs  # most boards need no coach

            def study_unless(prepared: bool) -> None:
                if prepared:
                    self._finish(prepared)
                else:
                    study = coach_jobs.study(rules)
                    self._slot.start(study, self._finish, self._if_it_fails, self._tell_progress)
                    self._tell_progress(0)

            self._wanted, self._ready, self._progress, self._asking = rules, False, None, True
            try:
                # Asked first, so that a stock game never queues behind other people's studies.
                self._slot.start(coach_jobs.is_prepared(rules), study_unless, self._if_it_fails)
            finally:
                self._asking = False
        return self._ready

    def forget_failure(self) -> None:
        """Lets the next question set the preparation off again, if that has failed."""
        if self._slot.failure:
            self.stop()

    def stop(self) -> None:
        """Gives the preparation up, since nobody is waiting for it any more."""
        if not self._ready:
            self._slot.cancel()
            self._wanted = None

    def _tell_progress(self, share: float) -> None:
        done = percent(int(share * 20) / 20)
        progress = _("The computer is studying this game first… {share}", share=done)
        if progress != self._progress:
            self._progress = progress
            self._tell()

    def _finish(self, _prepared: bool) -> None:
        self._ready = True
        self._tell()

    def _tell(self) -> None:
        if not self._asking:
            self._on_change()
