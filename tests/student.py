"""A student's seeded work. Every installation must print the same."""

import hashlib
import random

import numpy as np

import dragonwidgets as dw


def my_bot(state, moves):
    return random.choice(moves) if np.random.random() < 0.2 else moves[-1]


match = dw.Match("royal-race", seats=["hunter", "expert", "random", "furthest"], seed=1)
match.play()
print(match.state, hashlib.sha256(match._repr_svg_().encode()).hexdigest())
for game in dw.games:
    result = dw.simulate(game, 200, seed=1)
    print(game, result.rolls.sum(), list(map(float, result.win_rate)))
print(f"{dw.analyze('snakes-and-ladders', jumps=True, six_again=np.True_).mean_rolls:.6f}")

# A long training would meet a near tie, which each processor may round its own way.
learner, best = dw.train("ur", tokens=2, games=30, seed=1), dw.solve("ur", tokens=2)
bots = {"mine": my_bot, "learner": learner, "best": best}
print(dw.tournament(bots, 120, game="ur", tokens=2, seed=1).win_rate)
marks = dw.mark(bots, game="ur", tokens=2, games=100)
print({name: f"{score:.4f}" for name, score in marks.score.items()})
