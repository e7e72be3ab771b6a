"""Hand-ins as players for the runner. Each is asked for one move at a time."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import gettempdir
from threading import Event, Thread
from time import perf_counter
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.data.unread import Usage, unread_data
from dragonwidgets.arena.hand_ins.hand_in import HandIn, Note
from dragonwidgets.arena.hand_ins.reading.download import HandIns
from dragonwidgets.arena.hand_ins.running.child import LOAD, PREPARE, SEED, SIT
from dragonwidgets.arena.hand_ins.running.process import BotProcess, EndedError, NoBotError
from dragonwidgets.arena.hand_ins.running.sandbox import must_confine
from dragonwidgets.arena.hand_ins.running.warden import LOOK_SECONDS
from dragonwidgets.arena.hand_ins.scratch import scratch_folder
from dragonwidgets.batch.plain import Player
from dragonwidgets.engine.errors import BotError, MachineError, TooSlowError, flag, number
from dragonwidgets.engine.state import Move, Rules, State
from dragonwidgets.files import allow_open_files
from dragonwidgets.rulebook.pasting import to_repeat

USUAL_MOVE_SECONDS = 0.1
USUAL_LOAD_SECONDS = 120

_START_SECONDS = 60  # for our own imports
_MOST_CRASHES = 3  # each of which costs a loading, before it is stopped
_OVERRUN_SECONDS = 40  # that its slow moves may cost in all
_WAIT_SECONDS = 30  # as it loads, and as much again in all its moves
_WAIT_SECONDS_A_MOVE = 10
_FILES_OF_ALL = 2_400  # three for each of 200 entrants, on a worker with four threads


class Limits(NamedTuple):
    move_seconds: float
    load_seconds: float
    confined: bool
    folder: Path  # the caller's. A worker that can see it works in it, and is swept up with it.
    last_try: bool = True  # so what only may be the machine's fault is the student's

    @property
    def most_overruns(self) -> int:
        return max(10, round(_OVERRUN_SECONDS / self.move_seconds))

    @property
    def wait_seconds(self) -> float:
        return _WAIT_SECONDS * max(1, self.load_seconds / USUAL_LOAD_SECONDS)


def limits_for(
    hand_ins: HandIns, move_seconds: object, load_seconds: object, unconfined: object
) -> Limits:
    """Reads the options of a call."""
    move = USUAL_MOVE_SECONDS if move_seconds is None else move_seconds
    load = USUAL_LOAD_SECONDS if load_seconds is None else load_seconds
    seconds = number("move_seconds", move, 0.001, 60), number("load_seconds", load, 0.1, 3_600)
    confined = must_confine(hand_ins.own, flag("unconfined", unconfined))
    return Limits(*seconds, confined, hand_ins.folder)


class StoppedError(Exception):
    """An entrant can play no more. Its arguments are the entrant's label, and the whole report."""


