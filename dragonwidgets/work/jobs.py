"""A piece of slow work, and how it tells of its progress."""

import pickle
import traceback
from collections.abc import Callable, Generator, Hashable
from contextvars import ContextVar
from enum import Enum, auto
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from dragonwidgets.engine.errors import DragonError
from dragonwidgets.slow import Report, Slow, finish

T = TypeVar("T")

_REPORT_SECONDS = 0.25

_listener: ContextVar[Report] = ContextVar("listener")


class Lane(Enum):
    """A kind of work with a queue of its own, so that a link never waits for a training."""

    QUICK = auto()  # links, forms, files, a hint, the expert's move
    DRAWING = auto()  # scenery, and the board maker's pictures
    CHANCES = auto()  # odds, reviews and forecasts
    STUDY = auto()  # the expert's preparation for new rules


class Job(NamedTuple, Generic[T]):
    """Work for the workers. It and its result must both be fit to pickle.

    Jobs with the same `key` are done once, and their result is kept for later ones.
    """

    work: Callable[[], T | Slow[T]]
    lane: Lane = Lane.QUICK
    key: Hashable | None = None
    tries: int = 2  # where the machine is at fault, as when a worker dies


def report(share: float) -> None:
    """Tells the share that is done, for a job that cannot pause. It raises once cancelled."""
    _listener.get()(share)


def begin(work: Callable[[], T | Slow[T]]) -> Slow[T]:
    """Gives any job's work as slow work. That of a plain function is done in one go."""
    started = work()
    result: T = (yield from started) if isinstance(started, Generator) else started
    return result


def run_reporting(work: Callable[[], T | Slow[T]], listener: Report) -> T:
    """Does a job's work. The listener hears of its progress a few times a second at most."""
    told = monotonic()

    def now_and_then(share: float) -> None:
        nonlocal told
        if monotonic() > told + _REPORT_SECONDS:
            told = monotonic()
            listener(float(share))

    token = _listener.set(now_and_then)
    try:
        return finish(begin(work), now_and_then)
    finally:
        _listener.reset(token)


def outcome_of(request: bytes, tell: Report) -> bytes | Exception:
    """Does pickled work and pickles its result, for a worker that shares no memory."""
    try:
        return pickle.dumps(run_reporting(pickle.loads(request), tell))
    except (DragonError, OSError) as error:
        return error
    except Exception as error:  # not every error can be pickled, and none keeps its traceback
        plain = RuntimeError(f"{type(error).__name__}: {error}")
        plain.add_note(traceback.format_exc())
        return plain
