"""Runs a match on a view: shows its steps in order, and sets off whatever needs no click."""

from collections.abc import Callable

from dragonwidgets.boards.common.bot_turns import BotTurns
from dragonwidgets.boards.common.clock import Timer
from dragonwidgets.boards.common.coaching import Coaching
from dragonwidgets.boards.common.finishers import after_formalities, finishing_order, is_formality
from dragonwidgets.boards.common.moment import Moment, Pointer, Replay
from dragonwidgets.boards.common.playback import Playback
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.boards.common.view import BoardView
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.engine.state import State, ended
from dragonwidgets.engine.step import Step
from dragonwidgets.play.match import Match

_THINKING_SECONDS = 0.55
_PASSING_SECONDS = 1.1


class Presenter:
    view: BoardView

    def __init__(self, viewer: Viewer, settings: Settings) -> None:
        self.viewer = self._real_viewer = viewer
        self.settings, self.clock = settings, viewer.clock
        self.coaching = Coaching(self.clock, self.attempt, self._use_coach)
        self.bots = BotTurns(
            viewer, self.coaching, self.attempt, lambda *alert: self.view.warn(*alert)
        )
        # Told when the board has come to rest, so that nothing gives a result away.
        self.on_rest: list[Callable[[Moment], None]] = []
        # Told whatever the browser sent that is not a move, unchecked.
        self.on_message: list[Callable[[dict[object, object], list[bytes]], None]] = []
        self.reviewing: int | None = None  # how many turns of the past are shown, in a replay
        self._pointers: tuple[Pointer, ...] = ()
        self._autoplay = Timer(self.clock)
        self._playback = Playback(self.clock, self._show_step, self._show_present)
        self._last: Step | None = None
        self._shown = viewer.match.state
        self._animation_seconds = 0.0
        self._unsubscribe: Callable[[], None] = lambda: None
        self._live = True

    def open(
        self,
        make_view: Callable[[], BoardView],
        receive: Callable[[object, list[bytes]], None],
        on_new_view: Callable[[], None],
    ) -> None:
        self._make_view, self._receive, self._on_new_view = make_view, receive, on_new_view
        self.view = make_view()
        self.view.stage.on_input(receive)
        viewer, call = self.viewer, self.clock.call
        viewer.on_new_match = lambda: call(lambda: self._look_through(viewer))
        viewer.on_news = lambda: call(self._show_news)
        viewer.on_refusal = lambda reason: self.attempt(lambda: self.view.warn(reason))
        call(self._follow_match)

    @property
    def match(self) -> Match:
        return self.viewer.match

    @property
    def real_match(self) -> Match:
        """`match`, except during a try."""
        return self._real_viewer.match

    @property
    def trying(self) -> bool:
        return self.viewer is not self._real_viewer

    @property
    def listening(self) -> bool:
        """Whether the person at this screen may act on the match now."""
        busy = self.reviewing is not None or (self.view.waits and self._playback.playing)
        state = self.match.state
        idle = state.over or self.skips(state) or (self.view.ranks and ended(state))
        return not busy and not idle and self.viewer.plays(state.turn)

    def skips(self, state: State) -> bool:
        """Whether this turn is passed unseen, because its player has finished."""
        return self.view.ranks and is_formality(state)

    def review(self, turns: int | None, pointers: tuple[Pointer, ...] = ()) -> None:
        """Show the match as it stood after so many turns, with play paused; None resumes it.

        With `pointers` at some of its moves, the last of those turns is rolled but not yet played.
        """
        self.reviewing, self._pointers = turns, pointers
        self._autoplay.cancel()
        if turns is not None:
            self.bots.cancel()
        self._playback.stop()
        self._show_present(cut=False, redraw=True)

    def try_out(self, match: Match | None) -> None:
        """Play a match that nothing keeps, on this screen alone. None returns to the real one."""
        if match is not None:
            viewer = Viewer(match, self.clock)
            viewer.on_new_match = self._follow_match
            self._look_through(viewer)
        elif self.trying:
            self._look_through(self._real_viewer)

    def attempt(self, action: Callable[[], object]) -> None:
        """Act on the kernel's own loop, and show on the board what goes wrong."""

        def attempt() -> None:
            try:
                if self._live:
                    action()
            except DragonError as error:
                self.view.warn(str(error))
            except Exception as error:
                # An error on the loop reaches no cell.
                self.view.warn(f"Something went wrong: {type(error).__name__}: {error!s:.200}")
                raise

        self.clock.call(attempt)

    def answer_alert(self) -> None:
        """The button of a warning: "OK", "Try again" or "Stop it"."""
        if self.bots.thinking:
            self.bots.stop()
            return
        self.view.warn(None)
        self.bots.take_new_definition(self.match)
        if not self._playback.playing:
            self._plan()

    def moment(self, playing: Step | None = None) -> Moment:
        match, ranks = self.match, self.view.ranks
        state = playing.before if playing else self._shown
        ranked = ranks and state.winner is not None and not state.over
        return Moment(
            state=after_formalities(state) if ranked else state,
            names=match.names,
            mine=tuple(map(self.viewer.plays, range(match.rules.players))),
            bots=tuple(not seat.is_human for seat in match.seats),
            last=self._last,
            playing=playing,
            replay=None if self.reviewing is None else Replay(self.reviewing, turns_of(match)),
            places=finishing_order(state, match.history) if ranked else (),
            marks=self.settings.marks,
            in_charge=self.viewer.in_charge,
            host_title=self.viewer.host_title,
            absences=tuple(map(self.viewer.absence, range(match.rules.players))),
            pointers=self._pointers,
        )

    def close(self) -> None:
        self._live = False
        self._real_viewer.forget_board()
        self.coaching.close()
        self._unsubscribe()
        self._autoplay.cancel()
        self.bots.cancel()
        self._playback.stop()
        self.view.scope.close()

    def _look_through(self, viewer: Viewer) -> None:
        self.viewer = self.bots.viewer = viewer
        self._follow_match()

    def _use_coach(self) -> None:
        if self._live and not self._playback.playing and self.view.is_ready(self.match.rules):
            self._show_news()
            self._plan()

    def _follow_match(self) -> None:
        self._unsubscribe()
        if self._live:
            self._unsubscribe = self.match.subscribe(self._watch, self._watch)
            self._watch()

    def _show_news(self) -> None:
        if self._live and not self._playback.playing:  # else it shows when the board is at rest
            self.view.write(moment := self.moment())
            for listener in self.on_rest:
                listener(moment)

    def _watch(self, step: Step | None = None) -> None:
        def follow() -> None:
            if not self._live:
                return
            self._autoplay.cancel()
            self.bots.cancel()
            rules, self._pointers = self.match.rules, ()
            if self.view.is_ready(rules):
                self.view.warn(None)
                in_order, self.reviewing = self.reviewing is None, None
                self._playback.add(step) if step and in_order else self._playback.cut()
                return
            self._playback.stop()
            if rules in self.view.rules.values():
                self.clock.aside(lambda: self.view.prepare(rules), lambda _: self._watch())
            else:  # other rules may need other tokens, stars or snakes
                self.clock.aside(self._make_view, self._change_view)

        self.clock.call(follow)

    def _change_view(self, view: BoardView) -> None:
        old, self.view = self.view, view
        view.stage.on_input(self._receive)
        self._on_new_view()
        old.scope.close()
        self._watch()

    def _show_step(self, step: Step) -> float:
        if self.skips(step.before):
            return 0
        if self.view.waits:
            animated = self.view.tosses_die or not step.is_roll
            seconds = self.view.show(self.moment(step), step, self.settings) if animated else 0
            self._last, self._shown = step, step.after
            return seconds
        self._last, self._shown = step, step.after
        self._animation_seconds = self.view.show(self.moment(), step, self.settings)
        return 0

    def _show_present(self, cut: bool, redraw: bool = False) -> None:
        steps = self.match.history
        start = steps[0].before if steps else self.match.state
        if start.die is not None:  # a match from a position, shown as if that roll was just made
            steps = (Step(start._replace(die=None), start), *steps)
        if self.reviewing is not None:
            steps = steps[: 2 * self.reviewing - bool(self._pointers)]
        self._shown = steps[-1].after if steps else start
        self._last = next((s for s in reversed(steps) if not self.skips(s.before)), None)
        moment = self.moment()
        if cut or redraw or self.view.waits:
            self.view.show(moment, None, self.settings, cut=cut)
        for listener in self.on_rest:
            listener(moment)
        self._plan()

    def _plan(self) -> None:
        """Set the timer for whatever needs no click."""
        match, speed, state = self.match, self.settings.speed, self.match.state
        if self.reviewing is not None or ended(state) or self.bots.thinking:
            return
        if match.rules.tokens > 1 and any(seat.is_expert for seat in match.seats):
            self.coaching.expert(match.rules)  # so that it studies while the others play
        stuck = state.die is not None and not match.legal_moves()
        if self.skips(state):
            self._play_later(0, Match.roll if state.die is None else Match.move)
        elif not match.seats[state.turn].is_human:
            delay = self._animation_seconds + _THINKING_SECONDS / speed
            self._autoplay.set(delay, lambda: self.attempt(self.bots.act))
        elif self.view.passes_alone and stuck and self.listening:
            self._play_later(_PASSING_SECONDS / speed, Match.move)

    def _play_later(self, seconds: float, action: Callable[[Match], object]) -> None:
        self._autoplay.set(seconds, lambda: self.attempt(lambda: self.viewer.play(action)))


def turns_of(match: Match) -> int:
    """How many rolls there have been, counting one that waits."""
    return (len(match.history) + 1 - (waiting := match.state.die is not None)) // 2 + waiting
