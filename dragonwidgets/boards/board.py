"""The widget that joins a match to a face: clicks go to the one, and its steps to the other."""

from collections.abc import Callable
from typing import Any, Self

import ipywidgets

from dragonwidgets.boards.clock import Clock, Timer
from dragonwidgets.boards.face import Controls, Face
from dragonwidgets.boards.moment import Moment
from dragonwidgets.boards.playback import Playback
from dragonwidgets.bots.simple import furthest
from dragonwidgets.engine.errors import DragonError, OptionError, quote
from dragonwidgets.engine.step import Step
from dragonwidgets.play.match import Match

_THINKING_SECONDS = 0.55
_PASSING_SECONDS = 1.1


class Board(ipywidgets.Box):  # type: ignore[misc]
    """The base of the three boards."""

    _live = False

    def __init__(self, game: str, /, *, speed: float = 1, **options: Any) -> None:
        self._open(Match(game, **options), speed=speed)

    @classmethod
    def _on(cls, match: Match, **options: Any) -> Self:
        board = cls.__new__(cls)
        board._open(match, **options)
        return board

    def _open(self, match: Match, *, speed: float = 1) -> None:
        if isinstance(speed, bool) or not isinstance(speed, int | float) or not 0.1 <= speed <= 1e3:
            raise OptionError(f"speed must be a number from 0.1 to 1,000, not {quote(speed)}.")
        self._speed = speed
        self._match = match
        self._clock = Clock()
        self._autoplay = Timer(self._clock)
        self._playback = Playback(self._clock, self._show_step, self._show_present)
        self._last: Step | None = None
        self._animation_seconds = 0.0
        self._controls = Controls(
            roll=lambda: self._attempt(self._roll),
            move=lambda: self._attempt(self._move),
            reset=lambda: self._attempt(self._reset),
            switch=lambda game: self._attempt(lambda: self._switch(game)),
        )
        self._face = self._make_face()
        self._face.stage.on_input(lambda sent: self._attempt(lambda: self._obey(sent)))
        self._live = True
        self._attach(match)
        super().__init__([self._face.widget], _dom_classes=["dw-board", self._face.theme])

    @property
    def match(self) -> Match:
        """The match on the board. Play it from code, and the board follows."""
        return self._match

    @property
    def renderer(self) -> Any:
        """The pythreejs Renderer, with its scene and camera."""
        return self._face.stage.renderer

    def close(self) -> None:
        """Stop the board and free every widget that it made. Its match can still be played."""
        if self._live:
            self._live = False
            self._match._watchers.remove(self._watch)
            self._autoplay.cancel()
            self._playback.stop()
            super().close()
            self.layout.close()
            self._face.kit.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self._match!r}>"

    def _make_face(self) -> Face:
        raise NotImplementedError

    def _switch(self, game: str) -> None:
        raise NotImplementedError

    def _attach(self, match: Match) -> None:
        if self._watch in self._match._watchers:
            self._match._watchers.remove(self._watch)
        self._match = match
        match._watchers.append(self._watch)
        self._playback.cut()

    # From the match to the face.

    def _watch(self, step: Step | None) -> None:
        def follow() -> None:
            if self._live:
                self._autoplay.cancel()
                self._face.warn(None)
                self._playback.add(step) if step else self._playback.cut()

        self._clock.call(follow)

    def _moment(self, playing: Step | None = None) -> Moment:
        match = self._match
        state = playing.before if playing else self._last.after if self._last else match.state
        mine = tuple(seat == "human" for seat in match._seats)
        bots = tuple(not human for human in mine)
        return Moment(state, match.names, mine, bots, self._last, playing)

    def _show_step(self, step: Step) -> float:
        if self._face.waits:
            seconds = self._face.show(self._moment(step), step, self._speed)
            self._last = step
            return seconds
        self._last = step
        self._animation_seconds = self._face.show(self._moment(), step, self._speed)
        return 0

    def _show_present(self, cut: bool) -> None:
        self._last = self._match._steps[-1] if self._match._steps else None
        if cut or self._face.waits:
            self._face.show(self._moment(), None, self._speed, cut=cut)
        self._plan()

    def _plan(self) -> None:
        """Set the timer for whatever needs no click."""
        match, state = self._match, self._match.state
        if state.over or all(min(tokens) == state.rules.last for tokens in state.positions):
            return
        if match._bot_to_act:
            delay = self._animation_seconds + _THINKING_SECONDS / self._speed
            self._autoplay.set(delay, lambda: self._attempt(match._bot_step))
        elif self._face.passes_alone and state.die is not None and not match.legal_moves():
            self._autoplay.set(_PASSING_SECONDS / self._speed, self._controls.move)

    # From the browser to the match. Nothing is taken on trust: a disabled button can be clicked.

    def _attempt(self, action: Callable[[], None]) -> None:
        def attempt() -> None:
            try:
                if self._live:
                    action()
            except DragonError as error:
                self._face.warn(str(error))

        self._clock.call(attempt)

    @property
    def _listening(self) -> bool:
        busy = self._face.waits and self._playback.playing
        return not (busy or self._match.state.over or self._match._bot_to_act)

    def _roll(self) -> None:
        match = self._match
        if not self._listening:
            return
        if match.state.die is None:
            match.roll()
        if self._face.moves_alone and len(match.legal_moves()) < 2:
            match.move()

    def _move(self) -> None:
        match = self._match
        if self._listening and match.state.die is not None:
            moves = match.legal_moves()
            match.move(furthest(match.state, moves) if moves else None)

    def _reset(self) -> None:
        self._match.reset()

    def _obey(self, sent: object) -> None:
        """A tap or a key. One that was meant for an earlier frame is dropped."""
        if not isinstance(sent, dict) or sent.get("serial") != self._face.serial:
            return
        if sent.get("action") == "pick" and self._listening:
            for move in self._match.legal_moves():
                if type(sent.get("token")) is int and move.token == sent["token"]:
                    self._match.move(move)
        elif sent.get("action") == "advance":
            # Space stands for the gold button, or for Move on the board that has one.
            rolled = self._match.state.die is not None
            self._move() if rolled and not self._face.waits else self._roll()
