"""Trains the networks that ship with the package: `python -m benchmarks.train_experts [GAME…]`.

Each game's usual table is learnt from nothing, and its smaller tables go on from that.
"""

import sys

import dragonwidgets as dw
from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.coach.evaluator import knowledge_of
from dragonwidgets.coach.experts import SHIPPED
from dragonwidgets.coach.training import learn

SEED = 1
# By game, the sides in play and how many games they are trained on.
TABLES = {
    "royal-race": {(0, 1, 2, 3): 60_000, (0, 1, 2): 5_000, (0, 1): 12_000, (0, 2): 12_000},
    "ludo": {(0, 1, 2, 3): 16_000, (0, 1, 2): 5_000, (0, 2): 12_000},
    "ur": {(0, 1): 60_000},
}


def train(game: str) -> None:
    weights = None
    for sides, games in TABLES[game].items():
        name, rules = f"{game}-{''.join(map(str, sides))}", dw.Match(game, sides=sides).rules
        with progress_bar(name) as show:
            trained = learn(
                rules, SEED, lambda play, n=games: play.games / n, lambda s: show(100 * s), weights
            )
        trained.save(SHIPPED / f"{name}.evaluator")
        weights = knowledge_of(trained).numbers if weights is None else weights
        print(trained, flush=True)


if __name__ == "__main__":
    for game in sys.argv[1:] or TABLES:
        train(game)
