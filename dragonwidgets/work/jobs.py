"""A piece of slow work, and how it tells of its progress."""

import pickle
import traceback
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from enum import Enum, auto
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

from dragonwidgets.engine.errors import DragonError

T = TypeVar("T")

Report = Callable[[float], None]

_REPORT_SECONDS = 0.25

_listener: ContextVar[Report] = ContextVar("listener")


class Lane(Enum):
    """Each kind of work has its own queue, so that a link never waits for a training."""

    QUICK = auto()  # links, forms, files, a hint, the expert's move
    DRAWING = auto()  # scenery, and the board maker's pictures
    CHANCES = auto()  # odds, reviews and forecasts
    STUDY = auto()  # the expert's preparation for new rules


class Job(NamedTuple, Generic[T]):
    """`work` and its result must both be fit to pickle.

    Jobs with the same `key` are done once, and their result is kept for later ones.
    """

    work: Callable[[], T]
    lane: Lane = Lane.QUICK
    key: Hashable | None = None


def report(share: float) -> None:
    """For a job to call with the share that is done. It raises if the job has been cancelled."""
    _listener.get()(share)


def run_reporting(work: Callable[[], T], listener: Report) -> T:
    """The listener hears of its progress a few times a second at most."""
    told = monotonic()

    def now_and_then(share: float) -> None:
        nonlocal told
        if monotonic() > told + _REPORT_SECONDS:
            told = monotonic()
            listener(float(share))

    token = _listener.set(now_and_then)
    try:
        return work()
    finally:
        _listener.reset(token)


def outcome_of(request: bytes, tell: Report) -> bytes | Exception:
    """For a worker that shares no memory: both the work and its result are pickled."""
    try:
        return pickle.dumps(run_reporting(pickle.loads(request), tell))
    except (DragonError, OSError) as error:
        return error
    except Exception as error:  # not every error can be pickled, and none keeps its traceback
        plain = RuntimeError(f"{type(error).__name__}: {error}")
        plain.add_note(traceback.format_exc())
        return plain
