"""Rolls a second on one core with random play, beside two other Ludo engines.

Run `python -m benchmarks.engines` after `pip install ".[benchmark]"`. Their rules differ from
ours and from each other's, so this compares the cost of a roll, not of one and the same game.
"""

import random
import resource
import subprocess
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter

import dragonwidgets as dw

REPEATS = 5


def batch() -> int:
    return int(dw.simulate("royal-race", 100_000, seats=["random"] * 4).rolls.sum())


def tournament() -> float:
    """The time of a tournament of 14 built-in bots, over that of as many simulated games."""
    kinds, games = ["hunter", "random", "furthest"], 100_000
    start = perf_counter()
    dw.simulate("royal-race", games, seats=[*kinds, "hunter"])
    between = perf_counter()
    dw.tournament({str(entrant): kinds[entrant % 3] for entrant in range(14)}, games)
    return (perf_counter() - between) / (between - start)


def match() -> int:
    rolls = 0
    for _ in range(400):
        game = dw.Match("royal-race")
        while not game.state.over:
            game.roll()
            moves = game.legal_moves()
            game.move(random.choice(moves) if moves else None)
            rolls += 1
    return rolls


def open_spiel() -> int:
    import pyspiel

    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    actions = 0
    for seed in range(3000):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        actions += state.move_number()
    return actions // 2  # each roll is a chance action and a player's


def ludopy() -> int:
    import ludopy

    rolls = 0
    for _ in range(40):
        game, won = ludopy.Game(), False
        while not won:
            (_, movable, *_), _ = game.get_observation()
            won = game.answer_observation(random.choice(movable) if len(movable) else -1)[-1]
            rolls += 1
    return rolls


def rate(engine: Callable[[], int]) -> float:
    start = perf_counter()
    return engine() / (perf_counter() - start)


def main() -> None:
    # First, and in a process of its own, so that only the simulation counts towards the peak.
    million = "import dragonwidgets as dw; dw.simulate('royal-race', 1_000_000)"
    subprocess.run([sys.executable, "-c", million], check=True, capture_output=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"Peak memory at a million games: {megabytes:.0f} MB (target: under 300)")

    engines = (batch, open_spiel, match, ludopy)
    runs = [[rate(engine) for engine in engines] for _ in range(REPEATS)]
    rates = [median(column) for column in zip(*runs, strict=True)]
    for engine, value in zip(engines, rates, strict=True):
        print(f"{engine.__name__:>10}: {value:>12,.0f} rolls a second")
    print(f"batch / OpenSpiel: {rates[0] / rates[1]:.1f}x (target: 8x)")
    print(f"Match / LUDOpy: {rates[2] / rates[3]:.1f}x (target: 5x)")
    print(f"A tournament of 14 takes {median(tournament() for _ in range(3)):.1f}x as long")


if __name__ == "__main__":
    main()
