"""Gives each position of a two-player game a number, and looks its exact value up by that.

A position is seen from the mover, and tokens are not told apart. So it is two hands, each the
sorted places of one side's tokens, with the mover's streak of sixes and the turns that the other
has yet to miss. Where the board looks different from the two seats, the mover's seat counts too.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Flags, Small, small, streaks, views
from dragonwidgets.chances.chain import Floats
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules

Numbers = NDArray[np.integer[Any]]


class Parts(NamedTuple):
    """Many positions, as the four axes of `shape`."""

    view: Numbers
    run: Numbers
    mine: Numbers
    theirs: Numbers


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

    def hand(self, tokens: Small) -> NDArray[np.int32]:
        """Finds the hand for each column of [token, state], in which the tokens have any order."""
        return self._hand_of_rank.take(self._rank(tokens))

    def run(self, states: States) -> NDArray[np.int32]:
        """Numbers the mover's streak together with the turns that the other has yet to miss."""
        streak = len(streaks(self.rules))
        run = states.sixes.astype(np.int32)
        run += np.int32(streak) * (run < 0)
        if self.rules.most_missed:  # the mover has none
            run += states.misses.sum(axis=0, dtype=np.int32) * (states.turn >= 0) * streak
        return run

    def parts(self, states: States, hands: Sequence[Numbers] = ()) -> Parts:
        """Takes the states apart. `hands` has each seat's, if those are known already."""
        first, second = hands or map(self.hand, states.positions)
        swapped = states.turn == 1
        exchange = (second - first) * swapped
        view = swapped * np.int32(self.shape[0] - 1)
        return Parts(view, self.run(states), first + exchange, second - exchange)

    def numbers(self, parts: Parts) -> NDArray[np.int32]:
        _, runs, hands, _ = self.shape
        return ((parts.view * runs + parts.run) * hands + parts.mine) * hands + parts.theirs

    def states(self, seat: int, parts: Parts) -> States:
        """Sets up the positions, with `seat` to roll in each."""
        _, run, mine, theirs = parts
        hands = (theirs, mine) if seat else (mine, theirs)
        positions = np.stack([self.hands.take(row, axis=1) for row in hands])
        sixes = np.array(streaks(self.rules), np.int8)
        missed, streak = np.divmod(run, len(sixes))
        misses = np.array([missed * seat, missed * (1 - seat)], np.int8)
        rows = 2 * bool(self.rules.most_missed)
        return States(positions, np.full(len(run), seat, np.int8), sixes[streak], misses[:rows])

    @cached_property
    def claims(self) -> NDArray[np.uint8]:
        """[seat, byte, hand]: a bit for each cell that the hand keeps the other side out of."""
        meetings = () if self.rules.stacking else self.rules.tables.meetings[0]
        cells = [(mine, theirs) for mine, met in enumerate(meetings) for _, theirs in met]
        held = np.zeros((2, max(1, len(cells)), self.shape[-1]), bool)
        for cell, progresses in enumerate(cells):
            held[:, cell] = [(self.hands == at).any(axis=0) for at in progresses]
        return np.packbits(held, axis=1, bitorder="little")

    def fit(self, first: Numbers, second: Numbers) -> Flags:
        """Whether the first seat's hand and the second's can be on the board together."""
        clashes = self.claims[0].take(first, axis=1) & self.claims[1].take(second, axis=1)
        fits: Flags = ~clashes.any(axis=0)
        return fits

    def _rank(self, tokens: Small) -> NDArray[np.int32]:
        rows = list(tokens)
        for done in range(1, len(rows)):  # np.sort is slow along so short an axis
            for at in range(done, 0, -1):
                pair = rows[at - 1], rows[at]
                rows[at - 1], rows[at] = np.minimum(*pair), np.maximum(*pair)
        rank: NDArray[np.int32] = reduce(np.add, map(np.take, self._ranks, rows))
        return rank


@lru_cache(maxsize=4)
def numbering_of(rules: Rules) -> Numbering:
    return Numbering(rules)


class SolvedGame:
    """A Model. `values` has the mover's chance for each number."""

    def __init__(self, rules: Rules, values: Floats) -> None:
        self.values, self._numbering = values, numbering_of(rules)

    def __call__(self, states: States) -> Floats:
        movers = self.values.take(self._numbering.numbers(self._numbering.parts(states)))
        return np.stack([movers, 1 - movers], axis=1)
