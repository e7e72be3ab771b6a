"""Bots that follow one rule. Moves come in token order, so ties go to the lowest token."""

from collections.abc import Sequence

from dragonwidgets.engine.rules import HOME
from dragonwidgets.engine.state import Move, State


def furthest(state: State, moves: Sequence[Move]) -> Move:
    """Move the token that has come furthest."""
    return max(moves, key=lambda move: move.start)


def hunter(state: State, moves: Sequence[Move]) -> Move:
    """Capture, else enter, else move the furthest token."""
    captures = [move for move in moves if move.captures]
    entries = [move for move in moves if move.start == HOME]
    return furthest(state, captures or entries or moves)