class Entrant:
    """After a crash it forfeits that game, and is loaded afresh.

    Any method raises MachineError for trouble that is not the student's.
    """

    def __init__(self, hand_in: HandIn, limits: Limits, folder: Path) -> None:
        self.hand_in, self._limits, self._folder = hand_in, limits, folder
        self.process: BotProcess | None = None
        self.seconds = 0.0  # on the wall, that its moves have taken
        self._notes, self._usage = list[str](), Usage()
        self._seat, self._keys, self._has_loaded = b"", [0, 0], False
        self._crashes = self._overruns = 0
        self._waited = 0.0
        self._loading_since: float | None = None

    @property
    def is_too_slow(self) -> bool:
        return self._overruns > self._limits.most_overruns

    @property
    def seconds_loading(self) -> float:
        """How long it has been loading, if it is doing so now."""
        since = self._loading_since
        return 0 if since is None else perf_counter() - since

    def notes(self) -> list[Note]:
        """Says what happened as it ran. Call it once the entrant is closed."""
        unread = unread_data(self.hand_in, self._usage) if self._has_loaded else []
        return [*map(Note, self._notes), *unread]

    def start(self) -> None:
        """Lets Python get ready, which runs none of the student's code."""
        if self.hand_in.main and not self.process:
            given = self.hand_in, self._folder, self._limits.confined
            try:
                self.process = BotProcess(*given, self._notes, self._usage)
            except OSError as error:
                raise MachineError(
                    f"{self.hand_in.main} could not be copied and started: {error}."
                ) from None

    def load(self) -> None:
        """Raises StoppedError if there is no bot."""
        self.start()
        if not (process := self.process):
            raise self._stopped("")
        is_ready, self._loading_since = False, perf_counter()
        try:
            process.ask([PREPARE, self.hand_in.main], _START_SECONDS, _START_SECONDS)
            is_ready = True
            process.ask([LOAD, None], self._limits.load_seconds, self._limits.wait_seconds)
            if verdict := process.warden.weigh():  # or a quick hand-in might pass between looks
                raise EndedError(verdict)
        except (EndedError, BotError) as error:
            self.close()
            if not is_ready and not isinstance(error, NoBotError):
                raise MachineError(f"Python {error}, before {self.hand_in.main} was run.") from None
            ending = "" if str(error).endswith((".", ":")) else ", as it loaded."
            raise self._stopped(f"{self.hand_in.main} {error}{ending}") from None
        finally:
            self._loading_since = None
        self._has_loaded = True

    def player(self, rules: Rules) -> Player:
        self._seat = pickle.dumps((self.hand_in.name, rules, self._limits.move_seconds))
        self._sit()
        return Player(self.hand_in.label, self._choose, begin=self._begin)

    def close(self) -> None:
        process, self.process = self.process, None
        if not process:
            return
        process.close()
        if process.copy.was_short_of_room and not process.warden.verdict:
            raise MachineError(
                f"The disk of {gettempdir()} is full. Make room, or set TMPDIR to another folder."
            )
        if process.suspicion and not self._limits.last_try:
            raise MachineError(process.suspicion)

    def _sit(self) -> None:
        assert self.process is not None
        try:
            self.process.ask([SIT, self._seat], _START_SECONDS, _WAIT_SECONDS_A_MOVE)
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
        process, limits = self.process, self._limits
        assert process is not None
        # The moves too: just after a switch of processes, Python is slow to work them out again.
        question = state[1:], list(map(tuple, moves))
        began, waited = perf_counter(), process.warden.waited
        try:
            return moves[
                process.ask(question, limits.move_seconds, _WAIT_SECONDS_A_MOVE, len(moves))
            ]
        except TooSlowError:
            self._overruns += 1
            raise
        except EndedError as error:
            self.close()
            self._crashes, fault = self._crashes + 1, f"{self.hand_in.main} {error}"
            if self._crashes > _MOST_CRASHES:
                report = f"It was stopped after {self._crashes} crashes. The last: {fault}"
                raise self._stopped(f"{report}\n{to_repeat(state)}") from None
            raise BotError(fault) from None
        finally:
            self.seconds += perf_counter() - began
            self._waited += process.warden.waited - waited
            if self._waited > limits.wait_seconds:
                raise self._stopped(
                    f"It was stopped, as its moves spent over {limits.wait_seconds:g} s in all "
                    "on waiting. A bot has nothing to wait for."
                ) from None

    def _stopped(self, words: str) -> StoppedError:
        return StoppedError(self.hand_in.label, words)


@contextmanager
def watched(hand_ins: Sequence[HandIn], limits: Limits) -> Iterator[list[Entrant]]:
    """Makes entrants that are yet to load. Their limits hold until the block ends them."""
    allow_open_files(_FILES_OF_ALL)
    entrants, finished = list[Entrant](), Event()

    def watch() -> None:
        while not finished.wait(LOOK_SECONDS):
            for process in filter(None, [entrant.process for entrant in entrants]):
                process.warden.look()

    with ExitStack() as stack:
        folder = stack.enter_context(
            scratch_folder(limits.folder if limits.folder.exists() else None)
        )
        for hand_in in hand_ins:
            entrants.append(stack.enter_context(closing(Entrant(hand_in, limits, folder))))
        (watcher := Thread(target=watch, daemon=True)).start()
        stack.callback(watcher.join)
        stack.callback(finished.set)
        yield entrants
