"""What a page adds below its board: switches for the extras, its language, and other pages."""

from functools import partial
from pathlib import Path

from dragonwidgets.boards.catalogue import OWN, board_for
from dragonwidgets.boards.common.moment import Moment
from dragonwidgets.boards.common.presenter import Presenter
from dragonwidgets.boards.common.settings import EXTRAS
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.boards.strips.strip import Strip
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.hosts.virtual.opening import address_of
from dragonwidgets.markup import Markup, join, tag
from dragonwidgets.pages.chooser import chooser
from dragonwidgets.pages.home import Home
from dragonwidgets.pages.links import pack_game
from dragonwidgets.pages.listing import tab_title
from dragonwidgets.scene.scope import set_class
from dragonwidgets.table.changes import Errand
from dragonwidgets.words import _

# Translators: three small switches under a board. Odds are each player's chance to win.
_LABELS = {"coach": _("Coach"), "odds": _("Odds"), "toolbar": _("Toolbar")}


class PageStrip(Strip):
    def __init__(self, home: Home, viewer: Viewer, presenter: Presenter) -> None:
        super().__init__(presenter)
        self._home, self._viewer, scope = home, viewer, self.scope
        self._switches = {
            name: self._button(
                f"dw-toggle dw-switch-{name}", _LABELS[name], partial(self._switch, name)
            )
            for name in EXTRAS
        }
        self._links = scope.html("dw-gallery")
        self._game: GameSpec | None = None
        self._written: object = None
        self._write_links()
        parts = [scope.box("dw-switches", self._switches.values()), self._links]
        self._assemble("dw-page-strip", Path(__file__).with_name("page_strip.css"), parts)

    def update(self, moment: Moment) -> None:
        self._write_links()
        if (shown := (self._viewer.table.kept.view, self._viewer.in_charge)) == self._written:
            return
        self._written = shown
        for name, button in self._switches.items():
            on = self._is_on(name)
            set_class(button, "dw-on", on)
            set_class(button, "dw-hidden", not self._viewer.in_charge)
            setattr(self.presenter.settings, name, on)

    def _is_on(self, name: str) -> bool:
        return bool(self._viewer.table.kept.view.get(name))

    def _switch(self, name: str) -> None:
        if self._viewer.in_charge:
            self._viewer.table.switch(name, not self._is_on(name), Errand(self._viewer.refused))

    def _write_links(self) -> None:
        """The gallery's link also tells the page its own address and title."""
        if (game := self._viewer.match.rules.spec) is not self._game:
            self._game, address = game, address_of(self._viewer.table.kept)
            about = {"data_address": address, "data_title": tab_title(game)}
            back = tag(
                "a.dw-way-back", _("All games, and your matches"), href=self._home.gallery, **about
            )
            self._links.value = join(self._about_a_made_board(game), chooser(), back)

    def _about_a_made_board(self, game: GameSpec) -> Markup | None:
        if not self._home.shared or board_for(game.name) != OWN:
            return None
        made = pack_game(game)
        link = self._home.link(f"game={OWN}&made={made}")
        return tag(
            "span.dw-made",
            tag(
                "input.dw-link",
                value=link,
                readonly="",
                dir="ltr",
                aria_label=_("The link to this board"),
            ),
            tag("button.dw-button.dw-tool.dw-copy", _("Copy link"), type="button"),
            tag("a.dw-button.dw-tool", _("Edit board"), href=f"{self._home.maker}?made={made}"),
        )
