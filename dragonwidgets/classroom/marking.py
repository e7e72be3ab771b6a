"""Marks a folder of bots: each sits the coach's exam, and those that are left play each other."""

import warnings
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from dragonwidgets.analysis.display import progress_bar
from dragonwidgets.analysis.playouts import Conduct
from dragonwidgets.classroom.asking import FAULT, Question
from dragonwidgets.classroom.entrant_process import Orders, StoppedError
from dragonwidgets.classroom.entrants import FileEntrant
from dragonwidgets.classroom.fixtures import Report, play_all, play_files
from dragonwidgets.classroom.lockstep import Fixtures, Lockstep, Played, note_conduct, unplayed
from dragonwidgets.classroom.results import EXAM_CHOICES, Losses, Standings, Tournament
from dragonwidgets.classroom.schedule import round_robin
from dragonwidgets.classroom.submissions import Handed
from dragonwidgets.coach.evaluator import exam_by
from dragonwidgets.coach.experts import to_hand
from dragonwidgets.engine.state import Rules

# Each step costs a message to each entrant, however few games are left, so batches are large.
_GAMES_AT_ONCE = 50_000


class Marking:
    def __init__(
        self, handed: Handed, rules_for: Callable[[int], Rules], move_seconds: float, seed: int
    ) -> None:
        """`rules_for` gives the rules for a number of entrants, since few make a smaller table."""
        self._handed, self._rules_for = handed, rules_for
        self._seconds, self._seed = move_seconds, seed
        self._files = {each.name: each for each in handed.submissions}
        self._players: dict[str, FileEntrant] = {}
        self._stopped: dict[str, str] = {}

    def run(self, games: int, forfeit: bool, executor: Executor | None) -> Tournament:
        """If an entrant is stopped during play, the others start again without it.

        So their marks are the same wherever that happened.
        """
        with ExitStack() as running:
            rules, examined = None, Conduct()
            while True:
                wanted = self._rules_for(len(self._files) - len(self._stopped))
                if rules != wanted:
                    rules = wanted
                    losses, examined = self._examine(rules, running)
                    continue
                names = tuple(self._players)
                if len(names) < rules.players:
                    seating, played = np.zeros((rules.players, 0), np.uint8), unplayed({})
                    break
                seating, dice = round_robin(len(names), rules.players, games, self._seed)
                played = self._play(
                    Fixtures(rules, names, self._seed, seating, dice, forfeit), executor
                )
                if not played.stopped:
                    break
                for name, reason in played.stopped.items():
                    self._stop(name, reason)
        # A fault that came only in the exam is reported too.
        for name in examined.faults.keys() - played.conduct.faults.keys() - self._stopped.keys():
            played.conduct.faults[name] = examined.faults[name]
            played.conduct.fault_counts[name] = examined.fault_counts[name]
            played.conduct.asked[name] += examined.asked[name]
        for doubt in played.conduct.doubts.values():
            warnings.warn(doubt, stacklevel=3)
        standings = Standings(
            rules, names, self._seed, seating, played.winners, played.conduct, forfeit
        )
        return Tournament(standings, losses, self._stopped, self._handed.skipped)

    def _orders(self, name: str, rules: Rules) -> Orders:
        return Orders(self._files[name], rules, self._seconds)

    def _stop(self, name: str, reason: str) -> None:
        self._stopped[name] = f"{name} was stopped: {self._files[name].file} {reason}"
        self._players.pop(name).close()

    def _examine(self, rules: Rules, running: ExitStack) -> tuple[Losses, Conduct]:
        """Start each entrant, and put the same choices to it."""
        coach = to_hand(rules, None) if rules.tokens > 1 else None
        exam = coach and exam_by(coach, EXAM_CHOICES, self._seed)
        states = exam.states if exam else []
        questions: list[Question] = [
            (s.positions, s.turn, s.die or 0, s.sixes, n) for n, s in enumerate(states)
        ]
        losses, conduct = Losses({}, coach.basis if coach else ""), Conduct()
        running.close()
        with progress_bar("Trying the bots", len(self._files), "files") as show:
            for done, name in enumerate((n for n in self._files if n not in self._stopped), 1):
                player = running.enter_context(closing(FileEntrant(self._orders(name, rules))))
                self._players[name] = player
                try:
                    player.load()
                    answers = player.ask(questions)
                except StoppedError as error:
                    self._stop(name, str(error))
                else:
                    note_conduct(conduct, name, answers)
                    if exam:  # a fault counts as the worst move
                        faulted = np.equal(answers.tokens, FAULT)
                        marks = np.where(
                            faulted, exam.losses.max(axis=0), exam.marks(answers.tokens)
                        )
                        losses.marks[name] = marks
                show(done)
        return losses, conduct

    def _play(self, whole: Fixtures, executor: Executor | None) -> Played:
        def here(part: Fixtures, report: Report) -> Played:
            return Lockstep(part, list(self._players.values())).run(report)

        orders = [self._orders(name, whole.rules) for name in whole.names]
        with TemporaryDirectory(prefix="dragonwidgets-") as flag:
            away = partial(play_files, orders, Path(flag))
            return play_all(whole, here, lambda: away, executor, _GAMES_AT_ONCE)
