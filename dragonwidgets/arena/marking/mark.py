"""`dw.mark`."""

import multiprocessing
import os
import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from multiprocessing.connection import Connection
from os import PathLike
from threading import Thread
from time import sleep
from typing import Unpack

from dragonwidgets.arena.executors import check_executor, in_order, sendable, unpacked
from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.hand_ins.reading.download import MAX_STUDENTS, read_hand_ins
from dragonwidgets.arena.marking.marks import Marks
from dragonwidgets.arena.marking.sitting import Mark, Terms, mark_one
from dragonwidgets.chances.chain import refuse_endless
from dragonwidgets.chances.evaluator import expert_for
from dragonwidgets.engine.errors import OptionError, check_names, quote, whole_number
from dragonwidgets.engine.limits import MAX_SEED
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import Seat, bot_seat
from dragonwidgets.report.progress import progress_bar
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import HOUSE_RULES, HouseRules
from dragonwidgets.rulebook.lookup import rules_for

MAX_GAMES = 1_000_000  # of each entrant
MAX_PANEL = 20
MAX_JOBS = 61  # which is Windows' limit

_OPTIONS = ("game", "against", "games", "seed", "players", "sides", "jobs", "executor")
_FOR_FILES = ("move_seconds", "load_seconds", "unconfined")


def _panel(against: object) -> tuple[Seat, ...]:
    bots = list(against) if isinstance(against, list | tuple) else [against]
    if not 1 <= len(bots) <= MAX_PANEL:
        raise OptionError(f"against must list 1 to {MAX_PANEL} bots, not {quote(against)}.")
    return tuple(bot_seat(f"The panel's bot {n}", bot) for n, bot in enumerate(bots, 1))


def _end_with(lifeline: Connection) -> None:
    """Ends a worker when its caller lets go, or dies. It is first given a moment to tidy up."""

    def wait() -> None:
        lifeline.poll(None)
        interrupt_main(signal.SIGTERM)
        sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the caller's to handle
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    Thread(target=wait, daemon=True).start()


@contextmanager
def _pool(jobs: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, context, _end_with, (theirs,)) as pool, theirs, ours:
        yield pool
        pool.shutdown()


def _mark_job(entrant: Seat | HandIn | bytes, terms: Terms | bytes) -> Mark:
    return mark_one(unpacked(entrant), unpacked(terms))


def _mark_all(
    entrants: Sequence[Seat | HandIn], terms: Terms, executor: Executor | None, most: int
) -> list[Mark]:
    """`most` are on the executor at once, since each brings its files."""
    marks: list[Mark] = []
    with progress_bar("Marking", len(entrants) * terms.games, "games") as show:

        def report(share: float = 0) -> None:
            show((len(marks) + share) * terms.games)

        if executor is None:
            found = (mark_one(entrant, terms, report) for entrant in entrants)
        else:
            sent = sendable(executor, terms)
            jobs = (partial(_mark_job, sendable(executor, each), sent) for each in entrants)
            found = in_order(executor, jobs, most)
        with closing(found):
            for each in found:
                marks.append(each)
                report()
    return marks


def mark(
    bots: str | PathLike[str] | Mapping[str, str | Bot],
    *,
    game: str | Game | Rules = "royal-race",
    against: str | Bot | Sequence[str | Bot] = ("hunter", "furthest"),
    games: int = 1_200,
    seed: int = 0,
    players: int | None = None,
    sides: Iterable[int] | None = None,
    move_seconds: float | None = None,
    load_seconds: float | None = None,
    unconfined: bool = False,
    jobs: int = 1,
    executor: Executor | None = None,
    **house_rules: Unpack[HouseRules],
) -> Marks:
    """Give each bot a mark that depends on nothing but that bot and these arguments.

    bots          a course site's zip or folder, one .py or .ipynb file, or {name: bot}
    game          a Game or its name, with `players`, `sides` and house rules as for `train`
    against       the panel. Each bot plays each of these from every seat, all on the same dice.
    games         how many each bot plays, rounded so that all rivals and seats get as many
    seed          picks the dice
    move_seconds  a file's processor time for a move, 0.1 unless given. A slower one forfeits.
    load_seconds  its processor time to run from top to bottom, 120 unless given
    unconfined    run the files with all your rights, where the system cannot confine them
    jobs          how many are marked at once. A script needs `if __name__ == "__main__":` for that.
    executor      a concurrent.futures executor, in place of `jobs`

    Returns Marks, with `score`, `intervals`, `status`, `note`, `to_csv()` and `feedback()`.
    Raises OptionError for a bad option, and if the system cannot confine a folder or a zip.
    """
    check_names(house_rules, (*_OPTIONS, *_FOR_FILES, *HOUSE_RULES))
    check_executor(executor)
    rules, panel = rules_for(game, players, sides, house_rules), _panel(against)
    rounds = max(1, round(whole_number("games", games, 1, MAX_GAMES) / len(panel) / rules.players))
    terms = Terms(rules, panel, rounds, whole_number("seed", seed, 0, MAX_SEED))
    jobs, remarks = whole_number("jobs", jobs, 1, MAX_JOBS), list[str]()
    entrants: dict[str, Seat | HandIn]
    with ExitStack() as stack:
        if isinstance(bots, str | PathLike):
            from dragonwidgets.arena.hand_ins.running.entrants import limits_for  # it needs psutil

            hand_ins = stack.enter_context(read_hand_ins(bots))
            limits = limits_for(hand_ins, move_seconds, load_seconds, unconfined)
            terms, remarks = terms._replace(limits=stack.enter_context(limits)), hand_ins.remarks
            entrants = {each.label: each for each in hand_ins.students}
        elif not isinstance(bots, Mapping) or not 1 <= len(bots) <= MAX_STUDENTS:
            raise OptionError(
                f"bots must be a path, or map 1 to {MAX_STUDENTS:,} names to bots, as in "
                f'{{"mine": my_bot}}, not {quote(bots)}.'
            )
        elif move_seconds is not None or load_seconds is not None:
            raise OptionError("Time limits are for files: a function cannot be stopped.")
        else:
            entrants = {seat.name: seat for seat in map(bot_seat, bots, bots.values())}
        refuse_endless(rules, terms.games)
        expert_for(rules)  # once and here, not in each worker
        most = 64 if executor else 4 * jobs
        if executor is None and min(jobs, len(entrants)) > 1:
            executor = stack.enter_context(_pool(min(jobs, len(entrants))))
        marks = _mark_all(list(entrants.values()), terms, executor, most)
    return Marks(dict(zip(entrants, marks, strict=True)), terms, remarks)
