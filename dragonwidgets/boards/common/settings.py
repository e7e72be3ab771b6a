"""How one board shows its match. None of it changes the game."""

from dataclasses import dataclass
from numbers import Real
from typing import TypedDict

from dragonwidgets.engine.errors import OptionError, flag, quote
from dragonwidgets.play.options import MatchOptions


class ShowOptions(TypedDict, total=False):
    """How a board shows its match.

    speed    0.1 to 1,000; divides every delay and animation
    toolbar  adds undo, a move log, replay, download, upload, speed, mute and marks
    odds     shows each seat's live chance to win
    coach    offers a hint at each choice, and a review of the match at its end
    """

    speed: float
    toolbar: bool
    odds: bool
    coach: bool


class BoardOptions(MatchOptions, ShowOptions, total=False):
    """Every keyword that a board takes: those of `Match`, and those of `show`."""


SHOW_OPTIONS = tuple(ShowOptions.__annotations__)


@dataclass
class Settings:
    speed: float = 1
    toolbar: bool = False
    odds: bool = False
    coach: bool = False
    muted: bool = False
    marks: bool = False

    def __post_init__(self) -> None:
        speed: object = self.speed
        if isinstance(speed, bool) or not isinstance(speed, Real) or not 0.1 <= self.speed <= 1000:
            raise OptionError(f"speed must be a number from 0.1 to 1,000, not {quote(speed)}.")
        self.speed = float(speed)
        flag("toolbar", self.toolbar)
        flag("odds", self.odds)
        flag("coach", self.coach)

    def chosen(self) -> dict[str, object]:
        """The options that differ from the usual ones."""
        options = {name: getattr(self, name) for name in SHOW_OPTIONS}
        return {name: value for name, value in options.items() if value != getattr(Settings, name)}
