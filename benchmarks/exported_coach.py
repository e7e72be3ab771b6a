"""exported.py runs this in both Pythons."""

import json
from statistics import median
from time import perf_counter

from dragonwidgets.match.match import Match
from dragonwidgets.table import coach_jobs
from dragonwidgets.work.jobs import run_reporting


def timed(job):
    start = perf_counter()
    result = run_reporting(job.work, lambda share: None)
    return perf_counter() - start, result


def figures(game):
    match = Match(game, seats=["expert"] * len(Match(game).seats), seed=1)
    moves = []
    while not match.state.over:
        match.roll()
        move = match.bot_move() if len(match.legal_moves()) < 2 else None
        if match.legal_moves()[1:]:
            seconds, move = timed(coach_jobs.move(match))
            moves.append(seconds)
        match.move(move)
    reviews = [timed(coach_jobs.review(match)) for _ in range(5)]
    chances = reviews[0][1].chances.ravel().tolist()
    return median(moves), median(seconds for seconds, _ in reviews), match.to_json(), chances


found = json.dumps({game: figures(game) for game in ("royal-race", "ludo", "ur")})
if __name__ == "__main__":
    print(found)
