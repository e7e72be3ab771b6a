"""Dice whose n-th roll is fixed in advance, so that going back never changes what comes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from random import Random

from dragonwidgets.engine.checks import check_roll
from dragonwidgets.engine.errors import IllegalActionError, OptionError, quote
from dragonwidgets.engine.limits import MAX_ROLLS, seed_or_fresh
from dragonwidgets.engine.moves import USUAL_DIE, Faces


class Dice:
    """A script, a seeded stream, or a script that a seeded stream takes over from."""

    def __init__(
        self, seed: int | None = None, script: Iterable[int] | None = None, faces: Faces = USUAL_DIE
    ) -> None:
        self.faces, self._slots = faces, _slots(faces)
        self.script = () if script is None else _read_script(script, faces)
        self.seed = None if seed is None and script is not None else seed_or_fresh(seed)
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._draw = Random(self.seed or 0).random
        self._draws: list[float] = []

    def __reduce__(self) -> tuple[object, ...]:
        """A copy draws the same numbers from a generator of its own."""
        return Dice, (self.seed, self.script, self.faces)

    def die(self, index: int) -> int:
        if index < len(self.script):
            return self.script[index]
        if self.seed is None:
            raise IllegalActionError(
                "The scripted dice have run out. Script more of them, or pass seed= as well "
                "to go on with random ones."
            )
        if index >= MAX_ROLLS:
            raise IllegalActionError(f"A match can have at most {MAX_ROLLS:,} rolls.")
        return self._slots[int(self._at(index))]

    def luck(self, index: int) -> float:
        """A number in [0, 1) for a random choice at this roll, independent of its die."""
        if index < 0:  # the roll that waited in a match's first position
            return Random(f"waiting {self.seed}").random()
        return self._at(index) % 1

    def after(self, rolls: int, faces: Faces) -> "Dice":
        """The dice for a rematch: the rest of the script, and a new stream drawn from this one."""
        seed = None if self.seed is None else Random(f"rematch {self.seed}").getrandbits(128)
        return Dice(seed, self.script[rolls:], faces)

    def _at(self, index: int) -> float:
        while len(self._draws) <= index:
            self._draws.append(self._draw() * len(self._slots))
        return self._draws[index]


@lru_cache(maxsize=16)
def _slots(faces: Faces) -> tuple[int, ...]:
    """Each roll, as often as its weight says."""
    return tuple(roll for roll, weight in faces for _ in range(weight))


def _read_script(script: object, faces: Faces) -> tuple[int, ...]:
    if isinstance(script, str | bytes) or not isinstance(script, Iterable):
        raise OptionError(f"dice must be a list of rolls such as [6, 3, 1], not {quote(script)}.")
    if isinstance(script, Mapping) or (isinstance(script, set | frozenset) and len(script) > 1):
        raise OptionError(
            f"dice must list the rolls in order, such as [6, 3, 1], not {quote(script)}. For a "
            "loaded die, pass its weights as faces."
        )
    rolls = tuple(islice(script, MAX_ROLLS + 1))
    if len(rolls) > MAX_ROLLS:
        raise OptionError(f"dice can script at most {MAX_ROLLS:,} rolls.")
    possible = tuple(roll for roll, _ in faces)
    return tuple(check_roll(f"dice[{index}]", die, possible) for index, die in enumerate(rolls))
