"""The person at one screen: the match that they see, and what they may do to it."""

from collections.abc import Callable, Mapping
from typing import Literal

from dragonwidgets.boards.common.clock import Clock
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.match import Match
from dragonwidgets.scene.scope import WidgetScope

Absence = Literal["empty", "away"]


class Viewer:
    """In a notebook they may do everything, and at once. The served app narrows that.

    A board changes its match only through here.
    """

    host_title = "host"  # what to call whoever is in charge, if that is somebody else

    def __init__(self, match: Match, clock: Clock | None = None) -> None:
        self._match, self.clock = match, clock or Clock()
        self.forget_board()

    def forget_board(self) -> None:
        # Set by the board. News is whatever it shows that is not in the match.
        self.on_new_match: Callable[[], None] = lambda: None
        self.on_news: Callable[[], None] = lambda: None
        self.on_refusal: Callable[[str], None] = lambda reason: None

    @property
    def match(self) -> Match:
        return self._match

    @property
    def in_charge(self) -> bool:
        """Whether they may undo, and start again."""
        return True

    @property
    def may_upload(self) -> bool:
        return True

    @property
    def earlier_rules(self) -> Mapping[str, Rules]:
        """By game, the rules last played at this table before its board was opened."""
        return {}

    def new_scope(self) -> WidgetScope:
        return WidgetScope()

    def plays(self, seat: int) -> bool:
        return self.match.seats[seat].is_human

    def absence(self, seat: int) -> Absence | None:
        """Why there is nobody to play a person's seat."""
        return None

    def record(self) -> str:
        return self.match.to_json()

    def play(self, action: Callable[[Match], object]) -> None:
        """Roll, move or undo. The action must change only the match that it is handed."""
        action(self.match)

    def start_again(self, rules: Rules | None = None) -> None:
        """Reset the match, or change to other rules."""
        if rules is None:
            self.match.reset()
        else:
            self.open_record(lambda: self.match.rematch(rules))

    def open_record(self, read: Callable[[], Match]) -> None:
        self._match = read()
        self.on_new_match()
