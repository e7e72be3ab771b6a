"""Many positions before a roll, and where a roll can take each. The fast engine does the moving."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.batch.loop import Columns, Policy
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.policies import first_best
from dragonwidgets.batch.positions import Flags, Positions, Small, Turn, small
from dragonwidgets.chances.chain import Floats
from dragonwidgets.engine.state import Move, Rules, State, advance
from dragonwidgets.players.asking import coach_calls

_MOST_BRANCHES = 64  # faces times tokens
_DEEPENED_AT_ONCE = 4_000
_CLOSE_CALL = 0.035  # in log-odds, which is under a point of win chance


class States(NamedTuple):
    """`positions` is [player, token, state]. A state that somebody has won has a turn below 0."""

    positions: Small
    turn: NDArray[np.int8]
    sixes: NDArray[np.int8]
    misses: NDArray[np.int8]  # as in Positions

    @classmethod
    def in_batch(cls, games: Positions) -> "States":
        return cls(games.positions, games.turn, games.sixes, games.misses)

    @classmethod
    def of(cls, states: Sequence[State]) -> "States":
        """A waiting roll is left out."""
        rules = states[0].rules
        positions = np.array([state.positions for state in states], small(rules))
        turn = [state.turn if state.winner is None else -1 - state.winner for state in states]
        sixes = [min(state.sixes, 2 * rules.three_sixes) for state in states]
        misses = [state.misses for state in states]
        rest = (np.array(part, np.int8).T for part in (turn, sixes, misses))
        return cls(positions.transpose(1, 2, 0), *rest)

    @classmethod
    def joined(cls, many: Sequence["States"]) -> "States":
        return cls(*(np.concatenate(parts, axis=-1) for parts in zip(*many, strict=True)))

    def take(self, columns: Columns) -> "States":
        return States(*(part.take(columns, axis=-1) for part in self))

    @property
    def seats(self) -> Columns:
        """[place, state]: the seats in the order of their turns, from the one to act."""
        players = len(self.positions)
        seats: Columns = (self.turn + np.arange(players)[:, None]) % players
        return seats

    def from_the_mover(self) -> Small:
        """The positions, with the seat to act first in each state."""
        return self.positions[self.seats, :, np.arange(len(self.turn))].transpose(0, 2, 1)

    def misses_from_the_mover(self) -> Small:
        seats = self.seats
        return np.take_along_axis(self.misses, seats, 0) if len(self.misses) else seats * 0


# [state, seat from the mover on]: the win chances in states that nobody has won.
Model = Callable[[States], Floats]


def values(model: Model, states: States) -> Floats:
    """[state, seat]: each seat's chance. A turn of `-1 - seat` stands for that seat's win."""
    coach_calls.count += 1
    players, _, count = states.positions.shape
    chances = np.zeros((count, players))
    won, running = np.flatnonzero(states.turn < 0), np.flatnonzero(states.turn >= 0)
    chances[won, -1 - states.turn[won]] = 1
    if len(running):
        states = states.take(running) if len(won) else states
        chances[running[:, None], states.seats.T] = model(states)
    return chances


def roll(rules: Rules, states: States, seat: int, face: NDArray[np.uint8]) -> Turn:
    """`seat` rolls in each of the states, which playing the turn will change."""
    return Turn(Positions(rules, states.positions, seat, states.sixes, states.misses), seat, face)


def distinct_moves(moves: Sequence[Move]) -> list[Move]:
    """Tokens on one cell make one move, and the lowest stands for them."""
    return sorted({move.start: move for move in reversed(moves)}.values())


def distinct(turn: Turn) -> Flags:
    """The legal moves, without those of a token that stands beside a lower one."""
    moves = turn.legal.copy()
    for token in range(1, len(moves)):
        moves[token] &= (turn.starts[:token] != turn.starts[token]).all(axis=0)
    return moves


def after(turn: Turn, tokens: Columns, games: Columns) -> States:
    """The state that moving each token in its game leads to. An illegal move stands for a pass."""
    before = States.in_batch(turn.games).take(games)
    return played(roll(turn.games.rules, before, turn.seat, turn.face.take(games)), tokens)


def played(turn: Turn, tokens: Columns | Small) -> States:
    """Plays the turn with one token in each game, and gives the states that follow."""
    won = turn.play(turn.legal & (tokens == np.arange(len(turn.legal), dtype=np.int8)[:, None]))
    states = States.in_batch(turn.games)
    return states._replace(turn=states.turn - won * np.int8(turn.seat))


class Options(NamedTuple):
    """Every way to play one roll in each of many games."""

    states: States
    chances: Floats  # [option, seat]
    number: Columns  # [token, game]: which option that is, where it is one
    scores: Floats  # [token, game]: the mover's chance, or -1 where it is no option

    @property
    def best(self) -> Columns:
        """Each game's best option. Ties go to the lowest token."""
        tokens = self.scores.argmax(axis=0)
        best: Columns = self.number[tokens, np.arange(len(tokens))]
        return best


