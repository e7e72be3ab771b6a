"""The boards that users make: `RoyalRace()`, `show(match)` and the like."""

from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from dragonwidgets.boards.board import Board
from dragonwidgets.boards.catalogue import wheel_game
from dragonwidgets.boards.common.settings import SHOW_OPTIONS, BoardOptions, ShowOptions
from dragonwidgets.boards.common.view import BoardView
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.dragon_wheel.view import WheelView
from dragonwidgets.boards.ludo_dash.view import DashView
from dragonwidgets.boards.royal_race.view import RoyalView
from dragonwidgets.boards.strips.strips import StripMaker
from dragonwidgets.boards.tabletop.view import TabletopView
from dragonwidgets.boards.views import view_for
from dragonwidgets.engine.errors import OptionError, check_names, quote
from dragonwidgets.engine.state import Rules, State, checked
from dragonwidgets.hosts.notebook import sleep
from dragonwidgets.hosts.notebook.host import NotebookPage
from dragonwidgets.match.match import Match
from dragonwidgets.players.seats import HUMAN
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import MATCH_OPTIONS


def viewer_of(match: Match) -> Viewer:
    page = NotebookPage()
    return Viewer(page.table_for(match), page)


def for_people(state: State, names: Iterable[str | None] | None = None) -> Match:
    """Makes a match with no bot, so that the position stands until somebody plays."""
    return Match.from_state(state, seats=[HUMAN] * checked(state).rules.players, names=names)


class NotebookBoard(Board):
    """A board that sleeps while it is off the page."""

    _view_type: type[BoardView]

    def __init__(
        self, viewer: Viewer, options: Mapping[str, Any], more: Iterable[StripMaker] = ()
    ) -> None:
        super().__init__(viewer, self._view_type, options, more)

    @classmethod
    def can_show(cls, rules: Rules) -> bool:
        """Whether a match under these rules can be put on this kind of board."""
        return cls._view_type.can_show(rules)

    def close(self) -> None:
        """Stop the board and free every widget that it made. Its match can still be played."""
        sleep.forget(self)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_(**options)
        if self._presenter:
            sleep.watch(self, self._presenter.clock, is_for_a_page=True)
        return bundle

    def _build(self, viewer: Viewer) -> None:
        super()._build(viewer)
        sleep.watch(self, viewer.page.clock)

    def _start(self, game: str | Game, options: Mapping[str, Any]) -> None:
        check_names(options, (*MATCH_OPTIONS, *SHOW_OPTIONS))
        match = Match(game, **{name: options[name] for name in MATCH_OPTIONS if name in options})
        shown = {name: options[name] for name in SHOW_OPTIONS if name in options}
        NotebookBoard.__init__(self, viewer_of(match), shown)


class DragonWheel(NotebookBoard):
    """Ludo Wheel (`mode="ludo"`) and Snakes & Ladders (`mode="snakes"`), for six dragons.

    Takes the options of `Match` and of `show`.
    """

    _view_type = WheelView

    def __init__(self, mode: str = "ludo", **options: Unpack[BoardOptions]) -> None:
        self._start(wheel_game(mode), options)


class LudoDash(NotebookBoard):
    """Ludo Dash 3D: four players with one token each, taking turns at one screen.

    Takes the options of `Match` and of `show`.
    """

    _view_type = DashView

    def __init__(self, **options: Unpack[BoardOptions]) -> None:
        self._start("ludo-dash", options)


class RoyalRace(NotebookBoard):
    """Royal Race: you and three computer players, with four tokens each.

    Takes the options of `Match` and of `show`.
    """

    _view_type = RoyalView

    def __init__(self, **options: Unpack[BoardOptions]) -> None:
        self._start("royal-race", options)


class Tabletop(NotebookBoard):
    """A board for any game: a `Game`, or a name in `dw.games` such as "ludo" or "ur".

    Takes the options of `Match` and of `show`.
    """

    _view_type = TabletopView

    def __init__(self, game: str | Game, **options: Unpack[BoardOptions]) -> None:
        self._start(game, options)


_BY_VIEW: dict[type[BoardView], type[NotebookBoard]] = {
    WheelView: DragonWheel,
    DashView: LudoDash,
    RoyalView: RoyalRace,
    TabletopView: Tabletop,
}


def show(match: Match | State, **options: Unpack[ShowOptions]) -> Board:
    """The right board for a match, live: each follows the other.

    Given a State, it shows that position, from which people can play every seat.
    `help(dw.ShowOptions)` lists the options. Raises OptionError for a bad one.
    """
    if not isinstance(match, Match | State):
        raise OptionError(f"show() takes a Match or a State, not {quote(match)}.")
    check_names(options, SHOW_OPTIONS)
    viewer = viewer_of(match if isinstance(match, Match) else for_people(match))
    viewer.on_show = None if viewer.match is match else viewer.match.state
    kind = _BY_VIEW[view_for(viewer.match.rules)]
    # Past the board's own constructor, which would make a match from options.
    board: NotebookBoard = kind.__new__(kind)
    NotebookBoard.__init__(board, viewer, options)
    return board
