"""Splits games into jobs, and runs those here or on an executor."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.batch import Batch
from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.analysis.policies import POLICIES
from dragonwidgets.analysis.streams import GameDice, game_keys
from dragonwidgets.bots.builtin import BOTS
from dragonwidgets.engine.errors import BotError, OptionError, quote
from dragonwidgets.engine.rules import Rules
from dragonwidgets.engine.state import opening
from dragonwidgets.play.match import Match
from dragonwidgets.play.seats import Seat

MAX_GAMES = 10_000_000

_BATCH_GAMES = 50_000  # more would fall out of the processor's cache
_PLAIN_GAMES = 50
_JOBS_IN_FLIGHT = 256


class Job(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    seed: int
    games: range
    forgiving: bool = False  # a bot's fault is noted and a random move played, instead of raised


class Outcome(NamedTuple):
    winners: NDArray[np.int8]
    rolls: NDArray[np.int32]
    faults: dict[int, tuple[int, str]]  # by seat: how many, and the first


def _is_batch(job: Job) -> bool:
    return all(seat.bot is None for seat in job.seats)


def split(whole: Job) -> Iterator[Job]:
    size = _BATCH_GAMES if _is_batch(whole) else _PLAIN_GAMES
    for start in range(0, len(whole.games), size):
        yield whole._replace(games=whole.games[start : start + size])


def _play_out(match: Match, forgiving: bool, faults: dict[int, tuple[int, str]]) -> int:
    while (winner := match.state.winner) is None:
        try:
            match.play()
        except BotError as error:
            if not forgiving:
                raise
            count, first = faults.get(match.state.turn, (0, str(error)))
            faults[match.state.turn] = (count + 1, first)
            luck = match._dice.luck(match._rolls - 1)
            match.move(BOTS["random"](match.state, match.legal_moves(), luck))
    return winner


def play(job: Job) -> Outcome:
    keys = game_keys(job.seed, job.games)
    if _is_batch(job):
        batch = Batch(opening(job.rules), [POLICIES[seat.player] for seat in job.seats], keys).run()
        return Outcome(batch.winners, batch.lengths, {})
    outcome = Outcome(np.zeros(len(job.games), np.int8), np.zeros(len(job.games), np.int32), {})
    for game, its_keys in enumerate(keys.T):
        match = Match._of(job.rules, job.seats, GameDice(its_keys))
        outcome.winners[game] = _play_out(match, job.forgiving, outcome.faults)
        outcome.rolls[game] = match._rolls
    return outcome


def _on_executor(jobs: Iterable[Job], executor: Executor) -> Generator[Outcome, None, None]:
    pending: deque[Future[Outcome]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(play, job))
            if len(pending) == _JOBS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def run(jobs: list[Job], executor: Executor | None) -> list[Outcome]:
    """The outcomes in the order of their jobs. An interrupt cancels the jobs that are waiting."""
    if executor is not None and not hasattr(executor, "submit"):
        raise OptionError(f"executor must be a concurrent.futures executor, not {quote(executor)}.")
    outcomes = []
    with progress_bar(sum(len(job.games) for job in jobs), "Playing", " games") as bar:
        source = (play(job) for job in jobs) if executor is None else _on_executor(jobs, executor)
        with closing(source):
            for outcome in source:
                outcomes.append(outcome)
                bar.update(len(outcome.winners))
    return outcomes
