"""The person at one screen: the table that they look at, and what they may do there."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from dragonwidgets.boards.table.clock import Clock
from dragonwidgets.boards.table.table import Action, Table, table_of
from dragonwidgets.engine.state import Rules, State
from dragonwidgets.match.match import Match
from dragonwidgets.scene.scope import Scenery, WidgetScope
from dragonwidgets.work.jobs import Job

Absence = Literal["empty", "away"]


class Viewer:
    """In a notebook they may do everything, and at once. The served app narrows that.

    A board changes its match only through here.
    """

    host_title = "host"  # what to call whoever is in charge, if that is somebody else
    on_show: State | None = None  # a position that the board was made for

    def __init__(self, table: Table, clock: Clock, visitor: str = "") -> None:
        self.table, self.clock, self.visitor = table, clock, visitor
        self.forget_board()

    @classmethod
    def of(cls, match: Match) -> "Viewer":
        clock = Clock()
        return Viewer(table_of(match, clock), clock)

    def forget_board(self) -> None:
        # Set by the board. News is whatever it shows that is not in the match.
        self.on_new_match: Callable[[], None] = lambda: None
        self.on_news: Callable[[], None] = lambda: None
        self.on_refusal: Callable[[str], None] = lambda reason: None

    @property
    def match(self) -> Match:
        return self.table.match

    @property
    def in_charge(self) -> bool:
        """Whether they may undo, and start again."""
        return True

    @property
    def why_no_upload(self) -> str | None:
        return None

    @property
    def why_no_undo(self) -> str | None:
        return None if self.match.can_undo else "There is nothing to undo yet."

    @property
    def round(self) -> int | None:
        """The round to show, where that is not the match's own count."""
        return None

    @property
    def earlier_rules(self) -> Mapping[str, Rules]:
        """By game, the rules last played at this table before its board was opened."""
        return {}

    def new_scope(self) -> WidgetScope:
        return WidgetScope()

    def with_scenery(
        self, needed: Callable[[], Sequence[Scenery]], then: Callable[[], None]
    ) -> None:
        """Call `then` once a scope can lay what is `needed` without holding anybody else up."""
        then()

    def plays(self, seat: int) -> bool:
        return self.match.seats[seat].is_human

    def absence(self, seat: int) -> Absence | None:
        """Why there is nobody to play a person's seat."""
        return None

    def record(self) -> Job[str]:
        """The match as the text of a record."""
        return Job(partial(Match.to_json, self.match.copy()))

    def play(self, action: Action) -> None:
        """Roll, move or undo. The action must change only the match that it is handed."""
        action(self.match)

    def undo(self, usual: Action) -> None:
        """`usual` goes back to the last decision. A room allows less."""
        self.play(usual)

    def start_again(self, rules: Rules | None = None) -> None:
        """Reset the match, or change to other rules."""
        if rules is None:
            self.match.reset()
        else:
            self.change_to(self.match.rematch(rules))

    def open_record(self, data: bytes, check: Callable[[Match], None]) -> None:
        """`check` raises a DragonError for a match that the board cannot show."""
        bots = {seat.player: seat.bot for seat in self.match.seats if seat.bot is not None}
        check(match := Match.from_json(data, bots))
        self.change_to(match)

    def change_to(self, match: Match) -> None:
        self.table = table_of(match, self.clock)
        self.on_new_match()


class TryViewer(Viewer):
    """Plays a match that nothing keeps, on one screen alone."""

    def __init__(self, match: Match, real: Viewer) -> None:
        table = Table(match, real.clock, real.table.workers, real.visitor)
        super().__init__(table, real.clock, real.visitor)

    @property
    def why_no_upload(self) -> str | None:
        return "Leave the try first: press Review."

    def change_to(self, match: Match) -> None:
        self.table = Table(match, self.clock, self.table.workers, self.visitor)
        self.on_new_match()
