"""Runs a match on a face: shows its steps in order, and lets the bots take their turns."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from dragonwidgets.boards.clock import Clock, Timer
from dragonwidgets.boards.face import Controls, Face
from dragonwidgets.boards.inputs import Inputs
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.playback import Playback
from dragonwidgets.boards.settings import Settings
from dragonwidgets.engine.errors import BotError, DragonError, OvertakenError
from dragonwidgets.engine.step import Step
from dragonwidgets.play.match import Match

if TYPE_CHECKING:
    from dragonwidgets.boards.strips.strip import Strip

_THINKING_SECONDS = 0.55
_PASSING_SECONDS = 1.1


class Host:
    def __init__(
        self, match: Match, settings: Settings, face_for: Callable[[Match, Controls], Face]
    ) -> None:
        self.match, self.settings = match, settings
        self.clock = Clock()
        self.strips: list[Strip] = []
        self.on_layout: Callable[[], None] = lambda: None
        self.reviewing: int | None = None  # how many steps of the past are shown, in a replay
        self._face_for = face_for
        self._autoplay = Timer(self.clock)
        self._playback = Playback(self.clock, self._show_step, self._show_present)
        self._inputs = Inputs(self)
        self.controls = self._inputs.controls
        self._last: Step | None = None
        self._animation_seconds = 0.0
        self._live = True
        self.face = self._build_face(match)
        self.attach(match)

    @property
    def listening(self) -> bool:
        """Whether the person at this screen may act on the match now."""
        busy = self.reviewing is not None or (self.face.waits and self._playback.playing)
        state = self.match.state
        return not busy and not state.over and self.match._plays_here(state.turn)

    def attach(self, match: Match) -> None:
        """Put a match on the board, in place of the one that is there."""
        if self._watch in self.match._watchers:
            self.match._watchers.remove(self._watch)
        self.match = match
        match._watchers.append(self._watch)
        self._watch(None)

    def review(self, steps: int | None) -> None:
        """Show the match as it stood after so many steps, with play paused; None resumes it."""
        self.reviewing = steps
        self._autoplay.cancel()
        self._playback.stop()
        self._show_present(cut=False, redraw=True)

    def attempt(self, action: Callable[[], object]) -> None:
        """Act on the kernel's own loop, and show on the board what goes wrong."""

        def attempt() -> None:
            try:
                if self._live:
                    action()
            except OvertakenError:
                pass  # the board already shows what happened instead
            except DragonError as error:
                self.face.warn(str(error), "Try again" if isinstance(error, BotError) else "OK")

        self.clock.call(attempt)

    def resume(self) -> None:
        self.face.warn(None)
        if not self._playback.playing:
            self._plan()

    def moment(self, playing: Step | None = None) -> Moment:
        match, last = self.match, self._last
        first = match._steps[0].before if match._steps else match.state
        seats = range(match.rules.players)
        moment = Moment(
            state=playing.before if playing else last.after if last else first,
            names=match.names,
            mine=tuple(match._plays_here(seat) for seat in seats),
            bots=tuple(not seat.is_human for seat in match._seats),
            last=last,
            playing=playing,
            marks=self.settings.marks,
            in_charge=match._in_charge,
        )
        return moment if self.reviewing is None else replace(moment, past=True)

    def close(self) -> None:
        self._live = False
        self.match._watchers.remove(self._watch)
        self._autoplay.cancel()
        self._playback.stop()
        for strip in self.strips:
            strip.close()
        self.face.kit.close()

    def _build_face(self, match: Match) -> Face:
        face = self._face_for(match, self.controls)
        face.stage.on_input(self._inputs.receive)
        return face

    def _refit_face(self) -> None:
        """Other rules may need other tokens, stars or snakes."""
        if self.match.rules not in self.face.rules.values():
            old, self.face = self.face, self._build_face(self.match)
            self.on_layout()
            old.kit.close()

    def _watch(self, step: Step | None) -> None:
        def follow() -> None:
            if self._live:
                self._autoplay.cancel()
                self._refit_face()
                self.face.warn(None)
                in_order = self.reviewing is None
                self.reviewing = None
                self._playback.add(step) if step and in_order else self._playback.cut()

        self.clock.call(follow)

    def _show_step(self, step: Step) -> float:
        if self.face.waits:
            animated = self.face.tosses_die or not step.is_roll
            seconds = self.face.show(self.moment(step), step, self.settings) if animated else 0
            self._last = step
            return seconds
        self._last = step
        self._animation_seconds = self.face.show(self.moment(), step, self.settings)
        return 0

    def _show_present(self, cut: bool, redraw: bool = False) -> None:
        steps = self.match._steps
        count = len(steps) if self.reviewing is None else self.reviewing
        self._last = steps[count - 1] if count else None
        moment = self.moment()
        if cut or redraw or self.face.waits:
            self.face.show(moment, None, self.settings, cut=cut)
        for strip in self.strips:
            strip.update(moment)
        self._plan()

    def _plan(self) -> None:
        """Set the timer for whatever needs no click."""
        match, speed = self.match, self.settings.speed
        if self.reviewing is not None or self.moment().ended:
            return
        if match._bot_to_act:
            delay = self._animation_seconds + _THINKING_SECONDS / speed
            self._autoplay.set(delay, lambda: self.attempt(match._bot_step))
        elif self.face.passes_alone and match.state.die is not None and not match.legal_moves():
            self._autoplay.set(_PASSING_SECONDS / speed, self.controls.move)
