"""A table's time: whatever happens without a click, such as a bot's turn or a pass."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from dragonwidgets.engine.state import Move, State
from dragonwidgets.match.match import Match
from dragonwidgets.table.alerts import Alert, guarded
from dragonwidgets.table.changes import Action
from dragonwidgets.table.clock import Timer
from dragonwidgets.table.coaching import Coaching
from dragonwidgets.table.finishers import is_formality
from dragonwidgets.table.host import Host
from dragonwidgets.table.own_bots import OwnBots
from dragonwidgets.table.seatings.one_device import OneDevice, Pace
from dragonwidgets.table.slot import IfItFails, JobSlot
from dragonwidgets.words import _

_THINKING_SECONDS = 0.55
_PASSING_SECONDS = 1.1


class Screen(Protocol):
    @property
    def pace(self) -> Pace | None:
        """None until it has caught up with the match, and during a replay."""

    def show_alert(self, alert: Alert | None) -> None: ...
    def show_news(self) -> None: ...


class Turns:
    """Time runs while a board shows the present. A bot's turn is played once, for all boards."""

    def __init__(
        self, host: Host, seating: OneDevice, owner: str, play: Callable[[Action], None]
    ) -> None:
        self._host, self._seating, self._owner, self._play = host, seating, owner, play
        slot = partial(JobSlot, host.workers, owner, self._attempt, self._show_alert)
        self.coaching = Coaching(slot(), self._use_coach, self._try_again)
        self.own_bots = OwnBots(
            host, self._attempt, play, self._show_alert, self.fail, self._show_news
        )
        self.alert: Alert | None = None
        self._screens: list[Screen] = []
        self._timer, self._expert = Timer(host.clock), slot()
        self._planned: tuple[State, object] | None = None  # the position, and how it is played
        self._waits_for_expert = False

    def add(self, screen: Screen) -> None:
        if screen not in self._screens:
            self._screens.append(screen)
        self.plan()
        if self.alert:
            screen.show_alert(self.alert)

    def remove(self, screen: Screen) -> None:
        if screen in self._screens:
            self._screens.remove(screen)
        if not self._screens:
            self.coaching.stop()
        self.plan()

    def plan(self) -> None:
        """Sets the timer for what needs no click. Call it whenever that may have changed."""
        match, pace = self._seating.match, self._seating.pace([s.pace for s in self._screens])
        state, seat = match.state, match.seats[match.state.turn]
        how = seat, pace and pace.passes_alone and seat.is_human
        if pace and self._planned and self._planned[0] is state and self._planned[1] == how:
            return
        self._drop_plan()
        if pace is None or state.outcome.is_final:
            return
        self._planned = (state, how)
        self.own_bots.note_definitions(match)
        if match.rules.tokens > 1 and any(each.needs_expert for each in match.seats):
            self.coaching.is_ready(match.rules)  # so that it studies while the others play
        if pace.skips_finishers and is_formality(state):
            self._later(0, partial(self._play, Match.roll if state.die is None else Match.move))
        elif not seat.is_human:
            pause = max(_THINKING_SECONDS, pace.reading_seconds) / pace.speed
            self._later(pace.animation_seconds + pause, self._play_bot)
        elif pace.passes_alone and state.die is not None and not match.legal_moves():
            self._later(_PASSING_SECONDS / pace.speed, partial(self._play, Match.move))

    def plan_afresh(self) -> None:
        """Gives the turn its whole time again."""
        self._drop_plan()
        self.plan()

    def fail(self, words: str) -> None:
        """Says on every board why play has stopped, and offers to try again."""
        self._show_alert(Alert.of_failure(words, self._try_again))

    def _try_again(self) -> None:
        if self.alert and not self.own_bots.thinking:  # else another board was quicker
            self._drop_plan()
            self.own_bots.take_new_definition(self._seating.match, even_if_older=True)
            self.plan()
            self._show_news()

    def _drop_plan(self) -> None:
        self._planned, self._waits_for_expert = None, False
        self._timer.cancel()
        self._expert.cancel()
        self.own_bots.cancel()
        if self.alert:
            self.coaching.forget_failure()
            self._show_alert(None)

    def _later(self, seconds: float, action: Callable[[], None]) -> None:
        seconds = max(seconds, self._host.debt(self._owner))
        self._timer.set(seconds, partial(self._attempt, action))

    def _play_bot(self) -> None:
        match = self._seating.match
        state, seat, moves = match.state, match.seats[match.state.turn], match.legal_moves()
        if state.die is None:
            self._play(Match.roll)
        elif seat.needs_expert and moves[1:]:
            self._ask_expert()
        elif seat.bot is None or not moves:
            self._play(lambda played: played.move(played.bot_move()))
        elif self.own_bots.take_new_definition(match):
            self.plan_afresh()
        else:
            self.own_bots.ask(match)

    def _ask_expert(self) -> None:
        from dragonwidgets.table import coach_jobs  # most boards need no coach

        def play(move: Move) -> None:
            self._play(lambda played: played.move(move))

        match = self._seating.match
        self._waits_for_expert = not self.coaching.is_ready(match.rules)
        if not self._waits_for_expert:
            if_it_fails = IfItFails(_("The computer could not move."), self._try_again)
            self._expert.start(coach_jobs.move(match), play, if_it_fails)

    def _use_coach(self) -> None:
        self._show_news()
        if self._waits_for_expert:
            self._ask_expert()

    def _attempt(self, action: Callable[[], object]) -> None:
        self._host.clock.call(partial(guarded, action, self.fail))

    def _show_alert(self, alert: Alert | None) -> None:
        self.alert = alert
        for screen in list(self._screens):
            screen.show_alert(alert)

    def _show_news(self) -> None:
        for screen in list(self._screens):
            screen.show_news()
