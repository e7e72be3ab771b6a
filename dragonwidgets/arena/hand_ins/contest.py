"""A tournament of files: each sits the coach's exam, and those that are left play each other."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from dragonwidgets.arena.executors import Lineup, run
from dragonwidgets.arena.hand_ins.entrant_process import EntrantSetup
from dragonwidgets.arena.hand_ins.entrants import StoppedError, running
from dragonwidgets.arena.hand_ins.submissions import HandIns
from dragonwidgets.arena.results import Losses, Tournament
from dragonwidgets.batch.runner import Fixtures, Results
from dragonwidgets.report.progress import progress_bar

_GAMES_A_JOB = 5_000  # a worker starts every entrant for its job, which must pay for that


def hold_contest(
    hand_ins: HandIns,
    schedule: Callable[[int], Fixtures],
    move_seconds: float,
    executor: Executor | None,
) -> Tournament:
    """`schedule` gives the games for a number of entrants.

    If one is stopped, the others start afresh without it, so their results do not depend on when.
    """
    files = {each.name: each for each in hand_ins.submissions}
    stopped: dict[str, str] = {}
    losses = None
    with TemporaryDirectory(prefix="dragonwidgets-") as folder:
        while True:
            names = [name for name in files if name not in stopped]
            fixtures = schedule(len(names))
            rules, flag = fixtures.start.rules, Path(folder)
            setups = [EntrantSetup(files[name], rules, move_seconds) for name in names]
            if losses is None or losses.rules != rules:  # few entrants make a smaller table
                losses = Losses(rules, fixtures.seed)
                with progress_bar("Trying the bots", len(names), "files") as show:
                    for done, setup in enumerate(setups, 1):
                        try:
                            with running([setup], flag) as (player,):
                                losses.examine(player)
                        except StoppedError as error:
                            stopped.update([error.args])
                        show(done)
                continue
            lineup = Lineup(partial(running, setups, flag), [False] * len(names), _GAMES_A_JOB)
            try:
                played = len(fixtures.numbers)
                results = run(fixtures, lineup, executor) if played else Results.empty(fixtures)
            except StoppedError as error:
                stopped.update([error.args])
            else:
                return Tournament(names, fixtures, results, losses, stopped, hand_ins.skipped)
