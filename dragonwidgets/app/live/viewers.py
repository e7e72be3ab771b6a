"""What a visitor of the served app may do on their board."""

from collections.abc import Mapping

from dragonwidgets.app.live.room import Room
from dragonwidgets.app.store.stored_match import StoredMatch
from dragonwidgets.boards.common.viewer import Viewer
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.match import Match


class StoredViewer(Viewer):
    match: StoredMatch

    @property
    def earlier_rules(self) -> Mapping[str, Rules]:
        return self.match.earlier_rules

    def replace_match(self, match: Match) -> None:
        self.match.become(match)


class RoomViewer(StoredViewer):
    match: Room

    @property
    def in_charge(self) -> bool:
        return self.match.is_host

    @property
    def may_upload(self) -> bool:
        return False

    def plays(self, seat: int) -> bool:
        return self.match.my_seat == seat
