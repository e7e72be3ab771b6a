"""A whole game of races that never touch, exactly: who wins, and how often each roll is played.

Each seat's race is followed turn by turn, as if it were alone. A turn counts with the chance that
nobody else has finished before it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dragonwidgets.chances.chain import Analysis, Floats, chain, row_of
from dragonwidgets.chances.exact import solo
from dragonwidgets.engine.state import Rules

_LONGEST_RACE = 3_000  # rolls, on average; with more, simulation is quicker
_UNFINISHED = 1e-14


class Course(NamedTuple):
    wins: Floats  # [seat]
    rolls: float  # of all seats together
    moves: Floats  # [face, start + 1]: how often that roll is played from there, by all seats


class _Turn(NamedTuple):
    """From where turns begin, each gives a share for every state."""

    rolls: solo.Sparse  # that are made from it
    ends: list[solo.Sparse]  # of the turns that end there, by how many are then missed


@lru_cache(maxsize=2)
def _turn(rules: Rules, seat: int) -> _Turn:
    again, onward, missed, ends = chain(rules, seat)
    rows, finish = np.arange(len(again)), row_of(rules, rules.last, 0)
    running = rows != finish
    # The slight discount is for squares that nobody reaches, where sixes could lead round for ever.
    rolls = np.linalg.inv(np.eye(len(rows)) - (1 - 1e-15) * again * running[:, None]) * running
    by_cost = np.zeros((rules.most_missed + 1, *onward.shape))
    for chance, costs, leads in zip(rules.chances.values(), missed, ends, strict=True):
        by_cost[costs, rows, leads] += chance * (costs > 0)
    by_cost[0] = onward - by_cost.sum(axis=0)
    return _Turn(solo.Sparse(rolls.T), [solo.Sparse(part.T * running[:, None]) for part in by_cost])


def can_follow(rules: Rules) -> bool:
    """Raises OptionError for a race that hardly ever ends."""
    return solo.solvable(rules) and Analysis(rules).mean_rolls <= _LONGEST_RACE


def course(rules: Rules) -> Course:
    turns = [_turn(rules, kind) for kind in solo.kinds(rules)]
    size = len(chain(rules).again)
    # [seat, turns from now, state]: where its next turns begin
    coming = np.zeros((rules.players, rules.most_missed + 1, size))
    coming[:, 0, int(rules.start_on_board)] = 1
    running, wins, visits = np.ones(rules.players), np.zeros(rules.players), np.zeros(size)
    while running.prod() > _UNFINISHED:
        for seat, turn in enumerate(turns):
            others, rolls = np.delete(running, seat).prod(), turn.rolls @ coming[seat, 0]
            coming[seat, 0] = 0
            coming[seat] = np.roll(coming[seat], -1, axis=0) + [end @ rolls for end in turn.ends]
            visits += others * rolls
            wins[seat] += others * (running[seat] - (left := coming[seat].sum()))
            running[seat] = left
    by_streak = np.multiply.outer(list(rules.chances.values()), visits.reshape(-1, rules.last + 2))
    if rules.three_sixes:
        by_streak[-1, 2] = 0
    return Course(wins.clip(0, 1), float(visits.sum()), by_streak.sum(axis=1))