def weigh(model: Model, turn: Turn, moves: Flags) -> Options:
    tokens, games = np.nonzero(moves)
    states = after(turn, tokens, games)
    chances = values(model, states)
    index, scores = np.zeros(moves.shape, np.intp), np.full(moves.shape, -1.0)
    index[tokens, games], scores[tokens, games] = np.arange(len(games)), chances[:, turn.seat]
    return Options(states, chances, index, scores)


def moves_or_pass(turn: Turn) -> Flags:
    moves = distinct(turn)
    moves[0] |= ~moves.any(axis=0)
    return moves


def every_roll(rules: Rules, states: States, seat: int) -> Turn:
    """A game for each face and state, face by face."""
    count, faces = len(states.turn), len(rules.rolls)
    face = np.repeat(np.arange(faces, dtype=np.uint8), count)
    games = Positions(rules, states.positions, seat, states.sixes, states.misses)
    return Turn(games.picked(lambda part: np.concatenate([part] * faces, axis=-1)), seat, face)


def mean_of_best(rules: Rules, options: Options) -> Floats:
    """[state, seat]: over the rolls of `every_roll`, each played as its mover likes best."""
    best = options.chances[options.best].reshape(len(rules.rolls), -1, rules.players)
    mean: Floats = np.tensordot(list(rules.chances.values()), best, 1)
    return mean


def one_roll_deeper(rules: Rules, model: Model) -> Model:
    """A model that asks this one about the positions after the next roll, if those are few."""
    if len(rules.rolls) * rules.tokens > _MOST_BRANCHES:
        return model

    def deeper(states: States) -> Floats:
        chances = np.empty((len(states.turn), rules.players))
        for seat in np.unique(states.turn).tolist():
            theirs = np.flatnonzero(states.turn == seat)
            for part in np.array_split(theirs, -(-len(theirs) // _DEEPENED_AT_ONCE)):
                turn = every_roll(rules, states.take(part), seat)
                mean = mean_of_best(rules, weigh(model, turn, moves_or_pass(turn)))
                chances[part] = np.roll(mean, -seat, axis=1)
        return chances

    return deeper


def scores_of_choices(model: Model, turn: Turn, moves: Flags) -> Floats:
    """Scores the real choices. A lone move scores 0, and any other token -1."""
    choices = moves & (moves.sum(axis=0, dtype=np.int8) > 1)
    scores = moves.astype(np.float64) - 1
    return (
        np.where(choices, weigh(model, turn, choices).scores, scores) if choices.any() else scores
    )


def close_calls(scores: Floats) -> Flags:
    """Which moves, along the first axis, are about as good as the best."""
    best = scores.max(axis=0)
    close: Flags = best - scores <= _CLOSE_CALL * best * (1 - best)
    return close


def choose(model: Model, turn: Turn, glance: Model | None = None) -> Flags:
    """The best move in each game. With a quicker `glance`, `model` decides only close calls."""
    moves = distinct(turn)
    if glance is not None:
        moves &= close_calls(scores_of_choices(glance, turn, moves))
    return first_best(scores_of_choices(model, turn, moves), moves)


def choose_one(
    model: Model, state: State, moves: Sequence[Move], glance: Model | None = None
) -> Move:
    """What `choose` would play in a batch. It races on after somebody has won."""
    racing, options = state._replace(winner=None), distinct_moves(moves)
    for judge in (glance, model):
        if judge is not None and len(options) > 1:
            after = States.of([advance(racing, move) for move in options])
            scores = values(judge, after)[:, state.turn]
            kept = close_calls(scores) if judge is glance else scores == scores.max()
            options = list(compress(options, kept))
    return options[0]


def player(name: str, model: Model, policy: Policy | None = None) -> Player:
    """One that plays the model's best move. A `policy` of its own must choose the same."""
    return Player(
        name,
        lambda state, moves, luck: choose_one(model, state, moves),
        policy or (lambda turn, luck: choose(model, turn)),
    )
