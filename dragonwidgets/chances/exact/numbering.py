"""Gives each position of a two-player game a number, and looks its exact value up by that.

A position is seen from the mover, and tokens are not told apart. So it is two hands, each the
sorted places of one side's tokens, with the mover's streak of sixes and the turns that the other
has yet to miss. Where the board looks different from the two seats, the mover's seat counts too.
"""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Flags, Small, small, streaks, views
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules


def _ways(rules: Rules, cells: int, tokens: int) -> int:
    """To share tokens out among the yard, the goal and so many other cells, without a win."""

    def short_of_the_goal(count: int) -> int:
        apart = sum(comb(cells, out) for out in range(count + 1))
        return comb(cells + count, count) if rules.stacking else apart

    return sum(
        short_of_the_goal(tokens - home) * (comb(rules.goal_cells, home) if rules.goal_cells else 1)
        for home in range(min(tokens, rules.tokens - 1) + 1)
    )


def _runs(rules: Rules) -> int:
    return len(streaks(rules)) * (rules.most_missed + 1)


def count_hands(rules: Rules) -> int:
    """Counts one side's placings of tokens, leaving out those that have won."""
    return _ways(rules, rules.goal, rules.tokens)


def count_positions(rules: Rules) -> int:
    """Counts the positions that nobody has won, without listing them."""
    pairs, tokens = count_hands(rules) ** 2, rules.tokens
    if not rules.stacking:
        shared = sum(map(bool, rules.tables.meetings[0]))
        rest = [_ways(rules, rules.goal - shared, tokens - n) for n in range(tokens + 1)]
        pairs = sum(
            comb(shared, mine) * comb(shared - mine, theirs) * rest[mine] * rest[theirs]
            for mine in range(min(tokens, shared) + 1)
            for theirs in range(tokens + 1)
        )
    return pairs * _runs(rules) * views(rules)


def shape(rules: Rules) -> tuple[int, int, int, int]:
    return views(rules), _runs(rules), count_hands(rules), count_hands(rules)


def narrowed(values: Floats, rules: Rules, lean: Rules) -> Floats:
    """The values for the same game without its idle marks, where fewer turns may be missed."""
    seats, runs, _, _ = shape(lean)
    return np.broadcast_to(values.reshape(shape(rules))[:seats, :runs], shape(lean)).ravel()


class Numbering:
    """`hands` is [token, hand]. Some numbers stand for two tokens on a cell that holds one."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.shape = rules, shape(rules)
        self.size, places = prod(self.shape), range(YARD, rules.last + 1)
        every = np.array(list(combinations_with_replacement(places, rules.tokens)), small(rules)).T
        holds_one = np.where(every >= rules.goal, rules.goal_cells > 0, not rules.stacking)
        doubled = (every[1:] == every[:-1]) & (holds_one & (every > YARD))[1:]
        self.hands: Small = every[:, ~doubled.any(axis=0) & (every[0] < rules.goal)]
        # The combinatorial number system. The yard comes last, as -1 does.
        self._ranks = np.array(
            [
                [comb(place + 1 + token, token + 1) for place in (*places[1:], YARD)]
                for token in range(rules.tokens)
            ],
            np.int32,
        )
        self._hand_of_rank = np.zeros(every.shape[1], np.int32)
        self._hand_of_rank[self._rank(self.hands)] = np.arange(self.hands.shape[1])

    def numbers(self, states: States) -> NDArray[np.int32]:
        seats, runs, hands, _ = self.shape
        first, second = (self._hand_of_rank.take(self._rank(row)) for row in states.positions)
        swapped = states.turn == 1
        streak = len(streaks(self.rules))
        start = (swapped * np.int32(seats - 1)) * runs + states.sixes.astype(np.int32) % streak
        if self.rules.most_missed:  # the mover has none
            start += states.misses.sum(axis=0, dtype=np.int32) * (states.turn >= 0) * streak
        pair = np.where(swapped, second * hands + first, first * hands + second)
        numbers: NDArray[np.int32] = start * np.int32(hands * hands) + pair
        return numbers

    def states(self, numbers: NDArray[np.integer]) -> States:
        seat, run, mine, theirs = np.unravel_index(numbers, self.shape)
        hands = np.where(seat == 0, [mine, theirs], [theirs, mine])
        positions = np.stack([self.hands.take(row, axis=1) for row in hands])
        sixes = np.array(streaks(self.rules), np.int8)
        missed, streak = np.divmod(run, len(sixes))
        misses = np.array([missed * seat, missed * (1 - seat)], np.int8)
        rows = 2 * bool(self.rules.most_missed)
        return States(positions, seat.astype(np.int8), sixes[streak], misses[:rows])

    def possible(self) -> Flags:
        """For each number, whether it is a position."""
        rules, hands = self.rules, self.shape[-1]
        clash = np.zeros((hands, hands), bool)
        if not rules.stacking:
            for progress, met in enumerate(rules.tables.meetings[0]):
                for _, theirs in met:
                    there = [(self.hands == at).any(axis=0) for at in (progress, theirs)]
                    clash[np.ix_(*there)] = True
        by_seat = np.stack([clash, clash.T][: self.shape[0]])
        return np.broadcast_to(~by_seat[:, None], self.shape).ravel()

    def _rank(self, tokens: Small) -> NDArray[np.int32]:
        rows = list(tokens)
        for done in range(1, len(rows)):  # np.sort is slow along so short an axis
            for at in range(done, 0, -1):
                pair = rows[at - 1], rows[at]
                rows[at - 1], rows[at] = np.minimum(*pair), np.maximum(*pair)
        rank: NDArray[np.int32] = np.add.reduce(
            [ranks.take(row) for ranks, row in zip(self._ranks, rows, strict=True)], dtype=np.int32
        )
        return rank


@lru_cache(maxsize=4)
def numbering_of(rules: Rules) -> Numbering:
    return Numbering(rules)


class SolvedGame:
    """A Model. `values` has the mover's chance for each number."""

    def __init__(self, rules: Rules, values: Floats) -> None:
        self.values, self._numbering = values, numbering_of(rules)

    def __call__(self, states: States) -> Floats:
        movers = self.values.take(self._numbering.numbers(states))
        return np.stack([movers, 1 - movers], axis=1)
