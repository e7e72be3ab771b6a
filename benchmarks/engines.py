"""Rolls a second on one core with random play, beside two other Ludo engines.

Run `python -m benchmarks.engines` after `pip install ".[benchmark]"`. Our "maedn" is OpenSpiel's
own game, which this first checks move for move. In the other rows the rules differ, so those
compare the cost of a roll.
"""

import random
import resource
import subprocess
import sys
from collections.abc import Callable
from itertools import cycle
from statistics import median
from time import perf_counter

import dragonwidgets as dw

REPEATS = 3


def first_simulation(game: str) -> float:
    """As a user meets it: the first call of a fresh process."""
    command = [sys.executable, "-m", "benchmarks.engines", game]
    return float(subprocess.run(command, check=True, capture_output=True).stdout)


def tournament() -> float:
    """The time of a tournament of 200 built-in bots, over that of as many simulated games."""
    kinds, games = ["hunter", "random", "furthest"], 80_000
    start = perf_counter()
    dw.simulate("royal-race", games, seats=[*kinds, "hunter"])
    between = perf_counter()
    dw.tournament({str(entrant): kinds[entrant % 3] for entrant in range(200)}, games)
    return (perf_counter() - between) / (between - start)


def match() -> int:
    rolls = 0
    for _ in range(200):
        game = dw.Match("ludo")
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


def agreement(rolls: int = 100_000) -> int:
    """Plays random games on both engines at once, and returns the rolls on which they agreed."""
    import pyspiel

    chance, played = random.Random(1), 0
    for players in cycle((2, 3, 4)):
        theirs = pyspiel.load_game("maedn", {"players": players}).new_initial_state()
        ours = dw.Match("maedn", seats=["human"] * players).state
        while not ours.over:
            die = chance.randint(1, 6)
            theirs.apply_action(die - 1)
            ours = ours.rolled(die)
            # There action 0 passes, 1 enters, and 2 + p moves the token on progress p.
            moves = {move.start + 2: move for move in ours.legal_moves()} or {0: None}
            assert (theirs.current_player(), theirs.legal_actions()) == (ours.turn, sorted(moves))
            theirs.apply_action(action := chance.choice(sorted(moves)))
            ours, played = ours.after(moves[action]), played + 1
            assert theirs.is_terminal() == ours.over
        assert theirs.returns()[ours.turn] == max(theirs.returns())
        if played >= rolls:
            break
    return played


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

    print(f"maedn agrees with OpenSpiel on all of {agreement():,} rolls")
    games = ("maedn", "royal-race", "ludo")
    runs = [
        [*map(first_simulation, games), *map(rate, (open_spiel, match, ludopy))]
        for _ in range(REPEATS)
    ]
    same, royal, ludo, spiel, plain, rival = (median(column) for column in zip(*runs, strict=True))
    print(f"Rolls a second: OpenSpiel {spiel:,.0f}, LUDOpy {rival:,.0f}")
    print(f"simulate, maedn: {same:,.0f}, {same / spiel:.1f}x OpenSpiel (target: 15x)")
    print(f"simulate, Royal Race: {royal:,.0f}, {royal / spiel:.1f}x OpenSpiel (target: 20x)")
    print(f"simulate, Ludo: {ludo:,.0f}, {ludo / spiel:.1f}x OpenSpiel (target: 15x)")
    print(f"Match, Ludo: {plain:,.0f}, {plain / rival:.1f}x LUDOpy (target: 5x)")
    print(f"A tournament of 200: {median(tournament() for _ in range(3)):.1f}x a simulation (3)")


if __name__ == "__main__":
    if sys.argv[1:]:
        simulate = dw.simulate  # imports NumPy, before the clock starts
        print(rate(lambda: int(simulate(sys.argv[1], 100_000, seats=["random"] * 4).rolls.sum())))
    else:
        main()
