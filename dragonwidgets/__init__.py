"""Dice race games as Jupyter widgets, and the engine that plays them.

Start with `Match`, which plays a game, or with a board: `DragonWheel`, `LudoDash` or `RoyalRace`.
`Game` describes a game of your own, and `Tabletop` is the board for any game.
`analyze`, `odds`, `simulate`, `compare` and `tournament` measure games and bots.
`solve`, `train`, `advise` and `review` are the coach, and `Puzzle` sets a position as a question.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dragonwidgets.bots.builtin import Bot
from dragonwidgets.engine.errors import (
    BotError,
    DragonError,
    IllegalActionError,
    OptionError,
    RecordError,
)
from dragonwidgets.engine.picture import Picture
from dragonwidgets.engine.route import Route
from dragonwidgets.engine.state import Move, Rules, State
from dragonwidgets.engine.step import Event, Step
from dragonwidgets.play.game import Game
from dragonwidgets.play.match import Match, load
from dragonwidgets.play.options import HouseRules, MatchOptions
from dragonwidgets.play.presets import games
from dragonwidgets.play.seats import Seat

if TYPE_CHECKING:
    from dragonwidgets.analysis.chain import Analysis, analyze
    from dragonwidgets.analysis.environment import aec_env
    from dragonwidgets.analysis.odds import Odds, odds
    from dragonwidgets.analysis.simulation import Simulation, simulate
    from dragonwidgets.boards.board import Board
    from dragonwidgets.boards.common.settings import BoardOptions, ShowOptions
    from dragonwidgets.boards.dragon_wheel.board import DragonWheel
    from dragonwidgets.boards.ludo_dash.board import LudoDash
    from dragonwidgets.boards.puzzle import Puzzle
    from dragonwidgets.boards.royal_race.board import RoyalRace
    from dragonwidgets.boards.show import show
    from dragonwidgets.boards.tabletop.board import Tabletop
    from dragonwidgets.classroom.checking import Verdict, check
    from dragonwidgets.classroom.comparison import Comparison, compare
    from dragonwidgets.classroom.results import Tournament
    from dragonwidgets.classroom.rolls_file import read_rolls
    from dragonwidgets.classroom.tournament import tournament
    from dragonwidgets.coach.advice import Advice, advise
    from dragonwidgets.coach.curve import Checkpoint
    from dragonwidgets.coach.evaluator import Evaluator
    from dragonwidgets.coach.review import Review, ReviewedRoll, review
    from dragonwidgets.coach.solving import solve
    from dragonwidgets.coach.training import train

__all__ = [
    "Advice",
    "Analysis",
    "Board",
    "BoardOptions",
    "Bot",
    "BotError",
    "Checkpoint",
    "Comparison",
    "DragonError",
    "DragonWheel",
    "Evaluator",
    "Event",
    "Game",
    "HouseRules",
    "IllegalActionError",
    "LudoDash",
    "Match",
    "MatchOptions",
    "Move",
    "Odds",
    "OptionError",
    "Picture",
    "Puzzle",
    "RecordError",
    "Review",
    "ReviewedRoll",
    "Route",
    "RoyalRace",
    "Rules",
    "Seat",
    "ShowOptions",
    "Simulation",
    "State",
    "Step",
    "Tabletop",
    "Tournament",
    "Verdict",
    "advise",
    "aec_env",
    "analyze",
    "check",
    "compare",
    "games",
    "load",
    "odds",
    "read_rolls",
    "review",
    "show",
    "simulate",
    "solve",
    "tournament",
    "train",
]

# Imported on first use, so that headless play loads neither widgets nor NumPy.
_LAZY = {
    "analysis.chain": ("Analysis", "analyze"),
    "analysis.environment": ("aec_env",),
    "analysis.odds": ("Odds", "odds"),
    "analysis.simulation": ("Simulation", "simulate"),
    "boards.board": ("Board",),
    "boards.common.settings": ("BoardOptions", "ShowOptions"),
    "boards.dragon_wheel.board": ("DragonWheel",),
    "boards.ludo_dash.board": ("LudoDash",),
    "boards.puzzle": ("Puzzle",),
    "boards.royal_race.board": ("RoyalRace",),
    "boards.show": ("show",),
    "boards.tabletop.board": ("Tabletop",),
    "classroom.checking": ("Verdict", "check"),
    "classroom.comparison": ("Comparison", "compare"),
    "classroom.results": ("Tournament",),
    "classroom.rolls_file": ("read_rolls",),
    "classroom.tournament": ("tournament",),
    "coach.advice": ("Advice", "advise"),
    "coach.curve": ("Checkpoint",),
    "coach.evaluator": ("Evaluator",),
    "coach.review": ("Review", "ReviewedRoll", "review"),
    "coach.solving": ("solve",),
    "coach.training": ("train",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"dragonwidgets.{module}"), name)
        raise AttributeError(f"module 'dragonwidgets' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
