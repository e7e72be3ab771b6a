"""Many positions before a roll, and where a roll can take each. The fast engine does the moving."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.chain import Floats
from dragonwidgets.analysis.policies import BatchedBot, first_best
from dragonwidgets.analysis.positions import Flags, Positions, Small, Turn, small
from dragonwidgets.engine.state import Move, Rules, State

Columns = NDArray[np.intp]

_MOST_BRANCHES = 64  # faces times tokens
_DEEPENED_AT_ONCE = 4_000
_CLOSE_CALL = 0.035  # in log-odds, which is under a point of win chance


class Spots(NamedTuple):
    """`positions` is [player, token, spot]. A spot that somebody has won has a turn below 0."""

    positions: Small
    turn: NDArray[np.int8]
    sixes: NDArray[np.int8]

    @classmethod
    def of(cls, states: Sequence[State]) -> "Spots":
        """A waiting roll is left out."""
        rules = states[0].rules
        positions = np.array([state.positions for state in states], small(rules))
        turn = [state.turn if state.winner is None else -1 - state.winner for state in states]
        sixes = [min(state.sixes, 2 * rules.three_sixes) for state in states]
        return cls(positions.transpose(1, 2, 0), np.array(turn, np.int8), np.array(sixes, np.int8))

    def take(self, columns: Columns) -> "Spots":
        positions, turn, sixes = self
        return Spots(positions.take(columns, axis=2), turn.take(columns), sixes.take(columns))

    def from_the_mover(self) -> Small:
        """The positions, with the seat to act first in each spot."""
        players, _, count = self.positions.shape
        seats = (self.turn + np.arange(players)[:, None]) % players
        return self.positions[seats, :, np.arange(count)].transpose(0, 2, 1)


# [spot, seat from the mover on]: the win chances in spots that nobody has won.
Model = Callable[[Spots], Floats]


def values(model: Model, spots: Spots) -> Floats:
    """[spot, seat]: each seat's chance. A turn of `-1 - seat` stands for that seat's win."""
    players, _, count = spots.positions.shape
    chances = np.zeros((count, players))
    won, running = np.flatnonzero(spots.turn < 0), np.flatnonzero(spots.turn >= 0)
    chances[won, -1 - spots.turn[won]] = 1
    if len(running):
        spots = spots.take(running) if len(won) else spots
        seats = (spots.turn[:, None] + np.arange(players)) % players
        chances[running[:, None], seats] = model(spots)
    return chances


def roll(rules: Rules, spots: Spots, seat: int, face: NDArray[np.uint8]) -> Turn:
    """`seat` rolls in each of the spots, which playing the turn will change."""
    return Turn(Positions(rules, spots.positions, seat, spots.sixes), seat, face)


def distinct(turn: Turn) -> Flags:
    """The legal moves, without those of a token that stands beside a lower one."""
    moves = turn.legal.copy()
    for token in range(1, len(moves)):
        moves[token] &= (turn.starts[:token] != turn.starts[token]).all(axis=0)
    return moves


def after(turn: Turn, tokens: Columns, games: Columns) -> Spots:
    """The spot that moving each token in its game leads to. An illegal move stands for a pass."""
    before = Spots(turn.games.positions, turn.games.turn, turn.games.sixes).take(games)
    again = roll(turn.games.rules, before, turn.seat, turn.face.take(games))
    won = again.play(again.legal & (tokens == np.arange(len(turn.legal))[:, None]))
    played = again.games
    return Spots(
        played.positions, np.where(won, np.int8(-1 - turn.seat), played.turn), played.sixes
    )


class Options(NamedTuple):
    """Every way to play one roll in each of many games."""

    spots: Spots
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
    spots = after(turn, tokens, games)
    chances = values(model, spots)
    index, scores = np.zeros(moves.shape, np.intp), np.full(moves.shape, -1.0)
    index[tokens, games], scores[tokens, games] = np.arange(len(games)), chances[:, turn.seat]
    return Options(spots, chances, index, scores)


def moves_or_pass(turn: Turn) -> Flags:
    moves = distinct(turn)
    moves[0] |= ~moves.any(axis=0)
    return moves


def every_roll(rules: Rules, spots: Spots, seat: int) -> Turn:
    """A game for each face and spot, face by face."""
    count, faces = len(spots.turn), len(rules.rolls)
    face = np.repeat(np.arange(faces, dtype=np.uint8), count)
    return roll(rules, spots.take(np.tile(np.arange(count), faces)), seat, face)


def mean_of_best(rules: Rules, options: Options) -> Floats:
    """[spot, seat]: over the rolls of `every_roll`, each played as its mover likes best."""
    best = options.chances[options.best].reshape(len(rules.rolls), -1, rules.players)
    mean: Floats = np.tensordot(list(rules.chances.values()), best, 1)
    return mean


def one_roll_deeper(
    rules: Rules, model: Model, replies: Callable[[Turn], Flags] = lambda turn: turn.legal
) -> Model:
    """A model that asks this one about the positions after the next roll, if those are few.

    `replies` gives the moves that are expected of whoever makes that roll.
    """
    if len(rules.rolls) * rules.tokens > _MOST_BRANCHES:
        return model

    def deeper(spots: Spots) -> Floats:
        chances = np.empty((len(spots.turn), rules.players))
        for seat in np.unique(spots.turn).tolist():
            theirs = np.flatnonzero(spots.turn == seat)
            for part in np.array_split(theirs, -(-len(theirs) // _DEEPENED_AT_ONCE)):
                turn = every_roll(rules, spots.take(part), seat)
                turn.legal = replies(turn)
                mean = mean_of_best(rules, weigh(model, turn, moves_or_pass(turn)))
                chances[part] = np.roll(mean, -seat, axis=1)
        return chances

    return deeper


def _scores(model: Model, turn: Turn, moves: Flags) -> Floats:
    """Only real choices are weighed. A lone move scores 0, and any other token -1."""
    choices = moves & (moves.sum(axis=0, dtype=np.int8) > 1)
    scores = moves.astype(np.float64) - 1
    return (
        np.where(choices, weigh(model, turn, choices).scores, scores) if choices.any() else scores
    )


def choose(model: Model, turn: Turn, glance: Model | None = None) -> Flags:
    """The best move in each game. With a quicker `glance`, `model` decides only close calls."""
    moves = distinct(turn)
    if glance is not None:
        scores = _scores(glance, turn, moves)
        best = scores.max(axis=0)
        moves &= best - scores <= _CLOSE_CALL * best * (1 - best)
    return first_best(_scores(model, turn, moves), moves)


def choose_one(bot: BatchedBot, state: State, moves: Sequence[Move]) -> Move:
    """What the bot would play in a batch. It races on after somebody has won."""
    assert state.die is not None
    face = np.array([state.rules.rolls.index(state.die)], np.uint8)
    turn = roll(state.rules, Spots.of([state._replace(winner=None)]), state.turn, face)
    turn.legal &= np.isin(np.arange(len(turn.legal)), [move.token for move in moves])[:, None]
    token = bot.choose_all(turn, np.zeros(1, np.int8)).argmax()
    return next(move for move in moves if move.token == token)
