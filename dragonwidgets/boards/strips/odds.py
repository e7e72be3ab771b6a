"""Live win chances. They are worked out on a thread, so that play never waits for them."""

from collections.abc import Sequence
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from time import monotonic

from dragonwidgets.analysis.odds import ASSUMED_BOT, Odds, work_out
from dragonwidgets.boards.common.coaching import in_words
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.state import State
from dragonwidgets.markup import tag

_PLAYOUTS = 2_500
_REPORT_SECONDS = 0.5
_MOST_REMEMBERED = 200

# So that the boards of one room show the same estimate, and work it out once.
_latest: dict[tuple[State, tuple[str, ...]], Odds] = {}


class OddsStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._caption, self._bars = self.scope.html("dw-caption"), self.scope.html("dw-chances")
        self._assemble("dw-odds", Path(__file__).with_name("odds.css"), [self._caption, self._bars])
        self._wanted: State | None = None
        self._odds: Sequence[float] = ()
        self._exact = False
        self._busy = False

    def update(self, moment: Moment) -> None:
        presenter, state = self.presenter, moment.state
        if self._wanted is None or self._wanted.rules != state.rules:
            self._odds = ()
            self._caption.value = "Working out the chances…"
        fresh, self._wanted = state != self._wanted, state
        if not self._asks_the_coach:
            self._write(moment)
            if fresh:
                self._start()
            return
        if evaluator := presenter.coaching.evaluator(state.rules):
            self._odds, self._exact = evaluator.chances(state), evaluator.exact
            self._say(f"Chance to win with best play ({'exact' if self._exact else 'estimate'})")
        self._write(moment)

    def close(self) -> None:
        self._wanted = None
        super().close()

    @property
    def _asks_the_coach(self) -> bool:
        """Its figures then agree with the hints, and experts are too slow to play thousands out."""
        match = self.presenter.match
        coached = self.presenter.settings.coach or any(seat.is_expert for seat in match.seats)
        return coached and match.rules.tokens > 1

    def _start(self) -> None:
        """One position at a time: those that come and go meanwhile are skipped."""
        if self._busy or self._wanted is None or self._asks_the_coach:
            return
        self._busy, state = True, self._wanted
        seats = self.presenter.match.seats
        bots = [ASSUMED_BOT if seat.is_human or seat.bot else seat.player for seat in seats]
        self.presenter.coaching.do(partial(self._work, state, bots), partial(self._finish, state))

    def _work(self, state: State, bots: list[str]) -> Odds:
        reported = monotonic()

        def report(share: float) -> None:
            nonlocal reported
            wanted = self._wanted
            if wanted is None or wanted.rules != state.rules:
                raise CancelledError
            if not self._odds and monotonic() > reported + _REPORT_SECONDS:
                reported = monotonic()
                self.presenter.attempt(partial(self._say, f"Working out the chances… {share:.0%}"))

        report(0)  # it may have waited in the queue until nobody wants it
        key = (state, tuple(bots))
        result = _latest[key] = _latest.get(key) or work_out(state, bots, _PLAYOUTS, report)
        if len(_latest) > _MOST_REMEMBERED:
            del _latest[next(iter(_latest))]
        return result

    def _finish(self, state: State, result: Odds | Exception) -> None:
        self._busy, cancelled = False, isinstance(result, CancelledError)
        if isinstance(result, Exception) and not cancelled:
            self._odds = ()
            self._say(f"The chances cannot be worked out. {in_words(result)}")
            self._write(self.presenter.moment())
        elif isinstance(result, Odds) and self._wanted and self._wanted.rules == state.rules:
            self._odds, self._exact = result, result.exact
            basis = "exact" if result.exact else f"estimate, ±{result.error:.0%}"
            self._say(f"Chance to win ({basis})")
            self._write(self.presenter.moment())
        if state != self._wanted or cancelled:
            self._start()

    def _say(self, text: str) -> None:
        self._caption.value = tag("p", text)

    def _write(self, moment: Moment) -> None:
        def bar(seat: int) -> object:
            chance = self._odds[seat] if self._odds else 0
            figure = f"{chance:.{int(self._exact)}%}" if self._odds else "…"
            style = f"{moment.tint(seat)}; --chance: {chance:.1%}"
            return tag("li", moment.name(seat), " ", tag("b", figure), style=style)

        if not self._odds or len(self._odds) == moment.state.rules.players:
            self._bars.value = tag("ul", *map(bar, range(moment.state.rules.players)))
