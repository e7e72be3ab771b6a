"""The widget that a user holds: a view, the strips below it, and the presenter that runs them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import ipywidgets

from dragonwidgets.boards.common.inputs import Inputs
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.common.reruns import retire_predecessors
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, Settings
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.bot_output import BotOutput
from dragonwidgets.boards.strips.heatmap import Heatmap
from dragonwidgets.boards.strips.heatmap_values import read_values
from dragonwidgets.boards.strips.house_rules import HouseRulesStrip
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.study_note import StudyNote
from dragonwidgets.boards.strips.toolbar import Toolbar
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.engine.state import Rules, picture
from dragonwidgets.play.game import Game
from dragonwidgets.play.house_rules import check_names
from dragonwidgets.play.match import Match
from dragonwidgets.play.options import MATCH_OPTIONS
from dragonwidgets.scene.scope import Scenery, WidgetScope

StripMaker = Callable[[Presenter], Strip]


def read_options(game: str | Game, options: Mapping[str, Any]) -> tuple[Viewer, Settings]:
    check_names(options, (*MATCH_OPTIONS, *SHOW_OPTIONS))
    settings = Settings(**{name: options[name] for name in SHOW_OPTIONS if name in options})
    match = Match(game, **{name: options[name] for name in MATCH_OPTIONS if name in options})
    return Viewer.of(match), settings


class Board(ipywidgets.Box):  # type: ignore[misc]
    """The base of every board. Get one from `show(match)`, or as `LudoDash()` and so on."""

    children: tuple[Any, ...]
    _view_type: ClassVar[Any]  # a BoardView, made from a Viewer and Controls
    _presenter: Presenter | None = None
    _heatmap: Heatmap | None = None

    def __init__(self, viewer: Viewer, settings: Settings, more: Iterable[StripMaker] = ()) -> None:
        presenter, view_type = Presenter(viewer, settings), self._view_type
        if not view_type.can_show(viewer.match.rules):
            raise OptionError(
                "This board has an ordinary die, and room for four tokens. "
                f"dw.Tabletop({viewer.match.rules.game!r}, ...) plays the game with any others."
            )
        inputs = Inputs(presenter)
        presenter.open(view_type, inputs.controls, inputs.receive, self._lay_out)
        presenter.on_message.append(self._catch_up)
        # A count of views that starts at zero is one that the browser keeps up to date.
        super().__init__(_dom_classes=["dw-board", presenter.view.theme], _view_count=0)
        self._viewer, self._presenter, self._scope = viewer, presenter, WidgetScope()
        self._strips: list[Strip] = []
        self._foldable = self._scope.box("dw-strips", [])
        self._sheet = self._scope.box("dw-sheet", [self._foldable])
        retire_predecessors(self, presenter.clock)
        makers: list[StripMaker] = [HouseRulesStrip, StudyNote]
        if settings.coach:
            from dragonwidgets.boards.strips.coach import CoachStrip

            makers.append(CoachStrip)
        if settings.odds:
            from dragonwidgets.boards.strips.odds import OddsStrip  # most boards need no analysis

            makers.append(OddsStrip)
        if settings.toolbar:
            makers.append(Toolbar)
        self._add(*(make(presenter) for make in (*makers, BotOutput, *more)))

    @classmethod
    def can_show(cls, rules: Rules) -> bool:
        """Whether a match under these rules can be put on this kind of board."""
        return bool(cls._view_type.can_show(rules))

    @classmethod
    def _scenery(cls, viewer: Viewer) -> Sequence[Scenery]:
        needed: Sequence[Scenery] = cls._view_type.scenery(viewer)
        return needed

    @property
    def match(self) -> Match:
        """The match on the board. Play it from code, and the board follows."""
        return self._viewer.match

    @property
    def renderer(self) -> Any:
        """The pythreejs Renderer, with its scene and camera."""
        return self._running.view.stage.renderer

    def heatmap(self, values: object, label: str = "", *, start: int | None = None) -> None:
        """Tint the cells by their values, with a legend. None takes the tint away.

        `values` is a number for each cell, a mapping from cell numbers (which count from 1), or
        an `Analysis.occupancy`. `start=0` says that a list begins with the yard, as the rows of
        `Analysis.matrix` do, and `start=1` that it begins with the first cell.

        Raises OptionError if the values do not fit the board.
        """
        presenter = self._running
        rules = self.match.rules
        route = presenter.view.route_cells(rules)
        numbers = None if values is None else read_values(values, rules, start, *route)

        def paint() -> None:
            if numbers is not None:
                if self._heatmap is None:
                    self._heatmap = Heatmap(presenter)
                    self._add(self._heatmap)
                self._heatmap.show(numbers, label)
            elif self._heatmap is not None:
                self._heatmap.clear()

        presenter.attempt(paint)

    def close(self) -> None:
        """Stop the board and free every widget that it made. Its match can still be played."""
        presenter, self._presenter = self._presenter, None
        if presenter is not None:
            super().close()
            self.layout.close()
            self._scope.close()
            for strip in self._strips:
                strip.close()
            presenter.close()
            # IPython's output history may hold this board for ever, so it must hold little.
            self.children, self._strips, self._heatmap = (), [], None
            del self._sheet, self._foldable

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self.match!r}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The picture is what GitHub and nbviewer show, and all that a closed board has."""
        live = super()._repr_mimebundle_(**options) if self._presenter else {}
        still = picture(self.match.state, self.match.names)
        return {**live, "text/plain": repr(self), "image/svg+xml": still}

    @property
    def _running(self) -> Presenter:
        if self._presenter is None:
            raise DragonError("This board is closed. dw.show(board.match) makes a new one.")
        return self._presenter

    def _add(self, *strips: Strip) -> None:
        presenter = self._running
        self._strips += strips
        for strip in strips:
            presenter.on_rest.append(strip.update)
            presenter.on_message.append(strip.receive)
            presenter.attempt(partial(self._refresh, strip))
        self._lay_out()

    def _catch_up(self, sent: dict[object, object], files: list[bytes]) -> None:
        """A page says when it has loaded or reconnected, and is sent all that it may lack."""
        if sent.get("action") == "catch-up":
            self.send_state("children")
            self._scope.send_changes()
            self._running.view.scope.send_changes()
            for strip in self._strips:
                strip.send_changes()

    def _refresh(self, strip: Strip) -> None:
        strip.update(self._running.moment())

    def _lay_out(self) -> None:
        self._foldable.children = tuple(strip.widget for strip in self._strips if strip.folds)
        pinned = (strip.widget for strip in self._strips if not strip.folds)
        self.children = (self._running.view.widget, *pinned, self._sheet)
