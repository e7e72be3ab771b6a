"""Live win chances. They are worked out by a job, so that play never waits for them."""

from pathlib import Path

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.chances.odds import ASSUMED_BOT
from dragonwidgets.engine.state import State
from dragonwidgets.markup import tag
from dragonwidgets.table import coach_jobs
from dragonwidgets.table.alerts import Alert
from dragonwidgets.table.coach_jobs import Chances
from dragonwidgets.table.slot import IfItFails
from dragonwidgets.words import (
    Text,
    _,
    _c,
    in_a_row,
    percent,
)

_WORKING = _("Working out the chances…")


def _caption(odds: Chances) -> Text:
    basis = _c("chances", "exact") if odds.exact else _c("chances", "estimate")
    if odds.error is None:
        return _("Chance to win with best play ({basis})", basis=basis)
    if not odds.exact:
        return _("Chance to win (estimate, ±{error})", error=percent(odds.error))
    return _("Chance to win ({basis})", basis=basis)


class OddsStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._caption, self._bars = self.scope.html("dw-caption"), self.scope.html("dw-chances")
        self._assemble("dw-odds", Path(__file__).with_name("odds.css"), [self._caption, self._bars])
        self._wanted: State | None = None
        self._asked: object = None  # the position, and the bots or the coach
        self._odds: Chances | None = None
        self._has_failed = False  # and has said so

    def update(self, moment: Moment) -> None:
        if self._wanted is None or self._wanted.rules != moment.state.rules:
            self._job.cancel()
            self._odds = self._asked = None
            self._say(_WORKING)
        self._wanted = moment.state
        self._write(moment)
        self._start()

    @property
    def _asks_the_coach(self) -> bool:
        """Whether to ask the coach, who agrees with the hints. Experts are too slow to play out."""
        match = self.presenter.match
        coached = self.presenter.settings.coach or any(seat.needs_expert for seat in match.seats)
        return coached and match.rules.tokens > 1

    def _start(self) -> None:
        """Asks about one position at a time. Those that come and go meanwhile are skipped."""
        state, presenter = self._wanted, self.presenter
        seats = presenter.match.seats
        playing = tuple(ASSUMED_BOT if s.is_human or s.bot else s.player for s in seats)
        bots = None if self._asks_the_coach else playing
        if self._job.busy or state is None or (state, bots) == self._asked:
            return
        if bots or presenter.table.turns.coaching.is_ready(state.rules):
            self._asked, job = (state, bots), coach_jobs.odds(state, bots)
            if_it_fails = IfItFails(_("The chances cannot be worked out."), self._ask_again)
            self._job.start(job, self._finish, if_it_fails, self._tell_progress)

    def _tell_progress(self, share: float) -> None:
        if self._odds is None:
            self._say(in_a_row(_WORKING, percent(share)))

    def _finish(self, odds: Chances) -> None:
        self._odds, self._has_failed = odds, False
        self._say(_caption(odds))
        self._write(self.presenter.moment())
        self._start()

    def _ask_again(self) -> None:
        self._asked, self._has_failed = None, False
        self._start()

    def _offer_again(self, failure: Alert) -> None:
        """Offers it once. Every later position is asked about anyway."""
        self._odds = None
        self._say(failure.words)
        if not self._has_failed:
            self._has_failed = True
            self.presenter.show_alert(failure)
        self.update(self.presenter.moment())

    def _say(self, text: str) -> None:
        self._caption.value = tag("p", text)

    def _write(self, moment: Moment) -> None:
        odds = self._odds

        def bar(seat: int) -> object:
            chance = odds.seats[seat] if odds else 0
            figure = percent(chance, int(odds.exact)) if odds else "…"
            style = f"{moment.tint(seat)}; --chance: {chance:.1%}"
            return tag("li", moment.name(seat), " ", tag("b", figure), style=style)

        if not odds or len(odds.seats) == moment.state.rules.players:
            self._bars.value = tag("ul", *map(bar, range(moment.state.rules.players)))
