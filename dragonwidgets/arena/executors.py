"""Splits games into jobs for the runner, and has them played here or on an executor."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from dragonwidgets.batch.generators import pack
from dragonwidgets.batch.loop import Columns
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import Fixtures, Results, play
from dragonwidgets.chances.chain import refuse_endless
from dragonwidgets.chances.evaluator import expert_for, player_of
from dragonwidgets.engine.errors import BotError, DragonError, OptionError, quote
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.printing import FirstLines
from dragonwidgets.players.seats import Seat
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.slow import Report
from dragonwidgets.work.pyodide import need_processes

T = TypeVar("T")
Seater = Callable[[], AbstractContextManager[Sequence[Player]]]

_BATCH_GAMES = 100_000  # a step has a fixed cost, and a game takes about 200 bytes
_MOST_UNDER_WAY = 256


class Lineup(NamedTuple):
    """Who plays, in a form that can be sent to a worker."""

    seat: Seater  # makes the players, and ends them afterwards
    batched: Sequence[bool]  # which of them have a policy
    games_a_job: int = 50  # where they are played one at a time
    slow: Callable[[], list[str]] | None = None  # names those that hold the others up


@contextmanager
def _players(seats: Sequence[Seat]) -> Iterator[Sequence[Player]]:
    yield [player_of(seat) for seat in seats]


def lineup_of(rules: Rules, seats: Sequence[Seat]) -> Lineup:
    if rules.tokens > 1 and any(seat.needs_expert for seat in seats):
        expert_for(rules)  # once and here, not in each worker
    return Lineup(partial(_players, seats), [bool(player_of(seat).policy) for seat in seats])


def check_executor(executor: object) -> None:
    if executor is None:
        return
    need_processes("executor=")
    if not hasattr(executor, "submit"):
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


def sendable(executor: Executor | None, value: T) -> T | bytes:
    """Packs a value for another process, in a form that holds a notebook's functions too."""
    if not isinstance(executor, ThreadPoolExecutor):
        with suppress(Exception):  # a bot that cannot be packed may be one that workers can import
            return pack(value)
    return value


def unpacked(sent: T | bytes) -> T:
    value: T = pickle.loads(sent) if isinstance(sent, bytes) else sent
    return value


def _in_order(executor: Executor, jobs: Iterable[Callable[[], T]]) -> Generator[T, None, None]:
    """Gives the jobs' results in their order. Closing it cancels those that are waiting."""
    pending: deque[Future[T]] = deque()
    try:
        for job in jobs:
            pending.append(executor.submit(job))
            if len(pending) == _MOST_UNDER_WAY:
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


def _play_job(seat: Seater | bytes, part: Fixtures) -> Results:
    with unpacked(seat)() as players:
        return play(part, players)


def _jobs_to_send(
    seat: Seater | bytes, parts: Iterable[Fixtures]
) -> Iterator[Callable[[], Results]]:
    """Readies jobs for other processes. Only the first may print, since each has its own limit."""
    for index, part in enumerate(parts):
        yield partial(_play_job, seat, part._replace(printed=FirstLines(full=index > 0)))


def run(whole: Fixtures, lineup: Lineup, executor: Executor | None) -> Results:
    """Runs the jobs. With a progress bar. An interrupt cancels the jobs that are waiting."""
    check_executor(executor)
    refuse_endless(whole.start.rules, len(whole.numbers))
    jobs, results = _jobs(whole, lineup), Results.empty(whole)
    done = size = 0
    with progress_bar("Playing", len(whole.numbers), "games", lineup.slow) as show:
        parts = map(whole._replace(printed=FirstLines()).part, jobs)
        if executor is None:
            played = _play_here(lineup.seat, parts, lambda share: show(done + share * size))
        else:
            played = _in_order(executor, _jobs_to_send(sendable(executor, lineup.seat), parts))
        with closing(played):
            for job in jobs:
                size = len(results.winners[job])
                try:
                    results.winners[job], results.rolls[job], faults = next(played)
                except BotError as error:  # the runner's own frames would bury the bot's
                    raise error.with_traceback(None) from error.__cause__
                results.faults.add(faults)
                show(done := done + size)
    return results
