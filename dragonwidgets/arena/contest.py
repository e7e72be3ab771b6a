"""A tournament of hand-ins."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest
from statistics import median

from dragonwidgets.arena.executors import Lineup, run
from dragonwidgets.arena.hand_ins.hand_in import HandIn
from dragonwidgets.arena.hand_ins.reading.download import HandIns
from dragonwidgets.arena.hand_ins.running.entrants import Entrant, Limits, StoppedError, watched
from dragonwidgets.arena.results import Losses, Tournament
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import Fixtures, Results
from dragonwidgets.engine.errors import TooSlowError
from dragonwidgets.engine.state import Move, Rules, State
from dragonwidgets.report.progress import progress_bar

_GAMES_A_JOB = 5_000  # a worker starts every entrant for its job, which must pay for that
_SLOW_SECONDS, _SLOW_TIMES = 5, 10  # that of the usual entrant


def _too_slow(label: str, limits: Limits) -> StoppedError:
    words = f"Over {limits.most_overruns:,} of its moves took over {limits.move_seconds:g} s."
    return StoppedError(label, words)


def _player(entrant: Entrant, rules: Rules, once_too_slow: Exception) -> Player:
    """Makes a player that raises that error, in place of waiting for any more slow moves."""
    player = entrant.player(rules)

    def choose(state: State, moves: tuple[Move, ...], luck: float) -> Move:
        if entrant.is_too_slow:
            raise once_too_slow.with_traceback(None)
        return player.choose(state, moves, luck)

    return player._replace(choose=choose)


@contextmanager
def _seated(entrants: Sequence[Entrant], limits: Limits, rules: Rules) -> Iterator[list[Player]]:
    yield [_player(each, rules, _too_slow(each.hand_in.label, limits)) for each in entrants]


@contextmanager
def _on_a_worker(hand_ins: list[HandIn], limits: Limits, rules: Rules) -> Iterator[list[Player]]:
    with watched(hand_ins, limits) as entrants:
        for entrant in entrants:
            entrant.load()
        with _seated(entrants, limits, rules) as players:
            yield players


def _slow(entrants: Sequence[Entrant]) -> list[str]:
    seconds = {each.hand_in.label: each.seconds for each in entrants}
    limit = max(_SLOW_SECONDS, _SLOW_TIMES * median([0, *seconds.values()]))
    return [label for label, taken in seconds.items() if taken > limit]


def _load(entrants: Sequence[Entrant], stopped: dict[str, str]) -> list[Entrant]:
    with progress_bar("Loading", len(entrants), "bots", partial(_still_loading, entrants)) as show:
        for done, (entrant, following) in enumerate(zip_longest(entrants, entrants[1:]), 1):
            if following:
                following.start()
            try:
                entrant.load()
            except StoppedError as error:
                stopped.update([error.args])
            show(done)
    return [entrant for entrant in entrants if entrant.hand_in.label not in stopped]


def _still_loading(entrants: Sequence[Entrant]) -> list[str]:
    return [each.hand_in.label for each in entrants if each.seconds_loading > _SLOW_SECONDS]


def _play(
    entrants: Sequence[Entrant], fixtures: Fixtures, limits: Limits, executor: Executor | None
) -> Results:
    if not len(fixtures.numbers):
        return Results.empty(fixtures)
    rules, hand_ins = fixtures.start.rules, [each.hand_in for each in entrants]
    seat = partial(_on_a_worker, hand_ins) if executor else partial(_seated, entrants)
    batched, slow = [False] * len(entrants), partial(_slow, entrants)
    results = run(
        fixtures, Lineup(partial(seat, limits, rules), batched, _GAMES_A_JOB, slow), executor
    )
    for label, overruns in results.faults.overruns.items():  # each worker has seen only its own
        if overruns > limits.most_overruns:
            raise _too_slow(label, limits)
    return results


def _examine(entrants: Sequence[Entrant], fixtures: Fixtures) -> Losses:
    """Has them sit the coach's exam. One that is too slow to finish it has no loss."""
    rules, unasked = fixtures.start.rules, TooSlowError("It was too slow to be asked any more.")
    losses = Losses(rules, fixtures.seed, [_player(each, rules, unasked) for each in entrants])
    losses.examine()
    for entrant in entrants:
        if entrant.is_too_slow:
            losses.marks.pop(entrant.hand_in.label, None)
    return losses


def hold_contest(
    hand_ins: HandIns,
    schedule: Callable[[int], Fixtures],
    limits: Limits,
    executor: Executor | None,
) -> Tournament:
    """Plays the games that `schedule` gives for the number of entrants that work.

    If one is stopped, the others start afresh without it, so their results do not depend on when.
    """
    stopped: dict[str, str] = {}
    notes: dict[str, list[str]] = {}
    losses = None
    while losses is None:
        with watched([s for s in hand_ins.students if s.label not in stopped], limits) as entrants:
            loaded = _load(entrants, stopped)
            fixtures = schedule(len(loaded))
            try:
                results = _play(loaded, fixtures, limits, executor)
                losses = _examine(loaded, fixtures)
            except StoppedError as error:
                stopped.update([error.args])
        for each in entrants:
            notes[each.hand_in.label] = [n.words for n in (*each.hand_in.notes, *each.notes())]
    reports = {
        label: " ".join([f"{label} was stopped:", *notes.pop(label), report]).strip()
        for label, report in stopped.items()
    }
    remarks = [f"{label}: {words}" for label, its in notes.items() for words in its]
    names = [each.hand_in.label for each in loaded]
    return Tournament(names, fixtures, results, losses, reports, [*remarks, *hand_ins.remarks])
