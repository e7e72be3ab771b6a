"""What the teacher has chosen for a class. The store keeps it as JSON."""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from dragonwidgets.engine.moves import Faces

CODE_LENGTH = 5  # of what pupils type to join
LOAD = 2  # a loaded die's favourite face has this many times its fair weight


@dataclass(frozen=True)
class Plan:
    link: str  # the game and its options, as a link's query
    size: int  # of a table; 1 is everybody alone against the computer
    mystery: bool = False
    favourite: int | None = None  # the face that the die is loaded for
    revealed: bool = False
    curves: list[str] = field(default_factory=list)  # the charts that show what to expect
    paused: bool = False
    filling: bool = False  # bots take the seats that are empty
    round: int = 1
    tables: list[str] = field(default_factory=list)  # their matches
    timer: int = 0  # the seconds after which a pupil's turn is played for them, if any
    switched: dict[str, bool] = field(default_factory=dict)  # extras, whatever the link says
    nameless: bool = False  # it was not used for so long that its names were taken out

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Raises ValueError or TypeError if the text is damaged."""
        plan = cls(**json.loads(text))
        if not all(isinstance(match, str) for match in plan.tables):
            raise TypeError("a table is known by its match's id")
        if not isinstance(plan.switched, dict):
            raise TypeError("the extras are known by their names")
        return plan

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def die(self, fair: Faces) -> Faces:
        return tuple((roll, n * (LOAD if roll == self.favourite else 1)) for roll, n in fair)
