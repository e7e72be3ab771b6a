"""What the teacher has chosen for a class. The store keeps it as JSON."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from typing import Self

from dragonwidgets.engine.errors import OptionError, quote, unknown
from dragonwidgets.engine.moves import Faces

CHARTS = ("faces", "waits", "lengths", "wins")
DICE = {
    "fair": "Fair, as everybody knows",
    "loaded": "A mystery: secretly loaded",
    "unloaded": "A mystery: secretly fair",
    "either": "A mystery: loaded or not, by a coin toss",
}
TIMERS = (0, 10, 20, 30, 60)
LOAD = 2  # a loaded die's favourite face has this many times its fair weight

# No vowels, so no words; and none of the letters that look like digits or like each other.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 5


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
    nameless: bool = False  # it was not used for so long that its names were taken out

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def die(self, fair: Faces) -> Faces:
        return tuple((roll, n * (LOAD if roll == self.favourite else 1)) for roll, n in fair)


def choose_favourite(kind: str, face: str, rolls: tuple[int, ...]) -> int | None:
    """`face` is a roll, or blank for any."""
    if kind not in DICE:
        raise unknown("die", kind, DICE)
    if face and face not in map(str, rolls):
        raise OptionError(f"This die has no face {quote(face)} to load.")
    loaded = kind == "loaded" or (kind == "either" and secrets.randbelow(2))
    return (int(face) if face else secrets.choice(rolls)) if loaded else None


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed[:40])).upper()
