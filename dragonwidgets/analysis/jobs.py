"""Splits games into jobs, and runs those here or on an executor."""

import pickle
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from dragonwidgets.analysis.chain import refuse_endless
from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.analysis.generators import pack
from dragonwidgets.analysis.playouts import Conduct, Seating, play_batch, play_singly
from dragonwidgets.analysis.policies import policy_of
from dragonwidgets.analysis.streams import Games, game_keys
from dragonwidgets.bots.expert import expert_for
from dragonwidgets.engine.errors import DragonError, OptionError, quote
from dragonwidgets.engine.state import Rules, opening
from dragonwidgets.play.seats import Seat

Part = TypeVar("Part")
Result = TypeVar("Result")

MAX_GAMES = 10_000_000

_BATCH_GAMES = 50_000  # more would fall out of the processor's cache
_PLAIN_GAMES = 50
_JOBS_IN_FLIGHT = 256


class Job(NamedTuple):
    rules: Rules
    entrants: tuple[Seat, ...]
    seed: int
    games: Games
    seating: Seating | None = None  # without one, the entrants sit in their order
    forgiving: bool = False

    @property
    def has_custom_bots(self) -> bool:
        custom = np.array([policy_of(seat) is None for seat in self.entrants])
        return bool((custom if self.seating is None else custom[self.seating]).any())


class Outcome(NamedTuple):
    winners: NDArray[np.int8]
    rolls: NDArray[np.int32]
    conduct: Conduct


def _split(whole: Job) -> Iterator[Job]:
    size = _PLAIN_GAMES if whole.has_custom_bots else _BATCH_GAMES
    for start in range(0, len(whole.games), size):
        part = slice(start, start + size)
        seating = None if whole.seating is None else whole.seating[:, part]
        yield whole._replace(games=whole.games[part], seating=seating)


def play(job: Job, report: Callable[[float], None] = lambda share: None) -> Outcome:
    table = (opening(job.rules), job.entrants, job.seating, game_keys(job.seed, job.games))
    conduct = Conduct(job.forgiving)
    if job.has_custom_bots:
        return Outcome(*play_singly(*table, conduct), conduct)
    return Outcome(*play_batch(*table, report), conduct)


def _unpack_and_play(entrants: bytes, job: Job) -> Outcome:
    return play(job._replace(entrants=pickle.loads(entrants)))


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise OptionError(f"executor must be a concurrent.futures executor, not {quote(executor)}.")


def needs_packing(executor: Executor | None) -> bool:
    return not isinstance(executor, ThreadPoolExecutor)


def prepare_experts(rules: Rules, seats: Iterable[Seat]) -> None:
    """Once and here, not in each worker."""
    if rules.tokens > 1 and any(seat.is_expert for seat in seats):
        expert_for(rules)


def in_order(
    executor: Executor, work: Callable[[Part], Result], parts: Iterable[Part]
) -> Generator[Result, None, None]:
    """Closing it cancels the calls that are waiting."""
    pending: deque[Future[Result]] = deque()
    try:
        for part in parts:
            pending.append(executor.submit(work, part))
            if len(pending) == _JOBS_IN_FLIGHT:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise DragonError(
            "A worker process died. A bot may have ended it, or use something that cannot be sent "
            "to another process; or a script may lack `if __name__ == '__main__':`. Without "
            "executor=, the bots run here."
        ) from error
    finally:
        for future in pending:
            future.cancel()


def _on_executor(jobs: list[Job], executor: Executor) -> Generator[Outcome, None, None]:
    if needs_packing(executor):
        # A bot that cannot be packed may still be one that the workers can import.
        with suppress(Exception):
            work = partial(_unpack_and_play, pack(jobs[0].entrants))
            return in_order(executor, work, (job._replace(entrants=()) for job in jobs))
    return in_order(executor, play, jobs)


def run(wholes: Iterable[Job], executor: Executor | None) -> Outcome:
    """The games of all the wholes, which share their rules and entrants, one after another.

    An interrupt cancels the jobs that are waiting.
    """
    check_executor(executor)
    jobs = [job for whole in wholes for job in _split(whole)]
    total = sum(len(job.games) for job in jobs)
    refuse_endless(jobs[0].rules, total)
    prepare_experts(jobs[0].rules, jobs[0].entrants)
    outcomes: list[Outcome] = []
    conduct, done = Conduct(), 0
    with progress_bar("Playing", total, "games") as show:

        def here(job: Job) -> Outcome:
            return play(job, lambda share: show(done + share * len(job.games)))

        source = (here(job) for job in jobs) if executor is None else _on_executor(jobs, executor)
        with closing(source):
            for outcome in source:
                outcomes.append(outcome)
                conduct.add(outcome.conduct)
                show(done := done + len(outcome.winners))
    for doubt in conduct.doubts.values():
        warnings.warn(doubt, stacklevel=3)
    winners = np.concatenate([outcome.winners for outcome in outcomes])
    return Outcome(winners, np.concatenate([outcome.rolls for outcome in outcomes]), conduct)
