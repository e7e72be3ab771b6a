"""Estimates what solving a large game takes, and finds what the machine has."""

from contextlib import suppress
from math import ceil
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from dragonwidgets.chances.exact.moves import every_move
from dragonwidgets.chances.exact.numbering import Parts
from dragonwidgets.chances.exact.stages import Layout, Stage

_SAMPLED_ROLLS = 40_000
_BYTES_BESIDES = 100_000_000  # of the layout, and of one block's work
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


class Cost(NamedTuple):
    """Of one position."""

    seconds: float
    bytes: float

    def memory(self, stages: list[Stage], at_once: int) -> int:
        largest = sorted(stage.size for stage in stages)[-at_once:]
        return int(self.bytes * sum(largest)) + _BYTES_BESIDES


def cost_of(layout: Layout, stage: Stage) -> Cost:
    """Lists the moves from a sample of the stage's positions, and times that."""
    numbering, faces, random = layout.numbering, len(layout.rules.rolls), np.random.default_rng(0)
    count = max(1, _SAMPLED_ROLLS // faces)
    pairs = np.array([random.choice(layout.members[band], 50 * count) for band in stage.bands])
    mine, theirs = pairs[:, np.argsort(~numbering.fit(*pairs), kind="stable")[:count]]
    parts, seconds = Parts(0 * mine, 0 * mine, mine, theirs), []
    for _ in range(3):
        start = perf_counter()
        moves = every_move(numbering, 0, parts)
        seconds.append(perf_counter() - start)
    exits = np.count_nonzero(layout.places(moves.after) < stage.start)
    # As value_iteration.py keeps them: an exit's worth is there twice while it is put in its slot.
    held = 4 * len(moves.turn) + 16 * exits + (2 * faces + 46) * count
    # Listing a move takes longer with more tokens, and sweeping it does not. Fitted to two games.
    slower = 1.3 + 8 / layout.rules.tokens
    return Cost(slower * min(seconds) / count, float(held) / count)


def free_memory() -> int:
    import psutil  # Pyodide has none

    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # psutil sees a container's host
        free = min(free, int(_CONTAINER_LIMIT.read_text()) - psutil.Process().memory_info().rss)
    return free


def in_bytes(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{ceil(max(0, count) / 1e6)} MB"


def in_time(seconds: float) -> str:
    unit, length = ("hours", 3_600) if seconds >= 7_200 else ("minutes", 60)
    return f"{seconds / length:.0f} {unit}" if seconds >= 90 else "a minute"
