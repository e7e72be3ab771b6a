"""Trains the networks that ship with the package: `python -m benchmarks.train_experts [GAME…]`.

Each game's usual table is learnt from nothing, and its smaller tables go on from that.
"""

import sys

import numpy as np

import dragonwidgets as dw
from dragonwidgets.chances.evaluator import evaluator_of
from dragonwidgets.chances.evaluator_file import TRAINED, Knowledge
from dragonwidgets.chances.experts import SHIPPED
from dragonwidgets.chances.learnt.self_play import learn
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.slow import finish

SEED = 1
# By game, the sides in play and how many games they are trained on.
TABLES = {
    "royal-race": {(0, 1, 2, 3): 60_000, (0, 1, 2): 5_000, (0, 1): 12_000, (0, 2): 12_000},
    "ludo": {(0, 1, 2, 3): 16_000, (0, 1, 2): 5_000, (0, 2): 12_000},
    "maedn": {(0, 1, 2, 3): 16_000, (0, 1, 2): 5_000, (0, 2): 12_000},
    "ur": {(0, 1): 60_000},
}


def train_table(rules: dw.Rules, games: int, start: np.ndarray | None) -> np.ndarray:
    name = f"{rules.game}-{''.join(map(str, rules.sides))}.evaluator"
    with progress_bar(name) as show:
        learning = learn(rules, SEED, lambda play: play.games / games, start)
        play = finish(learning, lambda share: show(100 * share))
    evaluator_of(Knowledge(rules, TRAINED, play.network.weights, play.games)).save(SHIPPED / name)
    print(name, flush=True)
    return play.network.weights


if __name__ == "__main__":
    for game in sys.argv[1:] or TABLES:
        first = None
        for sides, games in TABLES[game].items():
            weights = train_table(dw.Match(game, sides=sides).rules, games, first)
            first = weights if first is None else first
