"""One match, and whatever happens in it without a click, however many boards show it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol
from weakref import WeakValueDictionary

from dragonwidgets.boards.table.clock import Clock, Timer
from dragonwidgets.boards.table.coaching import Coaching
from dragonwidgets.boards.table.finishers import is_formality
from dragonwidgets.boards.table.own_bots import OwnBots
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import Move, State, ended
from dragonwidgets.match.match import Match
from dragonwidgets.work.slot import JobSlot, in_words
from dragonwidgets.work.workers import AtOnce, Workers

Action = Callable[[Match], object]

_THINKING_SECONDS = 0.55
_PASSING_SECONDS = 1.1

_threads, _at_once = Workers(), AtOnce()


class Pace(NamedTuple):
    """How a board shows play, which the table times itself by."""

    speed: float
    animation_seconds: float  # that may still be running
    passes_alone: bool  # a roll with no move needs no click
    skips_finishers: bool


class Screen(Protocol):
    @property
    def pace(self) -> Pace | None:
        """None until it has caught up with the match, and during a replay."""

    def warn(self, text: str | None, button: str) -> None: ...
    def show_news(self) -> None: ...


def guarded(action: Callable[[], object], warn: Callable[[str], None]) -> None:
    """Show what goes wrong, since an error on the loop reaches no cell."""
    try:
        action()
    except DragonError as error:
        warn(str(error))
    except Exception as error:
        warn(f"Something went wrong: {in_words(error)}")
        raise


class Table:
    """Its time runs while a board shows the present. A bot's turn is played once, by the table."""

    def __init__(self, match: Match, clock: Clock, workers: Workers, owner: str = "") -> None:
        """The table's jobs count as `owner`'s."""
        self._match, self.clock, self.workers, self.owner = match, clock, workers, owner
        self.coaching = Coaching(JobSlot(workers, owner, self._attempt), self._use_coach)
        self.own_bots = OwnBots(clock, self._attempt, self.play, self._warn, self._show_news)
        self._screens: list[Screen] = []
        self._timer, self._expert = Timer(clock), JobSlot(workers, owner, self._attempt)
        self._planned: tuple[State, object] | None = None  # the position, and how it is played
        self._waits_for_expert = False
        self._alert: tuple[str, str] | None = None

    @property
    def match(self) -> Match:
        return self._match

    def add(self, screen: Screen) -> None:
        if screen not in self._screens:
            self._screens.append(screen)
        self.plan()
        if self._alert:
            screen.warn(*self._alert)

    def remove(self, screen: Screen) -> None:
        if screen in self._screens:
            self._screens.remove(screen)
        if not self._screens:
            self.coaching.stop()
        self.plan()

    def play(self, action: Action) -> None:
        """Play for whoever's turn it is. The action must change only the match it is handed."""
        action(self.match)

    def plan(self) -> None:
        """Set the timer for what needs no click. Call it whenever that may have changed."""
        match, pace = self.match, self._pace()
        state, seat = match.state, match.seats[match.state.turn]
        how = seat, pace and pace.passes_alone and seat.is_human
        if pace and self._planned and self._planned[0] is state and self._planned[1] == how:
            return
        self._drop_plan()
        if pace is None or ended(state):
            return
        self._planned = (state, how)
        if match.rules.tokens > 1 and any(each.needs_expert for each in match.seats):
            self.coaching.is_ready(match.rules)  # so that it studies while the others play
        if pace.skips_finishers and is_formality(state):
            self._later(0, partial(self.play, Match.roll if state.die is None else Match.move))
        elif not seat.is_human:
            self._later(pace.animation_seconds + _THINKING_SECONDS / pace.speed, self._play_bot)
        elif pace.passes_alone and state.die is not None and not match.legal_moves():
            self._later(_PASSING_SECONDS / pace.speed, partial(self.play, Match.move))

    def try_again(self) -> None:
        """After a bot or a move has failed. While a bot is thinking, it is stopped instead."""
        if self.own_bots.thinking:
            self.own_bots.stop()
        elif self._alert:
            self._drop_plan()
            self.own_bots.take_new_definition(self.match)
            self.plan()

    def _pace(self) -> Pace | None:
        return next(filter(None, (screen.pace for screen in self._screens)), None)

    def _drop_plan(self) -> None:
        self._planned, self._waits_for_expert = None, False
        self._timer.cancel()
        self._expert.cancel()
        self.own_bots.cancel()
        if self._alert:
            self._warn(None)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer.set(seconds, partial(self._attempt, action))

    def _play_bot(self) -> None:
        match = self.match
        state, seat, moves = match.state, match.seats[match.state.turn], match.legal_moves()
        if state.die is None:
            self.play(Match.roll)
        elif seat.needs_expert and moves[1:]:
            self._ask_expert()
        elif seat.bot is None or not moves:
            self.play(lambda played: played.move(played.bot_move()))
        else:
            self.own_bots.ask(match)

    def _ask_expert(self) -> None:
        from dragonwidgets.boards.table import coach_jobs  # most boards need no coach

        def play(move: Move | Exception) -> None:
            if isinstance(move, Exception):
                self._warn(f"The computer could not move. {in_words(move)}", "Try again")
            else:
                self.play(lambda played: played.move(move))

        self._waits_for_expert = not self.coaching.is_ready(self.match.rules)
        if not self._waits_for_expert:
            self._expert.start(coach_jobs.move(self.match), play)

    def _use_coach(self) -> None:
        self._show_news()
        if self._waits_for_expert:
            self._ask_expert()

    def _attempt(self, action: Callable[[], object]) -> None:
        self.clock.call(partial(guarded, action, self._warn))

    def _warn(self, text: str | None, button: str = "OK") -> None:
        self._alert = (text, button) if text else None
        for screen in list(self._screens):
            screen.warn(text, button)

    def _show_news(self) -> None:
        for screen in list(self._screens):
            screen.show_news()


_in_this_kernel: WeakValueDictionary[tuple[int, int], Table] = WeakValueDictionary()


def table_of(match: Match, clock: Clock) -> Table:
    """In a notebook or a script: the one table of all the boards that show this match."""
    new = Table(match, clock, _threads if clock.ticks else _at_once)
    return _in_this_kernel.setdefault((id(match), id(clock.loop)), new)
