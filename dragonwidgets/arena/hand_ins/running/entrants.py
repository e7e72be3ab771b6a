"""Hand-ins as players for the runner. Each is asked for one move at a time."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.hand_in import HandIn, HandIns
from dragonwidgets.arena.hand_ins.running.child import LOAD, PREPARE, SEED, SIT
from dragonwidgets.arena.hand_ins.running.process import LOOK_SECONDS, BotProcess, EndedError
from dragonwidgets.arena.hand_ins.running.sandbox import must_confine
from dragonwidgets.batch.plain import Player
from dragonwidgets.engine.errors import BotError, flag, number
from dragonwidgets.engine.state import Move, Rules, State
from dragonwidgets.files import allow_open_files
from dragonwidgets.rulebook.pasting import to_repeat

USUAL_MOVE_SECONDS = 0.1
USUAL_LOAD_SECONDS = 120

_START_SECONDS = 30  # for our own imports
_MOST_ACCIDENTS = 3  # crashes and stalls, each of which costs seconds, before it is stopped
_FILES_OF_ALL = 2_400  # three for each of 200 entrants, on a worker with four threads


class Limits(NamedTuple):
    move_seconds: float
    load_seconds: float
    confined: bool
    flag: Path  # a worker that can see this folder is on the caller's machine, and stops if it goes


@contextmanager
def limits_for(
    hand_ins: HandIns, move_seconds: object, load_seconds: object, unconfined: object
) -> Iterator[Limits]:
    """From the options of a call. They hold until the block ends."""
    move = USUAL_MOVE_SECONDS if move_seconds is None else move_seconds
    load = USUAL_LOAD_SECONDS if load_seconds is None else load_seconds
    seconds = number("move_seconds", move, 0.001, 60), number("load_seconds", load, 0.1, 3_600)
    confined = must_confine(hand_ins.own, flag("unconfined", unconfined))
    with TemporaryDirectory(prefix="dragonwidgets-") as folder:
        yield Limits(*seconds, confined, Path(folder))


class StoppedError(Exception):
    """An entrant can play no more. Its arguments are the entrant's label, and the whole report."""


class Entrant:
    """After a crash it forfeits that game, and is loaded afresh. `notes` grows all along."""

    def __init__(self, hand_in: HandIn, limits: Limits) -> None:
        self.hand_in, self._limits, self.notes = hand_in, limits, list[str]()
        self.process: BotProcess | None = None
        self._seat, self._keys, self._accidents = b"", [0, 0], 0

    def start(self) -> None:
        """Let Python get ready, which runs none of the student's code."""
        if self.hand_in.main and not self.process:
            try:
                self.process = BotProcess(self.hand_in, self._limits.confined, self.notes)
            except EndedError as error:
                self.notes.append(f"{self.hand_in.main} {error}.")

    def load(self) -> None:
        """Raises StoppedError if there is no bot."""
        self.start()
        if not self.process:
            raise self._stopped("")
        try:
            self.process.ask([PREPARE, self.hand_in.main], _START_SECONDS)
            self.process.ask([LOAD, None], self._limits.load_seconds)
        except (EndedError, BotError) as error:
            self.close()
            ending = "" if str(error).endswith((".", ":")) else ", as it loaded."
            raise self._stopped(f"{self.hand_in.main} {error}{ending}") from None
        self.process.stalls = 0

    def player(self, rules: Rules) -> Player:
        self._seat = pickle.dumps((self.hand_in.name, rules, self._limits.move_seconds))
        self._sit()
        return Player(self.hand_in.label, self._choose, begin=self._begin)

    def close(self) -> None:
        process, self.process = self.process, None
        if process:
            process.close()

    def _sit(self) -> None:
        assert self.process is not None
        try:
            self.process.ask([SIT, self._seat], _START_SECONDS)
        except (EndedError, BotError) as error:
            raise self._stopped(f"{self.hand_in.main} {error}, once it had loaded.") from None

    def _begin(self, keys: Sequence[int]) -> None:
        self._keys = list(keys)
        if self.process:
            self.process.tell([SEED, self._keys])

    def _choose(self, state: State, moves: tuple[Move, ...], luck: float) -> Move:
        if not self.process:
            self.load()
            self._sit()
            self._begin(self._keys)
        process = self.process
        assert process is not None
        # The moves too: just after a switch of processes, Python is slow to work them out again.
        question = state[1:], list(map(tuple, moves))
        try:
            return moves[process.ask(question, self._limits.move_seconds, len(moves))]
        except EndedError as error:
            self.close()
            self._accidents += 1 + process.stalls
            fault, accidents = BotError(f"{self.hand_in.main} {error}"), self._accidents
        except BotError as error:
            fault, accidents = error, self._accidents + process.stalls
        if accidents > _MOST_ACCIDENTS:
            report = f"It was stopped after {accidents} crashes or stalls. The last: {fault}"
            raise self._stopped(f"{report}\n{to_repeat(state)}")
        raise fault

    def _stopped(self, words: str) -> StoppedError:
        return StoppedError(self.hand_in.label, words)


@contextmanager
def watched(hand_ins: Sequence[HandIn], limits: Limits) -> Iterator[list[Entrant]]:
    """Entrants that are yet to load. They are held to their limits, and ended with the block."""
    allow_open_files(_FILES_OF_ALL)
    entrants = [Entrant(hand_in, limits) for hand_in in hand_ins]
    local, finished = limits.flag.exists(), Event()

    def watch() -> None:
        while not finished.wait(LOOK_SECONDS):
            abandoned = local and not limits.flag.exists()
            for process in filter(None, [entrant.process for entrant in entrants]):
                process.kill() if abandoned else process.watch()

    with ExitStack() as stack:
        for entrant in entrants:
            stack.enter_context(closing(entrant))
        (watcher := Thread(target=watch, daemon=True)).start()
        stack.callback(watcher.join)
        stack.callback(finished.set)
        yield entrants
