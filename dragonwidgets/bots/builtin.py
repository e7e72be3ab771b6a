"""The bots that have names. Moves come in token order, so ties go to the lowest token."""

from collections.abc import Callable, Sequence

from dragonwidgets.bots.expert import expert
from dragonwidgets.engine.route import YARD
from dragonwidgets.engine.state import Move, State

# What a user writes. A number in place of a move is the token to move, not an index into the moves.
Bot = Callable[[State, tuple[Move, ...]], Move | int]


def furthest(moves: Sequence[Move]) -> Move:
    """Move the token that has come furthest."""
    return max(moves, key=lambda move: move.start)


def hunter(moves: Sequence[Move]) -> Move:
    """Capture, else enter, else move the furthest token."""
    captures = [move for move in moves if move.captures]
    entries = [move for move in moves if move.start == YARD]
    return furthest(captures or entries or moves)


# `luck` is a number in [0, 1) that comes with the dice, so a seed repeats random choices too.
BOTS: dict[str, Callable[[State, Sequence[Move], float], Move]] = {
    "random": lambda state, moves, luck: moves[int(luck * len(moves))],
    "furthest": lambda state, moves, luck: furthest(moves),
    "hunter": lambda state, moves, luck: hunter(moves),
    "expert": lambda state, moves, luck: expert(state, moves),
}
