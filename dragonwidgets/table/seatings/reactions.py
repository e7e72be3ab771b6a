"""The emoji that friends show each other for a moment. They are never stored."""

from collections.abc import Callable
from typing import NamedTuple

from dragonwidgets.table.attendance import now
from dragonwidgets.words import _

EMOJI = {
    "👍": _("Well played"),
    "😂": _("Ha ha"),
    "😮": _("Wow"),
    "😭": _("Oh no"),
    "🍀": _("Good luck"),
}
SHOWN_SECONDS = 3


class _Reaction(NamedTuple):
    emoji: str
    ends: float


class Reactions:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []  # told at once, even during a move
        self._shown: dict[str, _Reaction] = {}

    def of(self, visitor: str | None) -> str | None:
        return self._shown[visitor].emoji if visitor in self._shown else None

    def send(self, visitor: str, emoji: str) -> None:
        """Shows an emoji, unless the visitor's last one still shows, which limits their rate."""
        if visitor not in self._shown:
            self._shown[visitor] = _Reaction(emoji, now() + SHOWN_SECONDS)
            self._tell()

    def sweep(self) -> None:
        """Takes away those that have had their moment."""
        left = {who: shown for who, shown in self._shown.items() if shown.ends > now()}
        if left != self._shown:
            self._shown = left
            self._tell()

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()
