"""Live win chances. They are worked out on a thread, so that play never waits for them."""

from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

from dragonwidgets.analysis.odds import ASSUMED_BOT, Odds, work_out
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import State
from dragonwidgets.markup import tag

_PLAYOUTS = 2_500
_REPORT_SECONDS = 0.5
_MOST_REMEMBERED = 200

# One for all boards: on a server, hundreds of threads would starve the event loop.
_WORKER = ThreadPoolExecutor(1, "dragonwidgets-odds")
# So that the boards of one room show the same estimate, and work it out once.
_latest: dict[tuple[State, tuple[str, ...]], Odds] = {}


class OddsStrip(Strip):
    def __init__(self, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._caption, self._bars = self.scope.html("dw-caption"), self.scope.html("dw-chances")
        self._assemble("dw-odds", Path(__file__).with_name("odds.css"), [self._caption, self._bars])
        self._wanted: State | None = None
        self._odds: Odds | None = None
        self._busy = False

    def update(self, moment: Moment) -> None:
        if self._wanted is None or self._wanted.rules != moment.state.rules:
            self._odds = None
            self._caption.value = "Working out the chances…"
        self._write(moment)
        if moment.state != self._wanted:
            self._wanted = moment.state
            self._start()

    def close(self) -> None:
        self._wanted = None
        super().close()

    def _start(self) -> None:
        """One position at a time: those that come and go meanwhile are skipped."""
        if self._busy or self._wanted is None:
            return
        self._busy = True
        seats = self.presenter.match.seats
        bots = [ASSUMED_BOT if seat.is_human or seat.bot else seat.player for seat in seats]
        work = partial(self._work, self._wanted, bots)
        _WORKER.submit(work) if self.presenter.clock.ticks else work()

    def _work(self, state: State, bots: list[str]) -> None:
        reported = monotonic()

        def report(share: float) -> None:
            nonlocal reported
            wanted = self._wanted
            if wanted is None or wanted.rules != state.rules:
                raise CancelledError
            if self._odds is None and monotonic() > reported + _REPORT_SECONDS:
                reported = monotonic()
                self.presenter.attempt(partial(self._say, f"Working out the chances… {share:.0%}"))

        result: Odds | Exception | None = None
        try:
            with suppress(CancelledError):
                report(0)  # it may have waited in the queue until nobody wants it
                key = (state, tuple(bots))
                result = _latest[key] = _latest.get(key) or work_out(state, bots, _PLAYOUTS, report)
                if len(_latest) > _MOST_REMEMBERED:
                    del _latest[next(iter(_latest))]
        except Exception as error:  # on a thread, nothing else would tell of it
            result = error
        self.presenter.attempt(partial(self._finish, state, result))

    def _finish(self, state: State, result: Odds | Exception | None) -> None:
        self._busy = False
        if isinstance(result, Exception):
            cause = (
                result if isinstance(result, DragonError) else f"{type(result).__name__}: {result}"
            )
            self._odds = None
            self._say(f"The chances cannot be worked out. {cause!s:.200}")
            self._write(self.presenter.moment())
        elif result and self._wanted and self._wanted.rules == state.rules:
            self._odds = result
            basis = "exact" if result.exact else f"estimate, ±{result.error:.0%}"
            self._say(f"Chance to win ({basis})")
            self._write(self.presenter.moment())
        if state != self._wanted or result is None:
            self._start()

    def _say(self, text: str) -> None:
        self._caption.value = tag("p", text)

    def _write(self, moment: Moment) -> None:
        def bar(seat: int) -> object:
            chance = self._odds[seat] if self._odds else 0
            figure = f"{chance:.{int(self._odds.exact)}%}" if self._odds else "…"
            style = f"{moment.tint(seat)}; --chance: {chance:.1%}"
            return tag("li", moment.name(seat), " ", tag("b", figure), style=style)

        if not self._odds or len(self._odds) == moment.state.rules.players:
            self._bars.value = tag("ul", *map(bar, range(moment.state.rules.players)))
