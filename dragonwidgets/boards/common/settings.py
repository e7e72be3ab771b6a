"""How one board shows its match. None of it changes the game."""

from dataclasses import asdict, dataclass, fields
from typing import Any, TypedDict

from dragonwidgets.engine.errors import check_speed, flag
from dragonwidgets.rulebook.house_rules import MatchOptions


class ShowOptions(TypedDict, total=False):
    """How a board shows its match.

    speed     0.1 to 1,000; divides every delay and animation
    toolbar   adds undo, a move log, replay, download, upload, speed, mute and marks
    odds      shows each seat's live chance to win
    coach     offers a hint at each choice, and a review of the match at its end
    auto_move plays a roll at once if it leaves no real choice
    hud       False leaves the scene alone, which is played by taps, keys or code
    disabled  takes no move from people; code and bots still play
    language  what the board says everything in: a code in `dw.languages`, such as "de"
    layout    an ipywidgets Layout, or a dict such as {"width": "480px"}

    Each is a trait of the board, which can be set later.
    """

    speed: float
    toolbar: bool
    odds: bool
    coach: bool
    auto_move: bool
    hud: bool
    disabled: bool
    language: str
    layout: Any


class BoardOptions(MatchOptions, ShowOptions, total=False):
    """Every keyword that a board takes: those of `Match`, and those of `show`."""


SHOW_OPTIONS = tuple(ShowOptions.__annotations__)


@dataclass
class Settings:
    """The options that a link can set, and that the store keeps with a match."""

    speed: float = 1
    toolbar: bool = False
    odds: bool = False
    coach: bool = False
    auto_move: bool = False

    def __post_init__(self) -> None:
        self.speed = check_speed(self.speed)
        flag("toolbar", self.toolbar)
        flag("odds", self.odds)
        flag("coach", self.coach)
        flag("auto_move", self.auto_move)

    def chosen(self) -> dict[str, object]:
        """The options that differ from the usual ones."""
        return {name: v for name, v in asdict(self).items() if v != getattr(Settings, name)}


EXTRAS = ("coach", "odds", "toolbar")  # those that a page can switch in mid-game
SETTINGS = tuple(field.name for field in fields(Settings))
