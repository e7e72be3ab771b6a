"""A pupil of a class, as they sit now."""

from typing import NamedTuple

from dragonwidgets.table.seatings.school import InAClass
from dragonwidgets.table.table import Table

ClassTable = Table[InAClass]


class Pupil(NamedTuple):
    visitor: str
    table: ClassTable
    seat: int

    @property
    def name(self) -> str:
        return self.table.match.names[self.seat]

    @property
    def key(self) -> str:
        """What the teacher's page knows the pupil by, whoever else comes and goes."""
        return self.visitor[:16]
