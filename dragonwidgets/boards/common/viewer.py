"""The person at one screen: the match that they see, and what they may do to it."""

from collections.abc import Mapping

from dragonwidgets.engine.state import Rules
from dragonwidgets.play.match import Match


class Viewer:
    """In a notebook they may do everything. The served app narrows that."""

    def __init__(self, match: Match) -> None:
        self.match = match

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

    def plays(self, seat: int) -> bool:
        return self.match.seats[seat].is_human

    def replace_match(self, match: Match) -> None:
        self.match = match
