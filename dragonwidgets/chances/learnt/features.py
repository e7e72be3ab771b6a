"""What a network is shown of a position. Saved networks depend on it: a change needs a new version.

Each seat gets one row: its tokens at each progress, how far it has to go, its place in the order
of turns, what it stands to lose and to take by captures, and steps that count its tokens.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.positions import Positions, small
from dragonwidgets.chances.lookahead import States
from dragonwidgets.engine.moves import YARD
from dragonwidgets.engine.state import Rules

Rows = NDArray[np.float32]

_MOST_BINS = 64  # on a longer path, neighbouring cells share an input
_MOST_PAIRS = 4_500_000  # of places; with more, a network is shown no dangers
_ORDER = 8  # inputs for the place in the order of turns
_DANGERS = 4  # kinds of them, as 16 bits each of one number
_UNIT = 100  # of a danger; 8 tokens against 8 for each of 7 rivals must fit in the 16 bits
# [tokens]: whether they are at least 2, at least 3, and so on. A count alone is one straight line.
_AT_LEAST = (np.arange(9)[:, None] >= np.arange(2, 9)).astype(np.float32)
STEPS = 2 * len(_AT_LEAST[0])  # for the tokens in the yard, and for those not yet in the goal
_EXTRAS = _ORDER + 6 + 3 * _DANGERS + STEPS
_TURNS_AHEAD = 16


def count_bins(rules: Rules) -> int:
    """How many inputs count tokens. They come first."""
    return min(rules.last + 2, _MOST_BINS)


def width(rules: Rules) -> int:
    return count_bins(rules) + _EXTRAS


def _lone_rolls(rules: Rules, seat: int) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """[face, place]: where a token that is alone ends, and whether it rolls again."""
    places = np.arange(YARD, rules.last + 1, dtype=small(rules))
    ends, again = [], []
    for die in rules.rolls:
        positions = np.full((rules.players, 1, len(places)), YARD, small(rules))
        positions[seat, 0] = places
        games = Positions(rules, positions, seat, 0)
        games.play_alone(seat, die)
        ends.append(games.positions[seat, 0] + 1)
        again.append(games.turn == seat)
    return np.array(ends, np.intp), np.array(again)


def _rolls_left(rules: Rules, ends: NDArray[np.intp]) -> Rows:
    """From each place, the rolls that a lone token needs, as a share of those from the start."""
    size = ends.shape[1]
    onward = np.zeros((size, size))
    for chance, reached in zip(rules.chances.values(), ends, strict=True):
        onward[np.arange(size), reached] += chance
    # A slight discount keeps the figure finite on a cell from which there is no way on.
    running = rules.goal + 1
    left = np.linalg.solve(np.eye(running) - 0.99999 * onward[:running, :running], np.ones(running))
    shares = np.pad(left / left[int(rules.start_on_board)], (0, size - running))
    return shares.clip(0, 2).astype(np.float32)


def _lone_turn(rules: Rules, seat: int) -> tuple[Rows, Rows]:
    """[place, place]: where a lone token lands in one turn of up to three rolls, and ends it."""
    ends, again = _lone_rolls(rules, seat)
    places = np.arange(ends.shape[1])
    lands, goes_on, stops = np.zeros((3, len(places), len(places)), np.float32)
    for chance, reached, more in zip(rules.chances.values(), ends, again, strict=True):
        lands[places, reached] += chance * (reached != places)
        goes_on[places, reached] += chance * more
        stops[places, reached] += chance * ~more
    twice = goes_on @ goes_on
    rolling = np.eye(len(places), dtype=np.float32) + goes_on + twice
    return rolling @ lands, rolling @ stops + twice @ goes_on


def _dangers(rules: Rules, left: Rows) -> NDArray[np.uint64]:
    """[attacker, place, victim, place]: the chance of a capture, times the progress it would cost.

    The four kinds are: in the next turn; within three, and ever, if both tokens run on; and ever,
    if the victim stands still.
    """
    seats, size = range(rules.players), len(left)
    cost = (1.1 - left).clip(0, 1)
    turns = [_lone_turn(rules, seat) for seat in seats]
    table = np.zeros((len(seats), size, len(seats), size, _DANGERS), np.uint16)
    for attacker, victim in ((a, v) for a in seats for v in seats if a != v):
        hits = np.zeros((size, size), np.float32)
        for progress, met in enumerate(rules.tables.meetings[attacker][: rules.last]):
            for rival, at in met:
                if rival == victim and rules.cell(attacker, progress) not in rules.safe:
                    hits[progress + 1, at + 1] = cost[at + 1]
        (lands, runs), flees = turns[attacker], turns[victim][1]
        chased = [lands @ hits]
        waiting = list(chased)
        for _ in range(_TURNS_AHEAD):
            chased.append(runs @ chased[-1] @ flees.T)
            waiting.append(0.8 * runs @ waiting[-1])
        kinds = np.stack([3 * chased[0], 2 * sum(chased[1:3]), sum(chased[3:]), sum(waiting)], -1)
        table[attacker, :, victim] = (kinds.clip(0, 1) * _UNIT).round()
    return table.view(np.uint64).ravel()


class Features:
    def __init__(self, rules: Rules) -> None:
        self._rules, size = rules, rules.last + 2
        self._left = _rolls_left(rules, _lone_rolls(rules, 0)[0])
        self._bins = count_bins(rules)
        self._bin = np.ceil(np.arange(size) * (self._bins - 2) / (size - 2)).astype(np.intp)
        self._bin[-1] = self._bins - 1
        capturing = rules.captures and (rules.players * size) ** 2 <= _MOST_PAIRS
        self._dangers = _dangers(rules, self._left) if capturing else None
        self.size = self._left.nbytes + (0 if self._dangers is None else self._dangers.nbytes)

    def __call__(self, states: States) -> Rows:
        """[seat from the mover on, state, input]"""
        places = states.from_the_mover().astype(np.intp, order="C") + 1
        players, tokens, count = places.shape
        seats = states.seats
        rows = np.zeros((players, count, self._bins + _EXTRAS), np.float32)
        flat, starts = rows.ravel(), np.arange(0, rows.size, rows.shape[2]).reshape(players, count)
        for token in range(tokens):
            flat[starts + self._bin.take(places[:, token])] += 1
        extras = rows[..., self._bins :]
        for order in range(players):
            extras[order, :, order] = 1
        left = self._left.take(places)
        extras[..., _ORDER] = left.sum(axis=1) * (4 / tokens) - 2
        extras[..., _ORDER + 1] = left.max(axis=1)
        extras[..., _ORDER + 2] = (left * left).sum(axis=1) * (2 / tokens) - 1
        extras[..., _ORDER + 3] = seats / players
        extras[0, :, _ORDER + 4] = states.sixes / 2
        if len(states.misses):  # the mover has none, and nobody else has sixes
            extras[1:, :, _ORDER + 4] = states.misses_from_the_mover()[1:] / -2
        extras[..., _ORDER + 5] = 1
        if self._dangers is not None:
            extras[..., _ORDER + 6 : -STEPS] = self._at_stake(places, seats) * np.float32(1 / _UNIT)
        counts = np.stack([rows[..., 0], (places <= self._rules.goal).sum(axis=1)], axis=-1)
        extras[..., -STEPS:] = _AT_LEAST.take(counts.astype(np.intp), 0).reshape(players, count, -1)
        return rows

    def _at_stake(self, places: NDArray[np.intp], seats: NDArray[np.intp]) -> NDArray[np.uint16]:
        """Each seat's dangers before its own turn, those after it, and those that it poses."""
        assert self._dangers is not None
        (players, tokens, count), size = places.shape, len(self._left)
        victims = places + (seats * size)[:, None]
        attackers = victims * (players * size)
        for token in range(1, tokens):  # two on one cell threaten no more than one; the goal, none
            doubled = (places[:, :token] == places[:, token, None]).any(axis=1)
            attackers[:, token][doubled] = (size - 1) * players * size
        sums = np.zeros((players, count, 3), np.uint64)
        for attacker in range(players):
            for victim in range(players):
                if victim != attacker:
                    pairs = (attackers[attacker, :, None] + victims[victim]).reshape(-1, count)
                    danger = self._dangers.take(pairs).sum(axis=0)
                    sums[victim, :, int(attacker > victim)] += danger
                    sums[attacker, :, 2] += danger
        return sums.view(np.uint16)


@lru_cache(maxsize=4)
def features_of(rules: Rules) -> Features:
    return Features(rules)
