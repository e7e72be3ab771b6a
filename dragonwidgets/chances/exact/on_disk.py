"""Solves a large game for two stage by stage, into a file that lets it go on after any stop."""

import os
import shutil
import zlib
from collections.abc import Iterator
from concurrent.futures import FIRST_EXCEPTION, CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

from dragonwidgets.chances.cache import fingerprint, folder
from dragonwidgets.chances.exact.needs import cost_of, free_memory, in_bytes, in_time
from dragonwidgets.chances.exact.numbering import count_hands, count_positions
from dragonwidgets.chances.exact.stages import MAX_HANDS, Layout, Stage, bands_of
from dragonwidgets.chances.exact.stored_table import VALUE, StoredTable, table_bytes, write_stage
from dragonwidgets.chances.exact.value_iteration import solve_stage
from dragonwidgets.engine.errors import DragonError, OptionError
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.progress import progress_bar, say
from dragonwidgets.rulebook.lookup import describe
from dragonwidgets.slow import Report, finish

MAX_STAGE = 250_000_000  # positions; their slots are 32-bit numbers

_VERSION = 1  # of the solver, as far as its results go
_TOLERANCE = 1e-7  # about what a stored value holds
_THREADS = 2
_GAIN_OF_A_THREAD = 0.3  # it waits for Python's lock, and for the stages that it needs
_REPORT_SECONDS = 0.25


def layout_within_reach(rules: Rules) -> Layout | None:
    """Lays the game out, or gives None if no machine is large enough for this solver."""
    if count_hands(rules) > MAX_HANDS:
        return None
    layout = Layout(rules, bands_of(rules))
    return layout if max(stage.size for stage in layout.stages) <= MAX_STAGE else None


def solve_on_disk(layout: Layout) -> StoredTable:
    """Finds the game's table, and works out the stages that it lacks.

    Raises OptionError at once if the machine has too little memory or disk for that.
    """
    # The file has no heading, so its name says all that its numbers depend on.
    name = f"{fingerprint(layout.rules)}-{zlib.crc32(layout.bands.data):08x}-{_VERSION}.stages"
    path = folder() / "solved" / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _alone(path):
            missing = _missing_stages(path, layout)
            if missing:
                threads = _announce(path, layout, missing)
                _make_room(path, layout)
                with progress_bar("Solving", 1_000) as show:
                    table = StoredTable(path, 0, layout)
                    _solve(table, missing, threads, lambda share: show(1_000 * share))
            return StoredTable(path, 0, layout)
    except OSError as cause:
        raise DragonError(
            f"Cannot keep the solved stages in {path.parent}: {cause.strerror}. Once that is put "
            "right, dw.solve goes on from those that are there."
        ) from cause


@contextmanager
def _alone(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout  # Pyodide has none

    lock = FileLock(path.with_suffix(".lock"))
    try:
        held = lock.acquire(timeout=5)  # long enough for another to check a finished table
    except Timeout:
        say("This game is being solved elsewhere on this machine. Waiting for that.")
        held = lock.acquire()
    with held:
        yield


def _make_room(path: Path, layout: Layout) -> None:
    """Gives the file its full length. Where the system allows, holes take no room on the disk."""
    with path.open("ab") as file:
        if file.tell() != table_bytes(layout):
            file.truncate(table_bytes(layout))


def _missing_stages(path: Path, layout: Layout) -> list[Stage]:
    if not path.exists():
        return layout.stages
    _make_room(path, layout)
    table = StoredTable(path, 0, layout)
    return [stage for stage in layout.stages if not table.holds(stage)]


def _announce(path: Path, layout: Layout, missing: list[Stage]) -> int:
    """Says what the work will take, or refuses it. Returns how many stages to solve at once."""
    cost = cost_of(layout, max(missing, key=lambda stage: stage.size))
    game, places = describe(layout.rules), sum(stage.size for stage in missing)
    memory, threads = free_memory(), min(_THREADS, os.cpu_count() or 1, len(missing))
    if cost.memory(missing, threads) > memory:
        threads = 1
    needed, disk = cost.memory(missing, threads), places * VALUE.itemsize
    for what, wanted, free in (
        ("memory", needed, memory),
        (f"disk in {path.parent}", disk, shutil.disk_usage(path.parent).free),
    ):
        if wanted > free:
            raise OptionError(
                f"Solving {game} takes {in_bytes(wanted)} of {what}, and {in_bytes(free)} is "
                "free. Make room, solve it with fewer tokens, or learn it with dw.train."
            )
    seconds = cost.seconds * places / (1 + _GAIN_OF_A_THREAD * (threads - 1))
    stages, kept = len(layout.stages), len(layout.stages) - len(missing)
    say(
        f"Solving {game}: {count_positions(layout.rules):,} positions in {stages} stages"
        f"{f', with {kept} done already' if kept else ''}. That takes about {in_time(seconds)}, "
        f"{in_bytes(needed)} of memory and {in_bytes(disk)} of disk. You can stop it, and go on "
        f"later: finished stages are kept in {path}"
    )
    return threads


def _solve(table: StoredTable, missing: list[Stage], threads: int, report: Report) -> None:
    """Solves each stage once those that it needs are there. Threads work side by side in NumPy."""
    layout, stopped = table.layout, Event()
    shares, total = dict.fromkeys(missing, 0.0), sum(stage.size for stage in missing)

    def note(stage: Stage, share: float) -> None:
        if stopped.is_set():
            raise CancelledError
        shares[stage] = share * stage.size / total

    def work(stage: Stage, needed: list[Future[None]]) -> None:
        for earlier in needed:
            earlier.result()
        solving = solve_stage(layout, stage, table.values.take, _TOLERANCE)
        write_stage(table.path, layout, stage, finish(solving, partial(note, stage)))
        note(stage, 1)

    with ThreadPoolExecutor(threads) as pool:
        try:
            jobs: dict[Stage, Future[None]] = {}
            for stage in missing:
                needed = [job for other, job in jobs.items() if stage.needs(other)]
                jobs[stage] = pool.submit(work, stage, needed)
            running = set(jobs.values())
            while running:
                done, running = wait(running, _REPORT_SECONDS, FIRST_EXCEPTION)
                for job in done:
                    job.result()
                report(sum(shares.values()))
        finally:
            stopped.set()
            pool.shutdown(cancel_futures=True)
