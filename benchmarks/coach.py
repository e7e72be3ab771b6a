"""Holds Ur's expert and the trainer to the solved game: `python -m benchmarks.coach`.

It takes two minutes, once `dw.solve("ur")` has been run.
"""

from time import process_time

import numpy as np

import dragonwidgets as dw
from benchmarks.bots import SEED
from dragonwidgets.chances.evaluator import evaluator_of, exam_by, outcomes
from dragonwidgets.chances.evaluator_file import Knowledge
from dragonwidgets.chances.learnt.self_play import learn
from dragonwidgets.slow import finish

CHOICES = 20_000
SECONDS = 60  # of the processor, so that other work on the machine takes none of them


def trained(rules: dw.Rules) -> dw.Evaluator:
    start = process_time()
    play = finish(learn(rules, 1, lambda play: (process_time() - start) / SECONDS))
    return evaluator_of(Knowledge.learnt(play.network, play.games))


def measure(pupil: dw.Evaluator, best: dw.Evaluator) -> None:
    exam = exam_by(best, CHOICES, SEED)
    moves = (next(iter(found)) for found in outcomes(pupil, exam.states))
    losses = np.array([lost[move.start] for lost, move in zip(exam.losses, moves, strict=True)])
    before_the_roll = [state._replace(die=None) for state in exam.states]
    said, true = np.array([[each.chances(s)[0] for s in before_the_roll] for each in (pupil, best)])
    print(
        f"{pupil}: the best move at {np.mean(losses == 0):.1%} of choices, "
        f"{100 * losses.mean():.4f} points lost at one; its chances are "
        f"{100 * abs(said - true).mean():.3f} off, and {100 * abs(said - true).max():.2f} at most",
        flush=True,
    )


if __name__ == "__main__":
    solved = dw.solve("ur")
    measure(dw.expert("ur"), solved)
    measure(trained(solved.rules), solved)
