"""How strong the expert is, and how true its chances: `python -m benchmarks.bots [GAME…]`."""

import sys
from itertools import pairwise
from statistics import median
from time import perf_counter

import numpy as np

import dragonwidgets as dw
from dragonwidgets.batch.runner import Fixtures, play
from dragonwidgets.chances.evaluator import exam_by, player_of
from dragonwidgets.report.display import span, wilson

SEED = 20_270_101  # which neither training nor tuning has seen
MEETINGS = {
    "royal-race": {"furthest": 40_000, "hunter": 4_000},
    "ludo": {"hunter": 4_000},
    "ur": {"hunter": 4_000},
    "maedn": {"hunter": 4_000},
}
CALIBRATION_GAMES = 2_000
GLANCES = 0.02  # the share of positions that are noted


def count_wins(rules: dw.Rules, bot: object, rival: object, games: int) -> int:
    """Plays a bot against a table of one rival, from each seat in turn."""
    players, wins = rules.players, 0
    for seat in range(players):
        seats = [bot if player == seat else rival for player in range(players)]
        result = dw.simulate(
            rules.game, games // players, seats=seats, sides=rules.sides, seed=SEED + seat
        )
        wins += int(sum(result.winners == seat))
    return wins


def strength(game: str, rival: str, games: int) -> None:
    start = perf_counter()
    wins = count_wins(dw.games[game].rules, "expert", rival, games)
    print(
        f"{game}: {wins / games:.1%} ({span(wilson(wins, games))}) of {games:,} against {rival}, "
        f"at {games / (perf_counter() - start):.0f} games a second",
        flush=True,
    )


def levels(game: str) -> None:
    for pair in pairwise(("hard", "medium", "easy", "random")):
        result = dw.tournament(dict(zip(pair, pair, strict=True)), 2_000, game=game, seed=SEED)
        rate, ends = result.win_rate[pair[0]], result.intervals[pair[0]]
        print(f"{game} for two: {pair[0]} beats {pair[1]} in {rate:.1%} ({span(ends)})", flush=True)


def calibration(game: str) -> None:
    rules, chance, noted = dw.games[game].rules, np.random.default_rng(SEED), []
    expert = dw.expert(game)
    player = player_of(dw.Seat("expert", "expert"))

    def note_and_play(turn, luck):
        for at in np.flatnonzero(turn.playing & (chance.random(len(luck)) < GLANCES)):
            rows, sixes = turn.games.positions[..., at].tolist(), int(turn.games.sixes[at])
            noted.append((turn.games.games[at], rules.position(rows, turn.seat, sixes=sixes)))
        return player.policy(turn, luck)

    fixtures = Fixtures(dw.Match(game).state, SEED, range(CALIBRATION_GAMES))
    winners = play(fixtures, [player._replace(policy=note_and_play)] * rules.players).winners
    games, states = zip(*noted, strict=True)
    called = np.array([expert.chances(state) for state in states])
    won = winners[list(games), None] == np.arange(rules.players)
    bands = (abs(called - share) < 0.05 for share in (0.1, 0.3, 0.5, 0.7, 0.9))
    figures = (f"{called[b].mean():.1%}: {won[b].mean():.1%} of {b.sum():,}" for b in bands)
    print(f"{game}, won where it said", "; ".join(figures), flush=True)


def delays(game: str) -> None:
    expert, times = dw.expert(game), []
    for state in exam_by(expert, 300, SEED).states:
        start = perf_counter()
        expert(state, state.legal_moves())
        times.append(1000 * (perf_counter() - start))
    match = dw.Match(game, seats=["hunter"] * dw.games[game].rules.players, seed=SEED)
    match.play()
    start = perf_counter()
    rolls = len(dw.review(match).rolls)
    print(
        f"{game}: a move takes {median(times):.1f} ms, and {max(times):.1f} at most; "
        f"a review of {rolls} rolls {perf_counter() - start:.2f} s",
        flush=True,
    )


if __name__ == "__main__":
    for game in sys.argv[1:] or MEETINGS:
        for rival, games in MEETINGS[game].items():
            strength(game, rival, games)
        levels(game)
        calibration(game)
        delays(game)
