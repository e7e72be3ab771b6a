"""What a page's address asks for, and what it should say as its match changes."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from urllib.parse import parse_qs, urlencode

from dragonwidgets.boards.catalogue import BOARDS, OWN
from dragonwidgets.boards.common.settings import EXTRAS, Settings
from dragonwidgets.engine.errors import DragonError, OptionError, unknown
from dragonwidgets.engine.state import Rules
from dragonwidgets.match.match import Match
from dragonwidgets.pages.links import Link, read_link, read_settings, write_link
from dragonwidgets.rulebook.presets import GAMES
from dragonwidgets.words import _


class Address:
    def __init__(self, query: str, made: Mapping[str, str]) -> None:
        """`made` has the games of the site's files, by name."""
        self._query, self._made = query, made
        self._options = parse_qs(query, keep_blank_values=True)

    def new_match(self) -> Match:
        options, name = self._options, self._options.get("game", [""])[-1].strip()
        if made := self._made.get(name.lower()):
            options = options | {"game": [OWN], "made": [made]}
        elif name not in BOARDS and name not in GAMES:
            raise unknown("game", name, [*self._made, *(each for each in BOARDS if each != OWN)])
        if (link := read_link(options)).room:
            raise OptionError(_("A room needs a server. Here, people share one device."))
        return link.match

    @cached_property
    def rules(self) -> Rules | None:
        """Gives the rules that it starts, or None, as when its game has been taken off the site."""
        with suppress(DragonError):
            return self.new_match().rules
        return None

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self._options)

    def for_match(self, match: Match, settings: Settings) -> str:
        """Gives the address that starts this game, also after a mode button or an upload."""
        if match.rules != self.rules:
            return write_link(Link(match, settings, False))
        if settings == self.settings:
            return self._query
        options = {name: texts for name, texts in self._options.items() if name not in EXTRAS}
        extras = {name: ["true"] for name in EXTRAS if getattr(settings, name)}
        return urlencode(options | extras, doseq=True, safe=",")
