"""Fits the shipped Ur expert to the solved game: `python -m benchmarks.fit_expert`.

It solves the game first, unless that has been done. `benchmarks.coach` measures the result.
"""

import numpy as np

import dragonwidgets as dw
from benchmarks.train_experts import SEED, file_of, rounded
from dragonwidgets.batch.policies import first_best
from dragonwidgets.batch.runner import Fixtures, play
from dragonwidgets.chances import lookahead
from dragonwidgets.chances.evaluator import evaluator_of, quick_model
from dragonwidgets.chances.evaluator_file import FITTED, Knowledge
from dragonwidgets.chances.learnt.descent import Descent
from dragonwidgets.chances.learnt.network import Network, one_core
from dragonwidgets.chances.lookahead import Model, States
from dragonwidgets.engine.state import opening
from dragonwidgets.report.progress import progress_bar

ROUNDS, GAMES_A_ROUND = 32, 3_000
MINIBATCH, RATE = 1_024, 0.0006
# The share of random moves in a game, in turn. People's positions need true chances too.
SLIPS = np.array([0.02] * 11 + [0.1] * 6 + [0.5] * 2 + [1])


def positions(rules: dw.Rules, truth: Model, games: range, chance: np.random.Generator) -> States:
    """Plays games, and gives every position that a move in them could have led to."""
    seen = []

    def play_and_note(turn, luck):
        if not (moves := lookahead.distinct(turn)).any():
            return moves
        options = lookahead.weigh(truth, turn, moves)
        seen.append(options.states.take(np.flatnonzero(options.states.turn >= 0)))
        slips = chance.random(len(luck)) < SLIPS[turn.games.games % len(SLIPS)]
        return first_best(np.where(slips, chance.random(moves.shape), options.scores), moves)

    player = lookahead.player("solved", truth, play_and_note)
    play(Fixtures(opening(rules), SEED, games, purpose="fit"), [player] * rules.players)
    return States.joined(seen)


def fit(rules: dw.Rules, truth: Model) -> Network:
    chance = np.random.default_rng(SEED)
    network = Network.untrained(rules, chance)
    descent = Descent(network)
    with one_core(), progress_bar("Fitting", ROUNDS) as show:
        for done in range(ROUNDS):
            games = range(done * GAMES_A_ROUND, (done + 1) * GAMES_A_ROUND)
            states = positions(rules, truth, games, chance)
            targets, order = truth(states), chance.permutation(len(states.turn))
            batches = np.array_split(order, len(order) // MINIBATCH)
            for at, batch in enumerate(batches):
                rate = RATE * (1 - (done + at / len(batches)) / ROUNDS)
                descent.step(network.features(states.take(batch)), targets[batch], rate)
            show(done + 1)
    return network


if __name__ == "__main__":
    solved = dw.solve("ur")
    fitted = fit(solved.rules, quick_model(solved))
    known = rounded(Knowledge.learnt(fitted, 0, FITTED))
    evaluator_of(known).save(file_of(solved.rules))
