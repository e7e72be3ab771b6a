"""The solver and the trainer on Ur: `python -m benchmarks.coach` (three minutes; Linux)."""

import os
import resource
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

import dragonwidgets as dw
from dragonwidgets.chances.evaluator import exam_by

IN_C_PLUS_PLUS = {3: 0.7, 4: 16}  # seconds, of another solver on another machine
CHOICES = 5_000


def solver() -> None:
    for tokens, theirs in IN_C_PLUS_PLUS.items():
        start = perf_counter()
        best = dw.solve("ur", tokens=tokens)
        seconds, peak = perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        first = best.chances(dw.Match("ur", tokens=tokens).state)[0]
        print(
            f"{tokens} tokens: {first:.10f} in {seconds:.1f} s ({seconds / theirs:.1f}x C++), "
            f"{peak / 1000:.0f} MB"
        )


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
        solver()
        trainer()
