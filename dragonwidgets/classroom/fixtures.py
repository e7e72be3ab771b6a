"""Splits games into parts, and has functions or files play them, here or on an executor."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import numpy as np

from dragonwidgets.analysis import jobs
from dragonwidgets.analysis.batch import Policy
from dragonwidgets.analysis.chain import refuse_endless
from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.analysis.generators import borrowed_generators, pack, seed_generators
from dragonwidgets.analysis.playouts import Conduct
from dragonwidgets.analysis.policies import policy_of
from dragonwidgets.analysis.streams import game_keys
from dragonwidgets.classroom.entrant_process import Orders, StoppedError
from dragonwidgets.classroom.entrants import FileEntrant, FunctionEntrant
from dragonwidgets.classroom.lockstep import Asked, Fixtures, Lockstep, Played, unplayed
from dragonwidgets.play.seats import Seat

Report = Callable[[float], None]

_GAMES_A_PART = 5_000  # a worker starts every entrant for its part, which must pay for that


def _parts(whole: Fixtures, size: int) -> Iterator[Fixtures]:
    for start in range(0, len(whole.dice), size):
        part = slice(start, start + size)
        yield whole._replace(seating=whole.seating[:, part], dice=whole.dice[part])


def play_all(
    whole: Fixtures,
    here: Callable[[Fixtures, Report], Played],
    away: Callable[[], Callable[[Fixtures], Played]],
    executor: Executor | None,
    games_here: int,
) -> Played:
    """`away()` gives what an executor runs. Play ends with the first part that stops anybody."""
    refuse_endless(whole.rules, len(whole.dice))
    winners, conduct, done = [], Conduct(), 0
    with progress_bar("Playing", len(whole.dice), "games") as show:

        def play(part: Fixtures) -> Played:
            return here(part, lambda share: show(done + share * len(part.dice)))

        if executor is None:
            results = (play(part) for part in _parts(whole, games_here))
        else:
            results = jobs.in_order(executor, away(), _parts(whole, _GAMES_A_PART))
        with closing(results):
            for played in results:
                if played.stopped:
                    return played
                winners.append(played.winners)
                conduct.add(played.conduct)
                show(done := done + len(played.winners))
    return Played(np.concatenate(winners), conduct, {})


def _play_seats(
    seats: Sequence[Seat] | bytes,
    forgiving: bool,
    part: Fixtures,
    report: Report = lambda share: None,
) -> Played:
    players: list[Asked | Policy] = [
        policy_of(seat) or FunctionEntrant(seat, part.rules, forgiving=forgiving)
        for seat in (pickle.loads(seats) if isinstance(seats, bytes) else seats)
    ]
    with borrowed_generators():
        seed_generators(game_keys(part.seed, part.dice[:1], "bots")[:, 0])
        return Lockstep(part, players).run(report)


def play_functions(
    whole: Fixtures, seats: Sequence[Seat], executor: Executor | None, *, forgiving: bool
) -> Played:
    """Unless it is `forgiving`, a fault raises BotError."""
    jobs.check_executor(executor)
    jobs.prepare_experts(whole.rules, seats)

    def away() -> Callable[[Fixtures], Played]:
        return partial(
            _play_seats, pack(seats) if jobs.needs_packing(executor) else seats, forgiving
        )

    return play_all(whole, partial(_play_seats, seats, forgiving), away, executor, _GAMES_A_PART)


def play_files(orders: Sequence[Orders], flag: Path, part: Fixtures) -> Played:
    """For a worker, which starts the entrants itself.

    If it can see the folder `flag`, it is on the caller's machine, and stops when that goes.
    """
    local = flag.exists()

    def watch(share: float = 0) -> None:
        if local and not flag.exists():
            raise CancelledError

    with ExitStack() as running:
        players = [running.enter_context(closing(FileEntrant(each))) for each in orders]
        for name, player in zip(part.names, players, strict=True):
            try:
                watch()
                player.load()
            except StoppedError as error:
                return unplayed({name: str(error)})
        return Lockstep(part, players).run(watch)
