"""All the strips of one board, which come and go with its traits."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

import ipywidgets

from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.strips.heatmap import Heatmap
from dragonwidgets.boards.strips.house_rules import HouseRulesStrip
from dragonwidgets.boards.strips.printouts import BotOutput, ObserverFault
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.boards.strips.study_note import StudyNote
from dragonwidgets.boards.strips.toolbar import Toolbar
from dragonwidgets.engine.drawing.heat import Heat
from dragonwidgets.engine.state import Rules
from dragonwidgets.scene.scope import WidgetScope

S = TypeVar("S", bound=Strip)
StripMaker = Callable[[Presenter], Strip]


def _coach(presenter: Presenter) -> Strip:
    from dragonwidgets.boards.strips.coach import CoachStrip  # most boards need no coach

    return CoachStrip(presenter)


def _odds(presenter: Presenter) -> Strip:
    from dragonwidgets.boards.strips.odds import OddsStrip  # nor any analysis

    return OddsStrip(presenter)


# From the top down, each with the trait that it needs. Any others stand below these.
_USUAL: dict[StripMaker, str | None] = {
    HouseRulesStrip: None,
    StudyNote: None,
    _coach: "coach",
    _odds: "odds",
    Toolbar: "toolbar",
    BotOutput: None,
}


class Strips:
    def __init__(self, presenter: Presenter, lay_out: Callable[[], None]) -> None:
        """`lay_out` is told when `around` has another answer."""
        self._presenter, self._lay_out = presenter, lay_out
        self._open: dict[StripMaker, Strip] = {}
        self._scope = scope = WidgetScope()
        # Here, and not in the view, so that the board keeps its size while that is replaced.
        self._style = scope.style(*presenter.view_type.stylesheets())
        self._foldable = scope.box("dw-strips", [])
        self._sheet = scope.box("dw-sheet", [self._foldable])
        presenter.on_rest.append(self._update)
        presenter.on_message.append(self._receive)

    @property
    def heat(self) -> Heat | None:
        return self._one(Heatmap).shown if Heatmap in self._open else None

    def open(self, more: Iterable[StripMaker]) -> None:
        self._add(*filter(self._is_wanted, _USUAL), *more)

    def follow_traits(self) -> None:
        unwanted = [self._open.pop(make) for make in list(self._open) if not self._is_wanted(make)]
        self._add(*(make for make in filter(self._is_wanted, _USUAL) if make not in self._open))
        for strip in unwanted:
            strip.withdraw()
            strip.close()
        self._update(self._presenter.moment())

    def show_heat(self, heat: Heat | None, rules: Rules) -> None:
        """Shows a heat map, unless the board has gone on to other rules than it was read for."""
        if heat is None and Heatmap in self._open:
            self._one(Heatmap).clear()
        elif heat and rules == self._presenter.match.rules:
            self._one(Heatmap).show(heat)

    def show_fault(self, trait: str, error: Exception) -> None:
        self._one(ObserverFault).show(trait, error)

    def around(self, stage: ipywidgets.Widget) -> tuple[ipywidgets.Widget, ...]:
        """Lists the board's children."""
        order = [*_USUAL, *self._open]
        strips = [self._open[make] for make in sorted(self._open, key=order.index)]
        self._foldable.children = tuple(strip.widget for strip in strips if strip.folds)
        pinned = (strip.widget for strip in strips if not strip.folds)
        return (self._style, stage, *pinned, self._sheet)

    def send_changes(self) -> None:
        self._scope.send_changes()
        for strip in self._open.values():
            strip.send_changes()

    def close(self) -> None:
        self._scope.close()
        while self._open:
            self._open.popitem()[1].close()

    def _is_wanted(self, make: StripMaker) -> bool:
        presenter, trait = self._presenter, _USUAL.get(make)
        if trait == "coach" and presenter.viewer.page.offers_review:
            return presenter.settings.coach or presenter.real_match.state.winner is not None
        return trait is None or getattr(presenter.settings, trait)

    def _one(self, kind: type[S]) -> S:
        if kind not in self._open:
            self._add(kind)
        strip = self._open[kind]
        assert isinstance(strip, kind)
        return strip

    def _add(self, *makers: StripMaker) -> None:
        presenter = self._presenter
        for make in makers:
            self._open[make] = strip = make(presenter)
            presenter.attempt(partial(lambda new: new.update(presenter.moment()), strip))
        self._lay_out()

    def _update(self, moment: Moment) -> None:
        if self._open and self._is_wanted(_coach) != (_coach in self._open):
            self.follow_traits()
            return
        for make, strip in list(self._open.items()):
            if make in self._open:  # one may switch another off
                strip.update(moment)

    def _receive(self, sent: dict[object, object], files: list[bytes]) -> None:
        for strip in list(self._open.values()):
            strip.receive(sent, files)
