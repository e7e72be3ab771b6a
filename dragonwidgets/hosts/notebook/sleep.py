"""Puts a board to sleep once it has left the page. A mistake costs little, since it wakes."""

from dataclasses import dataclass, field
from itertools import count
from time import monotonic
from typing import Any
from weakref import WeakKeyDictionary

from dragonwidgets.boards.board import Board
from dragonwidgets.hosts.notebook.greeting import Request, current_request, shell
from dragonwidgets.table.clock import Clock

_SOON_SECONDS = 0.1  # after a cell has ended
_MOVING_SECONDS = 1.0  # that a board may be off the page, on its way to another place

_numbers = count()


@dataclass
class _Spell:
    """A board's time awake, which began with a request."""

    request: Request
    clock: Clock
    is_for_a_page: bool  # else the user may only be holding it, or about to publish it
    number: int = field(default_factory=lambda: next(_numbers))
    is_seen: bool = False
    views: int = 0
    changed: float = 0  # when it woke, or gained or lost a view

    def note_views(self, views: int) -> None:
        self.views, self.changed = views, monotonic()
        self.is_seen |= views > 0


_awake: WeakKeyDictionary[Board, _Spell] = WeakKeyDictionary()
_latest_run: dict[str, str] = {}  # by cell


def _has_left(spell: _Spell) -> bool:
    request = spell.request
    if spell.views or monotonic() < spell.changed + _MOVING_SECONDS:
        return False
    if spell.is_seen or (request.cell and _latest_run[request.cell] != request.id):
        return True
    # It was replaced before the page came to draw it, if the page has drawn a later one.
    later = (other for other in list(_awake.values()) if other.number > spell.number)
    return spell.is_for_a_page and any(o.is_seen and o.request != request for o in later)


def _sweep() -> None:
    for board in [board for board, spell in list(_awake.items()) if _has_left(spell)]:
        del _awake[board]
        board._sleep()  # noqa: SLF001 - it is for hosts, and not for users


def _sweep_soon(clock: Clock) -> None:
    clock.call(lambda: clock.later(_MOVING_SECONDS + _SOON_SECONDS, _sweep))


def _note_views(change: Any) -> None:
    if spell := _awake.get(change.owner):
        spell.note_views(change.new)
        _sweep_soon(spell.clock)


def _after_a_cell(_result: object) -> None:
    if _awake:
        _sweep_soon(Clock())


def watch(board: Board, clock: Clock, *, is_for_a_page: bool = False) -> None:
    """Watches a board that has been made, woken or displayed. Outside a kernel none sleeps."""
    if (request := current_request()) is None or not clock.ticks:
        return
    if request.cell:
        _latest_run[request.cell] = request.id
    views = board._view_count  # noqa: SLF001 - ipywidgets has no public name for it
    _awake[board] = spell = _Spell(request, clock, is_for_a_page or request.is_a_callback)
    spell.note_views(views)
    board.observe(_note_views, "_view_count")
    shell().events.register("post_run_cell", _after_a_cell)


def forget(board: Board) -> None:
    _awake.pop(board, None)
