"""The score: a win rate with the luck taken out.

A roll's luck is the bot's chance after it, less the mean of that over all the rolls that might have
come. However wrong the coach's chances are, that averages zero. So any multiple of a game's luck
can be taken from its result without bias, and the right multiple takes most of the noise away.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.chances import lookahead
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import Model, States
from dragonwidgets.engine.state import Move, State
from dragonwidgets.report.display import wilson

Roll = tuple[State, Move | None]  # a position with its roll waiting, and the move that was played

_OUTCOMES_AT_ONCE = 20_000  # positions times faces
_FEWEST_TO_FIT = 20  # games


class Score(NamedTuple):
    score: float
    interval: tuple[float, float]
    win_rate: float


def weigh_rolls(
    model: Model, rolls: Sequence[Roll], seats: NDArray[np.intp]
) -> tuple[Floats, Floats]:
    """Each roll's luck for that roll's one of `seats`, and what its move gave away."""
    rules, before = rolls[0][0].rules, States.of([state for state, _ in rolls])
    faces = np.searchsorted(rules.rolls, [state.die or 0 for state, _ in rolls])
    # Of tokens that stand together, only the lowest is weighed.
    tokens = np.array([s.positions[s.turn].index(move.start) if move else 0 for s, move in rolls])
    weights, (luck, loss) = np.array(list(rules.chances.values())), np.zeros((2, len(rolls)))
    for mover in np.unique(before.turn).tolist():
        theirs = np.flatnonzero(before.turn == mover)
        for part in np.array_split(theirs, -(-len(theirs) * len(weights) // _OUTCOMES_AT_ONCE)):
            turn, columns = (
                lookahead.every_roll(rules, before.take(part), mover),
                np.arange(len(part)),
            )
            options = lookahead.weigh(model, turn, lookahead.moves_or_pass(turn))
            after = options.chances[options.best.reshape(len(weights), -1), seats[part]]
            luck[part] = after[faces[part], columns] - weights @ after
            scores = options.scores[:, faces[part] * len(part) + columns]
            loss[part] = scores.max(axis=0) - scores[tokens[part], columns]
    return luck, loss


def _slope(won: Floats, luck: Floats) -> float:
    """The multiple of the luck that leaves least noise."""
    if won.size < _FEWEST_TO_FIT or not (spread := luck.var()):
        return 0
    return float(((won - won.mean(axis=0)) * luck).mean() / spread)


def score_of(won: Floats, luck: Floats) -> Score:
    """Both are [round, rival, seat].

    Each half of the rounds takes the slope of the other, since its own would bring a bias.
    """
    fair = won.copy()
    for rival in range(won.shape[1]):
        for half in (0, 1):
            other = np.s_[1 - half :: 2, rival]
            fair[half::2, rival] -= _slope(won[other], luck[other]) * luck[half::2, rival]
    score, games = float(fair.mean().clip(0, 1)), float(won.size)
    noise = float(fair.var(axis=0, ddof=1).mean()) if len(won) >= _FEWEST_TO_FIT else 0
    if noise and 0 < score < 1:  # as many plain games as would be that precise
        games *= score * (1 - score) / noise
    return Score(score, wilson(score * games, games), float(won.mean()))
