"""Trains the networks that ship with the package: `python -m benchmarks.train_experts [PART…]`.

Each game's usual table is learnt from nothing, and its smaller tables go on from that. A part
is a game, or "rivals".
"""

import sys
from collections.abc import Sequence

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


# For Royal Race's usual table, the expert's play goes on to learn against these, in these shares.
RIVALS = ["furthest"] * 7 + ["hunter"] * 3
GAMES_AGAINST_RIVALS, GAMES_TO_POLISH = 45_000, 36_000
POLISH_FROM = 0.7  # as a share of a training, whose steps have shrunk by then


def save(
    name: str,
    rules: dw.Rules,
    games: int,
    start: str | None,
    rivals: Sequence[str] = (),
    begun: float = 0,
):
    weights = start and knowledge_of(dw.Evaluator.load(SHIPPED / start)).numbers
    with progress_bar(name) as show:
        trained = learn(
            rules,
            SEED,
            lambda play: begun + (1 - begun) * play.games / games,
            lambda s: show(100 * s),
            weights,
            rivals,
        )
    trained.save(SHIPPED / name)
    print(name, trained, flush=True)


def train(game: str) -> None:
    first = None
    for sides, games in TABLES[game].items():
        name = f"{game}-{''.join(map(str, sides))}.evaluator"
        save(name, dw.Match(game, sides=sides).rules, games, first)
        first = first or name


def train_against_rivals() -> None:
    rules, name = dw.games["royal-race"].rules, "royal-race-0123"
    save(f"{name}.player", rules, GAMES_AGAINST_RIVALS, f"{name}.evaluator", RIVALS)
    save(f"{name}.player", rules, GAMES_TO_POLISH, f"{name}.player", RIVALS, POLISH_FROM)


if __name__ == "__main__":
    for part in sys.argv[1:] or [*TABLES, "rivals"]:
        train_against_rivals() if part == "rivals" else train(part)
