"""The person at one screen: the table that they look at, and how they change its match."""

from collections.abc import Callable, Mapping

from dragonwidgets.boards.common.page import Page
from dragonwidgets.engine.state import Rules, State
from dragonwidgets.match.match import Match
from dragonwidgets.table.changes import Action
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table
from dragonwidgets.words import _


class Viewer:
    """Plays on a match that nothing keeps, so every change is made at once."""

    on_show: State | None = None  # a position that the board was made for

    def __init__(self, table: Table[OneDevice], page: Page, visitor: str = "") -> None:
        self.table, self.page, self.visitor = table, page, visitor
        # By game, the rules last played at this table before its board was built.
        self.earlier_rules: Mapping[str, Rules] = table.seating.ledger.earlier_rules
        self.forget_board()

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
        return self.table.seating.in_charge(self.visitor)

    @property
    def may_start_again(self) -> bool:
        return self.in_charge or self.table.seating.may_rematch(self.visitor)

    @property
    def why_no_upload(self) -> str | None:
        return self.table.seating.why_no_upload

    def plays(self, seat: int) -> bool:
        return self.table.seating.plays(self.visitor, seat)

    def refused(self, reason: str) -> None:
        self.on_refusal(reason)

    def play(self, action: Action) -> None:
        """Rolls or moves, if it is still their turn by then."""

        def on_their_turn(match: Match) -> None:
            self.table.seating.check_turn(self.visitor)
            action(match)

        self.table.play(on_their_turn, self)

    def undo(self, usual: Action) -> None:
        """Takes play back. `usual` goes to the last decision, and a room allows less."""
        self.play(usual)

    def start_again(self, rules: Rules | None = None) -> None:
        """Resets the match, or changes to other rules."""
        if rules is None:
            self.match.reset()
        else:
            self.change_to(self.match.rematch(rules))

    def open_record(self, data: bytes, check: Callable[[Match], None]) -> None:
        """Puts an upload on the board. `check` raises a DragonError for one that it cannot show."""
        bots = {seat.player: seat.bot for seat in self.match.seats if seat.bot is not None}
        check(match := Match.from_json(data, bots))
        self.change_to(match)

    def change_to(self, match: Match) -> None:
        self.table = self.page.table_for(match, self.visitor)
        self.on_new_match()


class TryViewer(Viewer):
    """Plays on from a position of the real match, on one screen alone."""

    def __init__(self, match: Match, real: Viewer) -> None:
        super().__init__(real.page.table_for(match, real.visitor), real.page, real.visitor)

    @property
    def why_no_upload(self) -> str | None:
        return _("Leave the try first: press Review.")
