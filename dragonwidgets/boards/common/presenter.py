"""Runs a match on a view: shows its steps in order, and tells the table when it has caught up."""

from collections.abc import Callable, Sequence
from functools import partial

from dragonwidgets.boards.common.moment import Moment, Pointer, Replay, Task
from dragonwidgets.boards.common.playback import Playback
from dragonwidgets.boards.common.reading import Reading
from dragonwidgets.boards.common.traits import BoardTraits
from dragonwidgets.boards.common.view import BoardView, Controls
from dragonwidgets.boards.common.viewer import TryViewer, Viewer
from dragonwidgets.boards.common.way import Way, way_of
from dragonwidgets.engine.given_names import seat_names
from dragonwidgets.engine.state import State
from dragonwidgets.engine.step import Step
from dragonwidgets.match.match import Match
from dragonwidgets.scene.scope import Scenery
from dragonwidgets.table.alerts import Alert, guarded
from dragonwidgets.table.clock import Timer
from dragonwidgets.table.finishers import after_formalities, finishing_order, is_formality
from dragonwidgets.table.seatings.one_device import Pace


class Presenter:
    view: BoardView

    def __init__(self, viewer: Viewer, settings: BoardTraits, view_type: type[BoardView]) -> None:
        self.viewer = self._real_viewer = viewer
        self.settings, self.clock, self.view_type = settings, viewer.page.clock, view_type
        self.table = viewer.table
        # Told when the board has come to rest, so that nothing gives a result away.
        self.on_rest: list[Callable[[Moment], None]] = []
        # Told whatever the browser sent that is not a move, unchecked.
        self.on_message: list[Callable[[dict[object, object], list[bytes]], None]] = []
        # Told of the real match alone: that it is another, and where its pieces have come to rest.
        self.on_new_match: Callable[[Match, Callable[[], None]], None] = lambda _, follow: follow()
        self.on_still: Callable[[State], None] = lambda state: None
        self.reviewing: int | None = None  # how many turns of the past are shown, in a replay
        self._pointers: tuple[Pointer, ...] = ()
        self._held: list[Callable[[], object]] | None = None  # while scenery is on its way
        self._playback = Playback(self.clock, self._show_step, self._show_present)
        self.reading = Reading(self.clock, self._go_on)
        self._last: Step | None = None
        self._way = Way()  # of that step
        self._named: tuple[object, tuple[str, ...]] = None, ()
        self._shown = viewer.match.state
        self._stillness = Timer(self.clock)
        self._unsubscribe: Callable[[], None] = lambda: None
        self._live, self._outdated = True, False
        self._alert: Alert | None = None

    def open(
        self,
        controls: Controls,
        receive: Callable[[object, list[bytes]], None],
        on_new_view: Callable[[BoardView], None],
    ) -> None:
        """`on_new_view` is handed the view that is going, before that is closed."""
        viewer = self.viewer
        self._make_view = partial(self.view_type, viewer, controls)
        self._receive, self._on_new_view = receive, on_new_view
        self.view = self._make_view()
        self.view.stage.on_input(receive)
        viewer.on_new_match = partial(self._call, self._follow_new_match)
        viewer.on_news = self.show_news
        viewer.on_refusal = self._warn
        viewer.on_new_match()

    @property
    def pace(self) -> Pace | None:
        busy = self._playback.playing or self._held is not None or self.reviewing is not None
        if busy or self._shown is not self.match.state or self.viewer.page.is_on_its_way:
            return None
        if self.task and not self.table.seating.is_shared:
            return None
        view, settings = self.view, self.settings
        passes = view.passes_alone and not settings.disabled and not self.awaits_pass
        moving = self._playback.seconds_moving
        return Pace(settings.speed, moving, passes, view.ranks, self.reading.seconds)

    @property
    def task(self) -> Task | None:
        """The task that is on its card, where somebody can see it and put it away."""
        is_seen = self.settings.hud and not self.settings.disabled and self.reviewing is None
        return self.reading.task if is_seen else None

    @property
    def awaits_pass(self) -> bool:
        """A position that is on show stands until it is clicked, even if its roll has no move."""
        match = self.match
        stuck = match.state.die is not None and not match.legal_moves()
        return self.view.passes_alone and stuck and match.state is self.viewer.on_show

    @property
    def in_charge(self) -> bool:
        """Whether the person at this screen may undo, or put another match on the board."""
        return self.viewer.in_charge and not self.settings.disabled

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
        idle = state.over or self.skips(state) or (self.view.ranks and state.outcome.is_final)
        return not (busy or idle or self.settings.disabled) and self.viewer.plays(state.turn)

    def skips(self, state: State) -> bool:
        """Whether this turn is passed unseen, because its player has finished."""
        return self.view.ranks and is_formality(state)

    def review(self, turns: int | None, pointers: tuple[Pointer, ...] = ()) -> None:
        """Show the match as it stood after so many turns, with play paused; None resumes it.

        With `pointers` at some of its moves, the last of those turns is rolled but not yet played.
        """
        self.reviewing, self._pointers = turns, pointers
        self._playback.stop()
        self.redraw()

    def redraw(self) -> None:
        """Shows a change of how the board looks. During a move it waits for the move's end."""
        self._outdated = True
        if not self._playback.playing:
            self._show_present(cut=False)

    def take(self, match: Match) -> None:
        """Put another match on the board."""
        if match is not self.real_match:
            self._real_viewer.change_to(match)

    def try_out(self, match: Match | None) -> None:
        """Play a match that nothing keeps, on this screen alone. None returns to the real one."""
        if match is not None:
            viewer = TryViewer(match, self._real_viewer)
            viewer.on_new_match = partial(self._look_through, viewer)
            self._look_through(viewer)
        elif self.trying:
            self._look_through(self._real_viewer)

    def attempt(self, action: Callable[[], object]) -> None:
        """Act on the kernel's own loop, and show on the board what goes wrong."""
        self._call(partial(guarded, action, self._warn))

    def show_alert(self, alert: Alert | None) -> None:
        self._call(partial(self._set_alert, alert))

    def show_news(self) -> None:
        self._call(self._show_news)

    def answer_alert(self) -> None:
        """Does what the alert's button says. One of the table's that it covered shows again."""
        alert = self._alert
        self._set_alert(None)
        if alert:
            alert.answer()
        if (of_the_table := self.table.turns.alert) and of_the_table is not alert:
            self._set_alert(of_the_table)

    def moment(self, playing: Step | None = None) -> Moment:
        match, ranks = self.match, self.view.ranks
        seating, seats = self.table.seating, range(match.rules.players)
        state = playing.before if playing else self._shown
        ranked = ranks and state.winner is not None and not state.over
        return Moment(
            state=after_formalities(state) if ranked else state,
            names=self._names(),
            mine=tuple(map(self.viewer.plays, seats)),
            bots=tuple(not seat.is_human for seat in match.seats),
            last=self._last,
            way=self._way,
            playing=playing,
            replay=None if self.reviewing is None else Replay(self.reviewing, turns_of(match)),
            places=finishing_order(state, match.history) if ranked else (),
            marks=self.settings.marks,
            auto_move=self.settings.auto_move,
            in_charge=self.viewer.may_start_again,
            offers_restart=seating.offers_restart,
            round=seating.round() or state.round,
            absences=tuple(seating.absence(self.viewer.visitor, seat) for seat in seats),
            pointers=self._pointers,
            disabled=self.settings.disabled,
            awaits_pass=self.awaits_pass,
            task=self.task,
        )

    def close(self) -> None:
        self._live = False
        self._real_viewer.forget_board()
        self._unsubscribe()
        self.table.host.clock.call(partial(self.table.turns.remove, self))
        self._playback.stop()
        self._stillness.cancel()
        self.reading.drop()
        self.view.scope.close()

    def _call(self, work: Callable[[], object]) -> None:
        def call() -> None:
            if self._held is not None:
                self._held.append(work)
            elif self._live:
                work()

        self.clock.call(call)

    def _names(self) -> tuple[str, ...]:
        if (seating := (self.match.rules, self.match.names)) != self._named[0]:
            self._named = seating, seat_names(*seating)
        return self._named[1]

    def _warn(self, words: str) -> None:
        self.show_alert(Alert(words))

    def _set_alert(self, alert: Alert | None) -> None:
        self._alert = alert
        self.view.warn(*alert[:2]) if alert else self.view.warn(None)

    def _follow_new_match(self) -> None:
        self.on_new_match(self.real_match, partial(self._look_through, self._real_viewer))

    def _look_through(self, viewer: Viewer) -> None:
        self._unsubscribe()
        left, self.viewer, self.table = self.table, viewer, viewer.table
        if left is not self.table:
            left.turns.remove(self)
        self._unsubscribe = self.match.subscribe(self._watch, self._watch)
        self._watch()
        self.table.turns.add(self)

    def _show_news(self) -> None:
        if not self._playback.playing:  # else it shows when the board is at rest
            self.view.write(moment := self.moment())
            for listener in self.on_rest:
                listener(moment)

    def _go_on(self) -> None:
        self.view.write(self.moment(self._playback.step if self.view.waits else None))
        self.table.turns.plan()

    def _watch(self, step: Step | None = None) -> None:
        if self._held is None:  # else the board will go straight to the present
            self._call(partial(self._follow, self.match, step))

    def _follow(self, match: Match, step: Step | None) -> None:
        if match is not self.match:  # another has taken its place since
            return
        self._pointers = ()
        if self.view.is_ready(match.rules):
            self._set_alert(None)
            # With no page yet, a step rests at once, while its cell can still take any output.
            watched = self.reviewing is None and not self.viewer.page.is_on_its_way
            self.reviewing = None
            self._playback.add(step) if step and watched else self._playback.cut()
        else:
            self._playback.stop()
            self._held = []
            self._rebuild()
        self.table.turns.plan()

    def _rebuild(self) -> None:
        """Builds the tokens, stars or snakes of other rules. Meanwhile, only this board waits."""
        real = self._real_viewer

        def needed() -> Sequence[Scenery]:
            rules, view = self.match.rules, self.view
            return view.missing(rules) if rules in view.rules.values() else view.scenery(real)

        def build() -> None:
            rules, view = self.match.rules, self.view
            view.prepare(rules) if rules in view.rules.values() else self._change_view()
            held, self._held = self._held or [], None
            self._watch()
            for work in held:
                self._call(work)

        real.page.with_scenery(needed, build)

    def _change_view(self) -> None:
        old, self.view = self.view, self._make_view()
        self.view.stage.on_input(self._receive)
        self._on_new_view(old)
        old.scope.close()

    def _show_step(self, step: Step) -> float:
        if self.skips(step.before):
            return 0
        self.reading.note(self._last, self._way, self.viewer, self.settings.speed)
        self.reading.note_play(step, self.viewer)
        if self.view.waits:
            animated = self.view.tosses_die or not step.is_roll
            seconds = self.view.show(self.moment(step), step, self.settings) if animated else 0
            self._arrive(step, step.after)
            return seconds
        self._arrive(step, step.after)
        self._playback.note_animation(self.view.show(self.moment(), step, self.settings))
        return 0

    def _arrive(self, last: Step | None, shown: State) -> None:
        if last is not self._last:
            self._last, self._way = last, way_of(last)
        self._shown = shown

    def _show_present(self, cut: bool) -> None:
        steps = self.match.history
        start = steps[0].before if steps else self.match.state
        if start.die is not None:  # a match from a position, shown as if that roll was just made
            steps = (Step(start._replace(die=None), start), *steps)
        if self.reviewing is not None:
            steps = steps[: 2 * self.reviewing - bool(self._pointers)]
        last = next((s for s in reversed(steps) if not self.skips(s.before)), None)
        self._arrive(last, steps[-1].after if steps else start)
        if self.reviewing is None:
            self.reading.note(self._last, self._way, self.viewer, self.settings.speed, anew=cut)
        moment = self.moment()
        if cut or self._outdated or self.view.waits:
            self._outdated = False
            self.view.show(moment, None, self.settings, cut=cut)
        for listener in self.on_rest:
            listener(moment)
        self.table.turns.plan()
        still = partial(self.on_still, self.real_match.state)
        # After a step, not within the call that made it: an observer may play the match too.
        if (seconds := self._playback.seconds_moving) or (self.clock.ticks and not cut):
            self._stillness.set(seconds, still)
        else:
            self._stillness.cancel()
            still()


def turns_of(match: Match) -> int:
    """Counts the rolls so far, with one that waits."""
    return (len(match.history) + 1 - (waiting := match.state.die is not None)) // 2 + waiting
