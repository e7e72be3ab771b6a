"""What a board asks of the place where it is shown."""

from collections.abc import Callable, Sequence

from dragonwidgets.match.match import Match
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.table.clock import Clock
from dragonwidgets.table.host import Host
from dragonwidgets.table.keeping.ledger import Ledger
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table


class Page:
    """Each host has its own kind. All of a board's work goes through the `clock`."""

    offers_review = False  # of every finished match, whether or not the coach is on

    def __init__(self, host: Host, clock: Clock) -> None:
        self.host, self.clock = host, clock

    @property
    def language(self) -> str:
        """The code of the language that its board speaks."""
        return self.clock.language

    @language.setter
    def language(self, code: str) -> None:
        self.clock.language = code

    @property
    def is_on_its_way(self) -> bool:
        """Whether the board was made before the browser that will show it has come."""
        return False

    def note_greeting(self) -> None:
        """Hears, while that message is being handled, that the browser has loaded a board."""

    def new_scope(self) -> WidgetScope:
        return WidgetScope()

    def with_scenery(
        self, needed: Callable[[], Sequence[Scenery]], then: Callable[[], None]
    ) -> None:
        """Calls `then` once a scope can lay what is `needed` without holding anybody else up."""
        self.clock.call(then)

    def table_for(self, match: Match, owner: str = "") -> Table[OneDevice]:
        """Gives a table for a match that nothing keeps."""
        return Table(self.host, OneDevice(Ledger.of(match)), None, owner)
