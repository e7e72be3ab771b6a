"""A tournament of hand-ins."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest

from dragonwidgets.arena.executors import Lineup, run
from dragonwidgets.arena.hand_ins.hand_in import HandIn, HandIns
from dragonwidgets.arena.hand_ins.running.entrants import Entrant, Limits, StoppedError, watched
from dragonwidgets.arena.results import Losses, Tournament
from dragonwidgets.batch.plain import Player
from dragonwidgets.batch.runner import Fixtures, Results
from dragonwidgets.engine.state import Rules
from dragonwidgets.report.progress import progress_bar

_GAMES_A_JOB = 5_000  # a worker starts every entrant for its job, which must pay for that


@contextmanager
def _as_they_are(players: list[Player]) -> Iterator[list[Player]]:
    yield players


@contextmanager
def _on_a_worker(hand_ins: list[HandIn], limits: Limits, rules: Rules) -> Iterator[list[Player]]:
    with watched(hand_ins, limits) as entrants:
        for entrant in entrants:
            entrant.load()
        yield [entrant.player(rules) for entrant in entrants]


def _load(entrants: Sequence[Entrant], stopped: dict[str, str]) -> list[Entrant]:
    with progress_bar("Loading", len(entrants), "bots") as show:
        for done, (entrant, following) in enumerate(zip_longest(entrants, entrants[1:]), 1):
            if following:
                following.start()
            try:
                entrant.load()
            except StoppedError as error:
                stopped.update([error.args])
            show(done)
    return [entrant for entrant in entrants if entrant.hand_in.label not in stopped]


def hold_contest(
    hand_ins: HandIns,
    schedule: Callable[[int], Fixtures],
    limits: Limits,
    executor: Executor | None,
) -> Tournament:
    """`schedule` gives the games for a number of entrants.

    If one is stopped, the others start afresh without it, so their results do not depend on when.
    """
    stopped: dict[str, str] = {}
    notes: dict[str, list[str]] = {}
    while True:
        with watched([s for s in hand_ins.students if s.label not in stopped], limits) as entrants:
            loaded = _load(entrants, stopped)
            fixtures = schedule(len(loaded))
            rules, results = fixtures.start.rules, Results.empty(fixtures)
            try:
                players = [entrant.player(rules) for entrant in loaded]
                away = partial(_on_a_worker, [each.hand_in for each in loaded], limits, rules)
                seat = away if executor else partial(_as_they_are, players)
                if len(fixtures.numbers):
                    results = run(
                        fixtures, Lineup(seat, [False] * len(players), _GAMES_A_JOB), executor
                    )
                (losses := Losses(rules, fixtures.seed, players)).examine()
                break
            except StoppedError as error:
                stopped.update([error.args])
            finally:
                for each in entrants:
                    notes[each.hand_in.label] = [
                        *(n.words for n in each.hand_in.notes),
                        *each.notes,
                    ]
    reports = {
        label: " ".join([f"{label} was stopped:", *notes.pop(label), report]).strip()
        for label, report in stopped.items()
    }
    remarks = [f"{label}: {words}" for label, its in notes.items() for words in its]
    remarks += hand_ins.remarks
    return Tournament(
        [player.name for player in players], fixtures, results, losses, reports, remarks
    )
