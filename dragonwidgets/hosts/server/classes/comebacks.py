"""Finds the pupils who may have come back in another browser, for the teacher to decide on."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from dragonwidgets.hosts.server.classes.pupil import Pupil
from dragonwidgets.table.attendance import now


class Comeback(NamedTuple):
    earlier: Pupil
    newcomer: Pupil


def _are_namesakes(*pupils: Pupil) -> bool:
    return len({re.sub(r" \d+$", "", pupil.name).casefold() for pupil in pupils}) == 1


def _is_missed(pupil: Pupil) -> bool:
    seating = pupil.table.seating
    return seating.is_away(pupil.seat) or seating.stalled_seat == pupil.seat


class Comebacks:
    """A newcomer may be an earlier pupil of the same name, until that one taps again."""

    def __init__(self) -> None:
        self._since: dict[tuple[str, str], float] = {}  # by the earlier visitor and the newcomer

    def note_newcomer(self, newcomer: Pupil, pupils: Iterable[Pupil]) -> None:
        for pupil in pupils:
            if pupil != newcomer and _are_namesakes(pupil, newcomer):
                self._since[pupil.visitor, newcomer.visitor] = now()

    def rule_out(self, earlier: Pupil, newcomer: Pupil) -> None:
        self._since.pop((earlier.visitor, newcomer.visitor), None)

    def forget(self, visitor: str) -> None:
        self._since = {pair: when for pair, when in self._since.items() if visitor not in pair}

    def sweep(self, pupils: Iterable[Pupil]) -> None:
        """Rules out the pairs whose earlier pupil has tapped since the newcomer joined."""
        for earlier, newcomer in self._pairs(pupils):
            since = self._since[earlier.visitor, newcomer.visitor]
            pages = (page for page in earlier.table.watchers if page.visitor == earlier.visitor)
            if any(page.presence.acted > since for page in pages):
                self.rule_out(earlier, newcomer)

    def next_to_ask(self, pupils: Iterable[Pupil]) -> Comeback | None:
        """Finds the first pair whose newcomer is here while the earlier one is missed."""
        for earlier, newcomer in self._pairs(pupils):
            is_here = not newcomer.table.seating.is_away(newcomer.seat)
            if is_here and _is_missed(earlier) and _are_namesakes(earlier, newcomer):
                return Comeback(earlier, newcomer)
        return None

    def _pairs(self, pupils: Iterable[Pupil]) -> list[Comeback]:
        seated = {pupil.visitor: pupil for pupil in pupils}
        return [
            Comeback(seated[a], seated[b]) for a, b in self._since if a in seated and b in seated
        ]
