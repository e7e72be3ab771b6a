"""Splits games into jobs for the runner, and has them played here or on an executor."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from dragonwidgets.batch.generators import pack
from dragonwidgets.batch.loop import Columns
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import Fixtures, Report, Results, play
from dragonwidgets.chances.chain import refuse_endless
from dragonwidgets.chances.evaluator import expert_for, player_of
from dragonwidgets.engine.errors import DragonError, OptionError, quote
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.seats import Seat
from dragonwidgets.report.progress import progress_bar

Seater = Callable[[], AbstractContextManager[Sequence[Player]]]

_BATCH_GAMES = 100_000  # a step has a fixed cost, and a game takes about 200 bytes
_JOBS_IN_FLIGHT = 256


class Lineup(NamedTuple):
    """Who plays, in a form that can be sent to a worker."""

    seat: Seater  # makes the players, and ends them afterwards
    batched: Sequence[bool]  # which of them have a policy
    games_a_job: int = 50  # where they are played one at a time


@contextmanager
def _players(seats: Sequence[Seat]) -> Iterator[Sequence[Player]]:
    yield [player_of(seat) for seat in seats]


def lineup_of(rules: Rules, seats: Sequence[Seat]) -> Lineup:
    if rules.tokens > 1 and any(seat.is_expert for seat in seats):
        expert_for(rules)  # once and here, not in each worker
    return Lineup(partial(_players, seats), [bool(player_of(seat).policy) for seat in seats])


def check_executor(executor: object) -> None:
    if executor is not None and not hasattr(executor, "submit"):
        raise OptionError(f"executor must be a concurrent.futures executor, not {quote(executor)}.")


def _jobs(whole: Fixtures, lineup: Lineup) -> list[slice | Columns]:
    """Games between players with policies are batched, whoever else has entered."""
    batched, games = np.array(lineup.batched), len(whole.numbers)
    if whole.seating is None or batched.all() or not batched.any():
        size = _BATCH_GAMES if batched.all() else lineup.games_a_job
        return [slice(at, at + size) for at in range(0, games, size)]
    fast = batched[whole.seating].all(axis=0)
    groups = (np.flatnonzero(~fast), lineup.games_a_job), (np.flatnonzero(fast), _BATCH_GAMES)
    return [some[at : at + size] for some, size in groups for at in range(0, len(some), size)]


def _play_here(
    seat: Seater, parts: Iterable[Fixtures], report: Report
) -> Generator[Results, None, None]:
    with seat() as players:
        for part in parts:
            yield play(part, players, report)


def _play_job(seat: Seater | bytes, part: Fixtures) -> Results:
    with (pickle.loads(seat) if isinstance(seat, bytes) else seat)() as players:
        return play(part, players)


def _play_on(
    executor: Executor, seat: Seater, parts: Iterable[Fixtures]
) -> Generator[Results, None, None]:
    """Closing it cancels the jobs that are waiting."""
    sent: Seater | bytes = seat
    if not isinstance(executor, ThreadPoolExecutor):
        with suppress(Exception):  # a bot that cannot be packed may be one that workers can import
            sent = pack(seat)
    pending: deque[Future[Results]] = deque()
    try:
        for part in parts:
            pending.append(executor.submit(_play_job, sent, part))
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


def run(whole: Fixtures, lineup: Lineup, executor: Executor | None) -> Results:
    """With a progress bar. An interrupt cancels the jobs that are waiting."""
    check_executor(executor)
    refuse_endless(whole.start.rules, len(whole.numbers))
    jobs, results = _jobs(whole, lineup), Results.empty(whole)
    done = size = 0
    with progress_bar("Playing", len(whole.numbers), "games") as show:
        parts = map(whole.part, jobs)
        if executor is None:
            played = _play_here(lineup.seat, parts, lambda share: show(done + share * size))
        else:
            played = _play_on(executor, lineup.seat, parts)
        with closing(played):
            for job in jobs:
                size = len(results.winners[job])
                results.winners[job], results.rolls[job], faults = next(played)
                results.faults.add(faults)
                show(done := done + size)
    return results
