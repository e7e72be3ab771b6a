"""`dw.mark`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from os import PathLike
from typing import Unpack

from dragonwidgets.arena.executors import check_executor, sendable
from dragonwidgets.arena.hand_ins.reading.download import MAX_STUDENTS, HandIns, read_hand_ins
from dragonwidgets.arena.marking.kept import KeptMarks
from dragonwidgets.arena.marking.marks import Marks
from dragonwidgets.arena.marking.run import Entrant, MarkingRun
from dragonwidgets.arena.marking.sitting import Mark, Terms
from dragonwidgets.chances.chain import refuse_endless
from dragonwidgets.chances.evaluator import expert_for
from dragonwidgets.engine.errors import (
    MachineError,
    OptionError,
    check_names,
    flag,
    quote,
    whole_number,
)
from dragonwidgets.engine.limits import MAX_SEED
from dragonwidgets.engine.state import Rules
from dragonwidgets.players.builtin import Bot
from dragonwidgets.players.seats import Seat, bot_seat
from dragonwidgets.report.progress import say
from dragonwidgets.rulebook.game import Game
from dragonwidgets.rulebook.house_rules import RULE_OPTIONS, HouseRules
from dragonwidgets.rulebook.lookup import rules_for
from dragonwidgets.work.on_executor import OnExecutor
from dragonwidgets.work.pyodide import need_processes
from dragonwidgets.work.workers import AtOnce, Workers

MAX_GAMES = 1_000_000  # of each entrant
MAX_PANEL = 20
MAX_JOBS = 61  # which is Windows' limit

_OPTIONS = ("game", "against", "games", "seed", "players", "sides", "jobs", "executor")
_FOR_FILES = ("move_seconds", "load_seconds", "unconfined", "layout", "afresh")
_ON_AN_EXECUTOR = 64  # jobs at once, since each brings its files


def _panel(against: object) -> tuple[Seat, ...]:
    bots = list(against) if isinstance(against, list | tuple) else [against]
    if not 1 <= len(bots) <= MAX_PANEL:
        raise OptionError(f"against must list 1 to {MAX_PANEL} bots, not {quote(against)}.")
    return tuple(bot_seat(f"The panel's bot {n}", bot) for n, bot in enumerate(bots, 1))


def _mark_all(
    entrants: Mapping[str, Entrant],
    terms: Terms,
    jobs: int,
    executor: Executor | None,
    on_mark: Callable[[str, Mark], None],
) -> None:
    expert_for(terms.rules)  # once and here, not in each worker
    workers: Workers = AtOnce()
    pack: Callable[[object], object] = partial(sendable, executor)
    if executor:
        workers = OnExecutor(executor, jobs := _ON_AN_EXECUTOR)
    elif min(jobs, len(entrants)) > 1:
        need_processes("Marking with jobs=")
        from dragonwidgets.work.processes import Processes

        workers = Processes([__name__], jobs, for_a_server=False)
    else:
        jobs, pack = 1, lambda value: value
    with closing(workers):
        MarkingRun(entrants, workers, pack, on_mark).mark_all(terms, jobs)


def _mark_class(
    hand_ins: HandIns, terms: Terms, jobs: int, executor: Executor | None, afresh: bool
) -> dict[str, Mark]:
    """Marks the hand-ins that an earlier run has not, and keeps each mark as it comes."""
    students, marks = {each.label: each for each in hand_ins.students}, dict[str, Mark]()
    # A function may play otherwise than it did, with nothing to show for it.
    keeping = not hand_ins.own and not any(seat.bot for seat in terms.panel)
    kept = KeptMarks(terms) if keeping else None
    keys = {label: kept.key(each) for label, each in students.items()} if kept else {}
    if kept and not afresh:
        marks = {label: found for label, key in keys.items() if (found := kept.find(key))}
    if marks:
        say(f"{len(marks):,} of them are as an earlier run marked them, and keep those marks.")

    def on_mark(label: str, found: Mark) -> None:
        if kept:
            kept.keep(keys[label], found)
        marks[label] = found

    try:
        waiting = {label: each for label, each in students.items() if label not in marks}
        _mark_all(waiting, terms, jobs, executor, on_mark)
    except (KeyboardInterrupt, MachineError) as error:
        if kept:
            done = f"{len(marks):,} of {len(students):,} marks are kept."
            error.add_note(f"{done} Run the same again to go on from there.")
        raise
    return {
        label: marks[label]._replace(id=each.id, notes=[*each.notes, *marks[label].notes])
        for label, each in students.items()
    }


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
    layout: str | None = None,
    afresh: bool = False,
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
    layout        "plain", or a course site such as "canvas", where the names could be either
    afresh        mark again even those hand-ins of a class that an earlier run has marked
    jobs          how many are marked at once. A script needs `if __name__ == "__main__":` for that.
    executor      a concurrent.futures executor, in place of `jobs`

    Returns Marks, with `score`, `intervals`, `status`, `note`, `to_csv()` and `feedback()`.
    Raises OptionError for a bad option, and if the system cannot confine a folder or a zip.
    Raises DragonError if this machine fails a hand-in twice, as when its disk is full.
    """
    check_names(house_rules, (*_OPTIONS, *_FOR_FILES, *RULE_OPTIONS))
    check_executor(executor)
    rules, panel = rules_for(game, players, sides, house_rules), _panel(against)
    rounds = max(1, round(whole_number("games", games, 1, MAX_GAMES) / len(panel) / rules.players))
    terms = Terms(rules, panel, rounds, whole_number("seed", seed, 0, MAX_SEED))
    jobs, afresh = whole_number("jobs", jobs, 1, MAX_JOBS), flag("afresh", afresh)
    refuse_endless(rules, terms.games)
    if isinstance(bots, str | PathLike):
        need_processes("Marking files")
        from dragonwidgets.arena.hand_ins.running.entrants import limits_for

        with read_hand_ins(bots, layout) as hand_ins:
            limits = limits_for(hand_ins, move_seconds, load_seconds, unconfined)
            for remark in hand_ins.remarks:
                say(remark)
            marks = _mark_class(hand_ins, terms._replace(limits=limits), jobs, executor, afresh)
        return Marks(marks, terms, hand_ins.remarks)
    if not isinstance(bots, Mapping) or not 1 <= len(bots) <= MAX_STUDENTS:
        raise OptionError(
            f"bots must be a path, or map 1 to {MAX_STUDENTS:,} names to bots, as in "
            f'{{"mine": my_bot}}, not {quote(bots)}.'
        )
    if move_seconds is not None or load_seconds is not None:
        raise OptionError("Time limits are for files: a function cannot be stopped.")
    seats, marks = {seat.name: seat for seat in map(bot_seat, bots, bots.values())}, {}
    _mark_all(seats, terms, jobs, executor, marks.__setitem__)
    return Marks({name: marks[name] for name in seats}, terms, ())
