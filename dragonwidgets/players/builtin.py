"""The bots that have names. Moves come in token order, so ties go to the lowest token."""

from collections.abc import Callable, Sequence
from functools import partial

from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Move, State

# What a user writes: it returns one of the moves.
Bot = Callable[[State, tuple[Move, ...]], Move]
# What plays a seat. Its last argument is a "luck": a number in [0, 1) that comes with the dice, so
# that a seed repeats random choices too.
Chooser = Callable[[State, tuple[Move, ...], float], Move]


def furthest(moves: Sequence[Move]) -> Move:
    """Move the token that has come furthest."""
    return max(moves, key=lambda move: move.start)


def hunter(moves: Sequence[Move]) -> Move:
    """Capture, else enter, else move the furthest token."""
    captures = [move for move in moves if move.captures]
    entries = [move for move in moves if move.start == YARD]
    return furthest(captures or entries or moves)


def _random(state: State, moves: tuple[Move, ...], luck: float) -> Move:
    return moves[int(luck * len(moves))]


def _by_moves_alone(
    pick: Callable[[Sequence[Move]], Move], state: State, moves: tuple[Move, ...], luck: float
) -> Move:
    return pick(moves)


SIMPLE_BOTS: dict[str, Chooser] = {
    "random": _random,
    "furthest": partial(_by_moves_alone, furthest),
    "hunter": partial(_by_moves_alone, hunter),
}
# These play from the expert's evaluator, which needs NumPy: see chances/levels.py.
LEVELS = ("easy", "medium", "hard")
EXPERT_BOTS = (*LEVELS, "expert")
BOTS = (*SIMPLE_BOTS, *EXPERT_BOTS)
