"""Trains the shipped networks again: `python -m benchmarks.train_experts [TABLE…]`.

A table is named as its file is, such as `royal-race-0123`, and takes 3 to 12 minutes. Its network
is trained from nothing, and takes the shipped one's place only if it clearly beats it.
Ur's is not trained, but made by `benchmarks.fit_expert`.
"""

import sys
from pathlib import Path

import numpy as np

import dragonwidgets as dw
from benchmarks.bots import count_wins
from dragonwidgets.chances import evaluator_file
from dragonwidgets.chances.evaluator import evaluator_of
from dragonwidgets.chances.evaluator_file import Knowledge
from dragonwidgets.chances.experts import SHIPPED
from dragonwidgets.chances.learnt.self_play import learn
from dragonwidgets.report.display import span, wilson
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.slow import finish

SEED = 1
TABLES = [
    *("royal-race-0123", "royal-race-012", "royal-race-01", "royal-race-02"),
    *("ludo-0123", "ludo-012", "ludo-02"),
    *("maedn-0123", "maedn-012", "maedn-02"),
]
GAMES = 30_000  # of self-play
DUELS = 12_000  # games of the new network against a table of the old one


def file_of(rules: dw.Rules) -> Path:
    return SHIPPED / f"{rules.game}-{''.join(map(str, rules.sides))}.evaluator"


def rounded(known: Knowledge) -> Knowledge:
    """Rounds its weights to 16 bits, which halves its file."""
    return known._replace(numbers=known.numbers.astype(np.float16).astype(np.float32))


def trained(rules: dw.Rules) -> Knowledge:
    with progress_bar(file_of(rules).stem) as show:
        learning = learn(rules, SEED, lambda play: play.games / GAMES)
        play = finish(learning, lambda share: show(100 * share))
    return rounded(Knowledge.learnt(play.network, play.games))


def clearly_beats(new: Knowledge, old: Knowledge) -> bool:
    wins = count_wins(new.rules, *(evaluator_of(each, quick=True) for each in (new, old)), DUELS)
    ends = wilson(wins, DUELS)
    print(f"{file_of(new.rules).stem}: the new one wins {wins / DUELS:.1%} ({span(ends)})")
    return ends[0] > 1 / new.rules.players


if __name__ == "__main__":
    for table in sys.argv[1:] or TABLES:
        game, _, sides = table.rpartition("-")
        rules = dw.Match(game, sides=map(int, sides)).rules
        file = file_of(rules)
        old = evaluator_file.loads(file.read_bytes()) if file.exists() else None
        new = trained(rules)
        if old is None or clearly_beats(new, old):
            evaluator_of(new).save(file)
            print(f"{file.name} is new", flush=True)
