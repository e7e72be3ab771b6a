"""How one board shows its match. None of it changes the game."""

from dataclasses import dataclass
from numbers import Real

from dragonwidgets.engine.errors import OptionError, flag, quote

BOARD_OPTIONS = ("speed", "toolbar", "odds")


@dataclass
class Settings:
    speed: float = 1
    toolbar: bool = False
    odds: bool = False
    muted: bool = False
    marks: bool = False

    def __post_init__(self) -> None:
        speed: object = self.speed
        if isinstance(speed, bool) or not isinstance(speed, Real) or not 0.1 <= self.speed <= 1000:
            raise OptionError(f"speed must be a number from 0.1 to 1,000, not {quote(speed)}.")
        self.speed = float(speed)
        flag("toolbar", self.toolbar)
        flag("odds", self.odds)
