"""Gives people time to read: a task stays on a card, and other special squares linger."""

from collections.abc import Callable

from dragonwidgets.boards.common.moment import Task
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.common.way import Way
from dragonwidgets.engine.drawing.lettering import width_of
from dragonwidgets.engine.step import Step
from dragonwidgets.table.clock import Clock, Timer

_FEW_WORDS, _SHORT_WIDTH = 3, 10  # of a label that the status line can tell by itself
_NOTICING_SECONDS = 1.5
_SECONDS_A_WIDTH = 0.22  # about 90 words a minute, which is a child of seven or eight


def _seconds_for(label: str) -> float:
    return _NOTICING_SECONDS + _SECONDS_A_WIDTH * width_of(label)


def _is_long(label: str) -> bool:
    return len(label.split()) > _FEW_WORDS or width_of(label) > _SHORT_WIDTH


class Reading:
    def __init__(self, clock: Clock, on_change: Callable[[], None]) -> None:
        self._timer, self._on_change = Timer(clock), on_change
        self._noted: Step | None = None
        self.task: Task | None = None  # that is on show
        self.seconds = 0.0  # for which the latest step should stand, at the usual speed

    def note(
        self, step: Step | None, way: Way, viewer: Viewer, speed: float, anew: bool = False
    ) -> None:
        """Hears of a step that has come to rest; `anew` if play did not lead there."""
        if step is self._noted:
            return
        if anew:
            self.drop()
        self._noted, self.seconds = step, 0
        if step is None or step.move is None:
            return
        label, seat = way.label, step.before.turn
        if label or way.is_a_detour or way.turns_missed:
            self.seconds = _seconds_for(label)
        if _is_long(label) and viewer.match.seats[seat].is_human:
            self.drop()
            self.task = Task(seat, label)
            if not viewer.plays(seat):
                self._timer.set(self.seconds / speed, self.put_away)
            elif not viewer.table.seating.is_shared:
                self.seconds = 0  # the table waits for a tap instead

    def note_play(self, step: Step, viewer: Viewer) -> None:
        """Hears of a step that begins. Only other people's play leaves a task on show."""
        if viewer.plays(step.before.turn) or not viewer.table.seating.is_shared:
            self.drop()

    def put_away(self) -> None:
        if self.task:
            self.drop()
            self._on_change()

    def drop(self) -> None:
        self.task = None
        self._timer.cancel()
