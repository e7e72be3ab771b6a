"""What an agent is shown, may do, and is paid, in every environment."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Small, small
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules, State, checked, legal_moves


def observe(state: State) -> NDArray[np.signedinteger[Any]]:
    """What `gym_env` and `vector_env` show the seat to act, so that a policy can sit at a board.

    That is each token's progress, from that seat's own on; the waiting roll, or 0; the sixes in a
    row, or below 0 the failed tries, where the rules count them; and the seat. A game with missed
    turns adds those that each seat has yet to miss, in the order of the tokens.

    Raises OptionError if the state is not a position of its game.
    """
    state = checked(state)
    return seen_from(state, state.turn, 2 * state.rules.three_sixes)


def seen_from(state: State, seat: int, most_sixes: int) -> Small:
    rows = state.positions[seat:] + state.positions[:seat]
    rest: tuple[int, ...] = state.die or 0, min(state.sixes, most_sixes), seat
    rest += state.misses[seat:] + state.misses[:seat]
    return np.array([*(progress for row in rows for progress in row), *rest], small(state.rules))


def bounds(rules: Rules) -> tuple[Small, Small]:
    """The lowest and the highest observation."""
    tokens = rules.players * rules.tokens
    misses = [rules.most_missed] * rules.players * bool(rules.most_missed)
    lowest = [YARD] * tokens + [min(0, rules.rolls[0]), 1 - rules.tries, 0] + [0] * len(misses)
    highest = [rules.last] * tokens + [rules.top, 2, rules.players - 1, *misses]
    return np.array(lowest, small(rules)), np.array(highest, small(rules))


def allowed(state: State) -> NDArray[np.int8]:
    """A 1 for each token that can move, or else for the last action, which passes."""
    mask = np.zeros(state.rules.tokens + 1, np.int8)
    mask[[move.token for move in legal_moves(state)] or -1] = 1
    return mask


def losers_reward(rules: Rules) -> float:
    """The winner gets 1, and the others share -1."""
    return -1 / (rules.players - 1)
