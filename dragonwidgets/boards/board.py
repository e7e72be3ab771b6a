"""The widget that a user holds: a face, the strips below it, and the host that runs them."""

from collections.abc import Callable
from typing import Any, Self

import ipywidgets

from dragonwidgets.boards.face import Controls, Face
from dragonwidgets.boards.host import Host
from dragonwidgets.boards.reruns import retire_predecessors
from dragonwidgets.boards.settings import BOARD_OPTIONS, Settings
from dragonwidgets.boards.strips.heatmap import Heatmap, read_values
from dragonwidgets.boards.strips.house_rules import HouseRulesStrip
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.toolbar import Toolbar
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.match import OPTIONS, Match


class Board(ipywidgets.Box):  # type: ignore[misc]
    """The base of the three boards."""

    children: tuple[Any, ...]
    _face_for: Callable[[Match, Controls], Face]
    _host: Host | None = None
    _heatmap: Heatmap | None = None
    _last_match: Match

    def __init__(self, game: str, /, **options: Any) -> None:
        check_names(options, (*OPTIONS, *BOARD_OPTIONS))
        settings = Settings(
            **{name: options.pop(name) for name in BOARD_OPTIONS if name in options}
        )
        self._open(Match(game, **options), settings)

    @classmethod
    def _on(cls, match: Match, **options: Any) -> Self:
        check_names(options, BOARD_OPTIONS)
        settings = Settings(**options)
        board = cls.__new__(cls)
        board._open(match, settings)
        return board

    def _open(self, match: Match, settings: Settings) -> None:
        host = Host(match, settings, type(self)._face_for)
        # A count of views that starts at zero is one that the browser keeps up to date.
        super().__init__(_dom_classes=["dw-board", host.face.theme], _view_count=0)
        self._host = host
        host.on_layout = self._lay_out
        retire_predecessors(self, host.clock)
        self._add(HouseRulesStrip(host))
        if settings.odds:
            from dragonwidgets.boards.strips.odds import OddsStrip  # most boards need no analysis

            self._add(OddsStrip(host))
        if settings.toolbar:
            self._add(Toolbar(host))

    @property
    def match(self) -> Match:
        """The match on the board. Play it from code, and the board follows."""
        return self._host.match if self._host else self._last_match

    @property
    def renderer(self) -> Any:
        """The pythreejs Renderer, with its scene and camera."""
        return self._running.face.stage.renderer

    def heatmap(self, values: object, label: str = "") -> None:
        """Tint the cells by their values, with a legend. None takes the tint away.

        Takes a number for each cell, a mapping from cell numbers (which count from 1), or an
        `Analysis.occupancy`.
        """
        host = self._running
        numbers = None if values is None else read_values(values, self.match.rules)

        def paint() -> None:
            if numbers is not None:
                if self._heatmap is None:
                    self._heatmap = Heatmap(host)
                    self._add(self._heatmap)
                self._heatmap.show(numbers, label)
            elif self._heatmap is not None:
                self._heatmap.clear()

        host.attempt(paint)

    def close(self) -> None:
        """Stop the board and free every widget that it made. Its match can still be played."""
        host, self._host = self._host, None
        if host is not None:
            super().close()
            self.layout.close()
            # IPython's output history may hold this board for ever, so it must hold little.
            self._last_match, self.children, self._heatmap = host.match, (), None
            host.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self.match!r}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The picture is what GitHub and nbviewer show, and all that a closed board has."""
        live = super()._repr_mimebundle_(**options) if self._host else {}
        return {**live, "text/plain": repr(self), "image/svg+xml": self.match._repr_svg_()}

    @property
    def _running(self) -> Host:
        if self._host is None:
            raise DragonError("This board is closed. dw.show(board.match) makes a new one.")
        return self._host

    def _add(self, strip: Strip) -> None:
        self._running.strips.append(strip)
        strip.update(self._running.moment())
        self._lay_out()

    def _lay_out(self) -> None:
        host = self._running
        self.children = (host.face.widget, *(s.widget for s in host.strips))
