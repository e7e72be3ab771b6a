"""Dice race games as Jupyter widgets, and the engine that plays them."""

from importlib import import_module
from typing import TYPE_CHECKING

from dragonwidgets.engine.errors import (
    BotError,
    DragonError,
    IllegalActionError,
    OptionError,
    RecordError,
)
from dragonwidgets.engine.rules import Rules
from dragonwidgets.engine.state import Move, State
from dragonwidgets.play.match import Match, load

if TYPE_CHECKING:
    from dragonwidgets.analysis.chain import analyze
    from dragonwidgets.analysis.environment import aec_env
    from dragonwidgets.analysis.odds import odds
    from dragonwidgets.analysis.simulation import simulate
    from dragonwidgets.analysis.tournament import tournament
    from dragonwidgets.boards.catalogue import show
    from dragonwidgets.boards.dragon_wheel.board import DragonWheel
    from dragonwidgets.boards.ludo_dash.board import LudoDash
    from dragonwidgets.boards.royal_race.board import RoyalRace

__all__ = [
    "BotError",
    "DragonError",
    "DragonWheel",
    "IllegalActionError",
    "LudoDash",
    "Match",
    "Move",
    "OptionError",
    "RecordError",
    "RoyalRace",
    "Rules",
    "State",
    "aec_env",
    "analyze",
    "load",
    "odds",
    "show",
    "simulate",
    "tournament",
]

# Imported on first use, so that headless play loads neither widgets nor NumPy.
_LAZY = {
    "DragonWheel": "boards.dragon_wheel.board",
    "LudoDash": "boards.ludo_dash.board",
    "RoyalRace": "boards.royal_race.board",
    "aec_env": "analysis.environment",
    "analyze": "analysis.chain",
    "odds": "analysis.odds",
    "simulate": "analysis.simulation",
    "tournament": "analysis.tournament",
    "show": "boards.catalogue",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module 'dragonwidgets' has no attribute {name!r}")
        return getattr(import_module(f"dragonwidgets.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
