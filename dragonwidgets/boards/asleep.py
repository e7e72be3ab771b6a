"""What is left of a board while it sleeps."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.state import State, picture
from dragonwidgets.scene.scope import WidgetScope
from dragonwidgets.table.clock import Timer


class Asleep:
    """It follows the match with a flat picture, which wakes the board as soon as it is shown."""

    def __init__(
        self, viewer: Viewer, wake: Callable[[], None], on_state: Callable[[State], None]
    ) -> None:
        self._match, self._clock, self._on_state = viewer.match, viewer.page.clock, on_state
        self.scope, self._timer = WidgetScope(), Timer(self._clock)
        self.heat: Heat | None = None
        self.renderer: Any = None  # that the user has had in their hands
        # A count of views that starts at zero is one that the browser keeps up to date.
        self.picture = self.scope.make(ipywidgets.HTML, "dw-asleep", _view_count=0)
        self.picture.observe(lambda _: self._clock.call(wake), "_view_count")
        self._unsubscribe = self._match.subscribe(self._follow, self._follow)
        self._clock.call(self._draw)

    def close(self) -> None:
        self._unsubscribe()
        self._timer.cancel()
        self.scope.close()

    def _follow(self, _step: object = None) -> None:
        """Waits for the call that made the step to end: an observer may play the match too."""
        self._clock.call(lambda: self._timer.set(0, self._draw))

    def _draw(self) -> None:
        self.picture.value = str(picture(self._match.state, self._match.names))
        self._on_state(self._match.state)
