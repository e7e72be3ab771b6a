"""Tells when a board has left the page for good, and then closes it unless somebody holds it."""

import gc
from dataclasses import dataclass
from itertools import count
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

from ipywidgets import Box, Output

from dragonwidgets.boards.freeing.holders import all_widgets, is_in_an_output, not_held
from dragonwidgets.boards.table.clock import Clock
from dragonwidgets.boards.table.page import get_ipython

_SOON_SECONDS = 0.1  # so that the cell has ended, and given its variables their new values
_MOVING_SECONDS = 1.0  # that a board may be off the page, on its way to another place


@dataclass
class _Life:
    number: int
    clock: Clock
    cell: str | None
    request: str  # the run of a cell, or the widget's message, that made it
    in_callback: bool
    captured: bool  # it was made inside `with output:`, as under `interact`
    seen: bool = False
    left: float = 0  # when it last lost a view


_lives: WeakKeyDictionary[Box, _Life] = WeakKeyDictionary()
_latest_run: dict[str, str] = {}
_numbers = count()


def _views(board: Box) -> int:
    return int(board._view_count)  # noqa: SLF001 - ipywidgets has no public name for it


def _is_gone(board: Box, life: _Life) -> bool:
    if _views(board):
        return False
    if life.cell and _latest_run[life.cell] != life.request:
        return True
    if life.seen:
        return monotonic() >= life.left + _MOVING_SECONDS
    # It was replaced before the page came to draw it, if the page has drawn a later one.
    later = [other for other in list(_lives.values()) if other.seen and other.number > life.number]
    passed = life.in_callback and any(other.request != life.request for other in later)
    return bool(passed or (life.captured and later)) and not is_in_an_output(board)


def _sweep() -> None:
    gone = [board for board, life in list(_lives.items()) if _is_gone(board, life)]
    if unwanted := gone and not_held(gone, get_ipython()):
        for board in unwanted:
            board.close()
        # Widgets hold each other in cycles, and dozens of boards would pile up before Python looks.
        del gone, unwanted, board
        gc.collect()


def _sweep_after(seconds: float, clock: Clock) -> None:
    clock.call(lambda: clock.later(seconds, _sweep))


def _after_a_cell(_result: object) -> None:
    """It may have let go of a board."""
    if _lives:
        _sweep_after(_SOON_SECONDS, Clock())


def _note_views(change: Any) -> None:
    if life := _lives.get(change.owner):
        life.seen, life.left = life.seen or change.new > 0, monotonic()
        _sweep_after(_MOVING_SECONDS + _SOON_SECONDS, life.clock)


def watch(board: Box, clock: Clock) -> None:
    """Outside a notebook's kernel, nothing is closed."""
    shell = get_ipython()
    if not (request := getattr(shell, "parent_header", None)):
        return
    header, cell = request["header"], request.get("metadata", {}).get("cellId")
    if cell:
        _latest_run[cell] = header["msg_id"]
    captured = any(isinstance(out, Output) and out.msg_id for out in all_widgets())
    in_callback = header["msg_type"] != "execute_request"
    _lives[board] = _Life(next(_numbers), clock, cell, header["msg_id"], in_callback, captured)
    board.observe(_note_views, "_view_count")
    shell.events.register("post_run_cell", _after_a_cell)


def forget(board: Box) -> None:
    _lives.pop(board, None)
