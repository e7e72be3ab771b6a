"""The way to the expert. It needs NumPy and the coach, which plain play never loads."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from dragonwidgets.engine.state import Move, Rules, State


def expert_for(rules: Rules) -> Any:
    """The coach's Expert. For a new game, the first call prepares it."""
    # By name, since the coach is built on the packages that seat it.
    return import_module("dragonwidgets.coach.experts").expert_for(rules)


def expert(state: State, moves: Sequence[Move]) -> Move:
    move: Move = moves[0] if len(moves) == 1 else expert_for(state.rules)(state, moves)
    return move
