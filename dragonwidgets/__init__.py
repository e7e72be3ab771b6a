"""Dice race games as Jupyter widgets, and the engine that plays them.

Start with `Match`, which plays a game, or with a board: `DragonWheel`, `LudoDash` or `RoyalRace`.
`Game` describes a game of your own, and `Tabletop` is the board for any game.
`analyze`, `odds`, `simulate`, `compare`, `tournament` and `mark` measure games and bots.
`solve`, `train`, `advise` and `review` are the coach, and `Puzzle` sets a position as a question.
`gym_env`, `vector_env` and `aec_env` are environments for reinforcement learning.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dragonwidgets.engine.drawing.picture import Picture
from dragonwidgets.engine.errors import (
    BotError,
    DragonError,
    IllegalActionError,
    OptionError,
    RecordError,
)
from dragonwidgets.engine.state import Move, Outcome, Rules, State
from dragonwidgets.engine.step import Event, Step
from dragonwidgets.match.match import Match, load
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import Seat
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import HouseRules, MatchOptions
from dragonwidgets.rulebook.presets import games
from dragonwidgets.version import __version__

if TYPE_CHECKING:
    from dragonwidgets.arena.balance import Balance, Figure, balance
    from dragonwidgets.arena.comparison import Comparison, compare
    from dragonwidgets.arena.marking.mark import mark
    from dragonwidgets.arena.marking.marks import Marks
    from dragonwidgets.arena.results import Tournament
    from dragonwidgets.arena.simulation import Simulation, simulate
    from dragonwidgets.arena.tournament import tournament
    from dragonwidgets.boards.board import Board
    from dragonwidgets.boards.common.settings import BoardOptions, ShowOptions
    from dragonwidgets.chances.chain import Analysis, analyze
    from dragonwidgets.chances.evaluator import Evaluator
    from dragonwidgets.chances.learnt.curve import Checkpoint
    from dragonwidgets.chances.odds import Odds, odds
    from dragonwidgets.coach.advice import Advice, advise
    from dragonwidgets.coach.expert import expert
    from dragonwidgets.coach.review import Review, ReviewedRoll, review
    from dragonwidgets.coach.solving import solve
    from dragonwidgets.coach.training import train
    from dragonwidgets.hosts.notebook.boards import DragonWheel, LudoDash, RoyalRace, Tabletop, show
    from dragonwidgets.hosts.notebook.puzzle import Puzzle
    from dragonwidgets.learning.environments import aec_env, gym_env, vector_env
    from dragonwidgets.learning.observations import observe
    from dragonwidgets.lessons.checking import Verdict, check
    from dragonwidgets.lessons.rolls_file import read_rolls

    languages: dict[str, str]  # by code, the own name of each language that a board can speak

__all__ = [
    "Advice",
    "Analysis",
    "Balance",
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
    "Figure",
    "Game",
    "HouseRules",
    "IllegalActionError",
    "LudoDash",
    "Marks",
    "Match",
    "MatchOptions",
    "Move",
    "Odds",
    "OptionError",
    "Outcome",
    "Picture",
    "Puzzle",
    "RecordError",
    "Review",
    "ReviewedRoll",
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
    "__version__",
    "advise",
    "aec_env",
    "analyze",
    "balance",
    "check",
    "compare",
    "expert",
    "games",
    "gym_env",
    "languages",
    "load",
    "mark",
    "observe",
    "odds",
    "read_rolls",
    "review",
    "show",
    "simulate",
    "solve",
    "tournament",
    "train",
    "vector_env",
]

# Imported on first use, so that headless play loads neither widgets nor NumPy.
_LAZY = {
    "chances.chain": ("Analysis", "analyze"),
    "learning.environments": ("aec_env", "gym_env", "vector_env"),
    "learning.observations": ("observe",),
    "coach.expert": ("expert",),
    "chances.odds": ("Odds", "odds"),
    "arena.simulation": ("Simulation", "simulate"),
    "boards.board": ("Board",),
    "boards.common.settings": ("BoardOptions", "ShowOptions"),
    "hosts.notebook.puzzle": ("Puzzle",),
    "hosts.notebook.boards": ("DragonWheel", "LudoDash", "RoyalRace", "Tabletop", "show"),
    "lessons.checking": ("Verdict", "check"),
    "arena.balance": ("Balance", "Figure", "balance"),
    "arena.comparison": ("Comparison", "compare"),
    "arena.marking.mark": ("mark",),
    "arena.marking.marks": ("Marks",),
    "arena.results": ("Tournament",),
    "lessons.rolls_file": ("read_rolls",),
    "arena.tournament": ("tournament",),
    "coach.advice": ("Advice", "advise"),
    "chances.learnt.curve": ("Checkpoint",),
    "chances.evaluator": ("Evaluator",),
    "coach.review": ("Review", "ReviewedRoll", "review"),
    "coach.solving": ("solve",),
    "coach.training": ("train",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "languages":
            return dict(import_module("dragonwidgets.words.languages").names())
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"dragonwidgets.{module}"), name)
        raise AttributeError(f"module 'dragonwidgets' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
