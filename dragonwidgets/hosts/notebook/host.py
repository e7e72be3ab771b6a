"""The host of the boards that a user's own code makes."""

from functools import cache
from threading import Thread
from weakref import WeakValueDictionary

from dragonwidgets.boards.common.page import Page
from dragonwidgets.hosts.notebook import greeting
from dragonwidgets.hosts.thoughts import OnAThread, WithinALimit
from dragonwidgets.match.match import Match
from dragonwidgets.table.clock import Clock
from dragonwidgets.table.host import Host
from dragonwidgets.table.seatings.one_device import OneDevice
from dragonwidgets.table.table import Table
from dragonwidgets.work.slices import Slices
from dragonwidgets.work.workers import AtOnce, Workers

# Each kind keeps its results, for all of this kernel's boards.
_threads, _slices, _at_once = Workers(), Slices(), AtOnce()
_tables: WeakValueDictionary[tuple[int, int], Table[OneDevice]] = WeakValueDictionary()


@cache
def has_threads() -> bool:
    try:
        Thread().start()
    except RuntimeError:  # as in JupyterLite
        return False
    return True


class NotebookPage(Page):
    """A page in a notebook. It keeps to the cell's loop, since callbacks may run on another."""

    def __init__(self) -> None:
        clock = Clock(greeting.answering)
        workers, think = (_threads, OnAThread) if has_threads() else (_slices, WithinALimit)
        super().__init__(Host(workers if clock.ticks else _at_once, think), clock)
        self.host.clock = Clock(greeting.answering)  # a table speaks no board's language

    @property
    def is_on_its_way(self) -> bool:
        return greeting.page_is_on_its_way()

    def note_greeting(self) -> None:
        greeting.note_greeting()

    def table_for(self, match: Match, owner: str = "") -> Table[OneDevice]:
        """Gives the one table of all the boards that show this match."""
        return _tables.setdefault((id(match), id(self.clock.loop)), super().table_for(match))
