"""The trainer on Ur: `python -m benchmarks.coach` (two minutes)."""

import os
from tempfile import TemporaryDirectory

import numpy as np

import dragonwidgets as dw
from dragonwidgets.chances.evaluator import exam_by

CHOICES = 5_000


def trainer() -> None:
    best, learnt = dw.solve("ur", tokens=3), dw.train("ur", tokens=3, seconds=60, seed=1)
    print(learnt)
    for bot in ("random", "furthest", "hunter"):
        print(f"{bot} loses {100 * best.loss(bot, CHOICES):.2f} points a choice")
    print(f"the trained one {100 * best.loss(learnt, CHOICES):.3f} (target: 0.10)")
    states = [state._replace(die=None) for state in exam_by(best, CHOICES, 1).states]
    error = np.mean([abs(learnt.chances(state)[0] - best.chances(state)[0]) for state in states])
    print(f"Its chances are {100 * error:.2f} points off on average (target: 1)")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        trainer()
