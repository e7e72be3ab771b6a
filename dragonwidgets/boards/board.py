"""The widget that a user holds: a view, the strips below it, and the presenter that runs them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from threading import RLock
from typing import Any

import ipywidgets
import traitlets

from dragonwidgets.boards.asleep import Asleep
from dragonwidgets.boards.common.inputs import Inputs
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.common.traits import BoardTraits, Checked
from dragonwidgets.boards.common.view import BoardView
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.strips import StripMaker, Strips
from dragonwidgets.engine.drawing.heat import read_heat
from dragonwidgets.engine.errors import DragonError, OptionError, quote, whole_number
from dragonwidgets.engine.state import State, picture
from dragonwidgets.match.match import Match
from dragonwidgets.scene.scope import set_class
from dragonwidgets.words import speaking
from dragonwidgets.words.languages import language


class Board(BoardTraits, ipywidgets.Box):  # type: ignore[misc]
    """The base of every board. Get one from `show(match)`, or as `LudoDash()` and so on.

    These traits can be set, linked and observed:

    match     the Match on the board. Play it from code, and the board follows.
    speed, toolbar, odds, coach, auto_move, hud, disabled, language    as in `help(dw.ShowOptions)`
    muted, marks    the toolbar's two switches

    These can be observed. They change when the pieces have come to rest:

    state     the match's position
    winner    the seat that has won, or None
    """

    match = Checked(None, lambda board, _, match: board._accept(match))  # noqa: SLF001
    state = traitlets.Instance(State, read_only=True, allow_none=True)
    winner = traitlets.Int(None, read_only=True, allow_none=True)

    children: tuple[Any, ...]
    _viewer: Viewer | None = None  # until it is closed
    _presenter: Presenter | None = None  # while it is awake
    _asleep: Asleep | None = None

    def __init__(
        self,
        viewer: Viewer,
        view_type: type[BoardView],
        options: Mapping[str, Any],
        more: Iterable[StripMaker] = (),
    ) -> None:
        given = {"language": viewer.page.language, **options}
        self._view_type, self._more = view_type, list(more)
        layout = given.pop("layout", None)
        # Before any widget is made, so that a refusal leaves none behind.
        for name, value in {**given, "match": viewer.match}.items():
            setattr(self, name, value)
        if not isinstance(layout, Mapping | ipywidgets.Layout | None):
            raise OptionError(f"layout must be a dict or a Layout, not {quote(layout)}.")
        classes = ["dw-board", view_type.theme, *["dw-bare"] * (not self.hud)]
        classes += ["dw-rtl"] * self._runs_right_to_left
        # A count of views that starts at zero is one that the browser keeps up to date.
        super().__init__(layout=layout or {}, _dom_classes=classes, _view_count=0)
        self._own_layout = None if self.layout is layout else self.layout
        self._taken, self._viewer, self._has_lent = viewer.match, viewer, False
        self._changing = RLock()  # a callback's thread may wake it while the loop puts it to sleep
        viewer.page.language = self.language
        self._note_state(viewer.match.state)
        self._build(viewer)

    @property
    def renderer(self) -> Any:
        """The pythreejs Renderer. Its camera, its controls and what you add to it are yours.

        A match with other rules gets a new renderer and a new scene, which take those over.
        """
        self._has_lent = True
        return self._running.view.stage.renderer

    def point(self, cell: int, seat: int = 0) -> tuple[float, float, float]:
        """Where a token stands on a cell, as a position in `renderer.scene`. Up is y.

        Cells are numbered as on the board and in a heat map: from 1, along that seat's path.
        A token's cell is its progress plus one. Raises OptionError if there is no such cell.
        """
        rules = self.match.rules
        seat = whole_number("seat", seat, 0, rules.players - 1)
        cell = whole_number("A cell's number", cell, 1, rules.last + 1)
        x, y, z = map(float, self._view_type.pieces_for(rules).place(seat, 0, cell - 1))
        return x, y, z

    def heatmap(self, values: object, label: str = "", *, start: int | None = None) -> None:
        """Tint the cells by their values, with a legend. None takes the tint away.

        `values` is a number for each cell, a mapping from cell numbers (which count from 1), or
        an `Analysis.occupancy`. `start=0` says that a list begins with the yard, as the rows of
        `Analysis.matrix` do, and `start=1` that it begins with the first cell.

        Raises OptionError if the values do not fit the board, or if a list could be read both ways.
        """
        presenter, rules = self._running, self.match.rules
        cells, _ = self._view_type.route_cells(rules)
        heat = None if values is None else read_heat(values, label, start, rules, cells)
        presenter.attempt(partial(self._strips.show_heat, heat, rules))

    def close(self) -> None:
        """Stop the board and free every widget that it made. Its match can still be played."""
        viewer, self._viewer = self._viewer, None
        if viewer is not None:
            super().close()
            self.__dict__.pop("_repr_mimebundle_", None)  # ipywidgets has switched it off
            if self._own_layout:
                self._own_layout.close()
            if self._asleep:
                self._asleep.close()
            self._take_down()
            # IPython's output history may hold this board for ever, so it must hold little.
            self.children, self._asleep, self._more = (), None, []

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> dict[str, Any]:
        """Has a page that loads count views from zero: the one before never took its own off."""
        state: dict[str, Any] = super().get_state(key, drop_defaults)
        return state | {"_view_count": 0} if "_view_count" in state else state

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self.match!r}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Adds the picture that GitHub and nbviewer show, which is all that a closed board has."""
        self._wake()
        live = super()._repr_mimebundle_(**options) if self._viewer else {}
        with speaking(self.language):
            still = str(picture(self.match.state, self.match.names))
        return {**live, "text/plain": repr(self), "image/svg+xml": still}

    @property
    def _running(self) -> Presenter:
        self._wake()
        if self._presenter is None:
            raise DragonError("This board is closed. dw.show(board.match) makes a new one.")
        return self._presenter

    @property
    def _runs_right_to_left(self) -> bool:
        return language(self.language).direction == "rtl"

    def _build(self, viewer: Viewer) -> None:
        with speaking(viewer.page.language):
            self._presenter = presenter = Presenter(viewer, self, self._view_type)
            inputs = Inputs(presenter)
            self._strips = Strips(presenter, self._lay_out)
            presenter.on_message.append(self._catch_up)
            presenter.on_new_match, presenter.on_still = self._note_match, self._note_state
            presenter.open(inputs.controls, inputs.receive, self._change_view)
            if self._asleep and self._asleep.renderer:
                presenter.view.stage.draw_on(self._asleep.renderer, self._asleep.scope)
            self._strips.open(self._more)

    def _take_down(self) -> None:
        presenter, self._presenter = self._presenter, None
        if presenter:
            self._strips.close()
            presenter.close()
            del self._strips

    def _sleep(self) -> None:
        """Frees the scene and the HUD, and lets the table's time stand still."""
        with self._changing:
            if not (self._presenter and (viewer := self._viewer)):
                return
            view, asleep = self._presenter.view, Asleep(viewer, self._wake, self._note_state)
            viewer.earlier_rules, asleep.heat = view.rules, self._strips.heat
            self._strips.show_heat(None, viewer.match.rules)
            if self._has_lent:
                asleep.renderer = view.stage.give_up_renderer(asleep.scope)
            self.children, self._asleep = (asleep.picture,), asleep
            self._take_down()

    def _wake(self) -> None:
        with self._changing:
            if not ((asleep := self._asleep) and self._viewer) or self._presenter:
                return
            self._build(self._viewer)
            self._asleep = None
            asleep.close()
            self._running.attempt(
                partial(self._strips.show_heat, asleep.heat, self._viewer.match.rules)
            )

    def _accept(self, match: object) -> Match:
        if not isinstance(match, Match):
            raise OptionError(f"board.match must be a Match, not {quote(match)}.")
        rules = match.rules
        if self._view_type.can_show(rules):
            return match
        if rules.game in self._view_type.games:
            raise OptionError(
                "This board has an ordinary die, one goal, no jump to 0, and room for four tokens. "
                f"dw.Tabletop({rules.game!r}, ...) plays the game with any others."
            )
        raise OptionError(
            f"A {type(self).__name__} cannot show {rules.spec.title}. dw.show(match) makes the "
            "right board, and a Tabletop takes any match."
        )

    @traitlets.observe(
        "match",
        "toolbar",
        "odds",
        "coach",
        "hud",
        "disabled",
        "speed",
        "muted",
        "marks",
        "auto_move",
    )
    def _on_setting(self, change: Any) -> None:
        if self._viewer and change["name"] == "match":
            self._wake()
        elif self._viewer and change["name"] == "hud":
            set_class(self, "dw-bare", not self.hud)
        if presenter := self._presenter:
            presenter.attempt(partial(self._apply, presenter, change["name"]))

    @traitlets.observe("language")
    def _on_language(self, _change: Any) -> None:
        if self._viewer:
            self._viewer.page.clock.call(self._reword)

    def _reword(self) -> None:
        """Builds the board again, since even its scene may have words in it."""
        with self._changing:
            if self._viewer and self._viewer.page.language != self.language:
                self._viewer.page.language = self.language
                set_class(self, "dw-rtl", self._runs_right_to_left)
                self._sleep()
                self._wake()

    def _apply(self, presenter: Presenter, name: str) -> None:
        """Follows a trait on the board's own loop, with its latest value if several came."""
        if name == "match":
            self._taken = self.match
            presenter.take(self._taken)
        elif name in ("hud", "disabled", "marks", "auto_move"):
            presenter.redraw()
        else:
            self._strips.follow_traits()

    def _note_match(self, match: Match, follow: Callable[[], None]) -> None:
        with self.hold_trait_notifications():  # observers find the board showing it
            if match is not self._taken:  # else a later assignment may be on its way
                self.match = self._taken = match
            follow()

    def _note_state(self, state: State) -> None:
        with self.hold_trait_notifications():  # so that an observer of either finds both
            self.set_trait("state", state)
            self.set_trait("winner", state.winner)

    def _show_fault(self, trait: str, error: Exception) -> None:
        if self._presenter:
            self._presenter.attempt(partial(self._strips.show_fault, trait, error))

    def _catch_up(self, sent: dict[object, object], files: list[bytes]) -> None:
        """Sends a page that has loaded or reconnected all that it may lack."""
        if sent.get("action") == "catch-up":
            self.send_state(["children", "_dom_classes"])
            self._running.view.scope.send_changes()
            self._strips.send_changes()
            self._running.table.turns.plan()

    def _change_view(self, old: BoardView) -> None:
        self._strips.show_heat(None, self.match.rules)
        old.stage.hand_over(self._running.view.stage)
        self._lay_out()

    def _lay_out(self) -> None:
        self.children = self._strips.around(self._running.view.widget)
