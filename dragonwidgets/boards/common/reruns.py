"""Closes the boards that re-running a cell leaves behind. ipywidgets alone keeps them for ever."""

import gc
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython
from ipywidgets import Box

from dragonwidgets.boards.table.clock import Clock

_MOST_ITEMS_SEARCHED = 1000


class _Origin(NamedTuple):
    cell: str
    run: str


_origins: WeakKeyDictionary[Box, _Origin] = WeakKeyDictionary()
_latest_run: dict[str, str] = {}


def _contents(value: Any) -> Iterable[object]:
    if isinstance(value, Box):
        return tuple(value.children)
    if isinstance(value, dict):
        return value.values()
    return value if isinstance(value, list | tuple | set) else ()


def _named(shell: Any) -> set[int]:
    """What the user's variables hold, directly or one level down; not IPython's own history."""
    held = set()
    for name, value in list(shell.user_ns.items()):
        if name not in shell.user_ns_hidden:
            held |= {id(value), *map(id, islice(_contents(value), _MOST_ITEMS_SEARCHED))}
    return held


def _close_unwanted(shell: Any) -> int:
    replaced = [board for board, (cell, run) in list(_origins.items()) if _latest_run[cell] != run]
    # ipywidgets has no public name for its count of a widget's views.
    unseen = [board for board in replaced if not board._view_count]  # noqa: SLF001
    named = _named(shell) if unseen else set()
    unwanted = [board for board in unseen if id(board) not in named]
    for board in unwanted:
        del _origins[board]
        board.close()
    return len(unwanted)


def _sweep(shell: Any) -> None:
    if _close_unwanted(shell):
        # Widgets hold each other in cycles, and dozens of boards would pile up before Python looks.
        gc.collect()


def retire_predecessors(board: Box, clock: Clock) -> None:
    """A board from an earlier run of this cell closes once it is neither shown nor named."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell:
        _latest_run[cell] = request["header"]["msg_id"]
        _origins[board] = _Origin(cell, _latest_run[cell])

        def sweep_soon(_change: object = None) -> None:
            # Later, so that the cell has ended, and given its variables their new values.
            clock.call(lambda: clock.later(0.1, lambda: _sweep(shell)))

        board.observe(sweep_soon, "_view_count")
        sweep_soon()
