"""Dice whose n-th roll is fixed in advance, so that going back never changes what comes."""

import secrets
from collections.abc import Iterable, Mapping
from itertools import islice
from random import Random

from dragonwidgets.engine.errors import IllegalActionError, OptionError, quote, whole_number

MAX_SEED = 2**128 - 1
MAX_ROLLS = 100_000


def seed_or_fresh(seed: object) -> int:
    return secrets.randbits(128) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


class Dice:
    """A script, a seeded stream, or a script that a seeded stream takes over from."""

    def __init__(self, seed: int | None = None, script: Iterable[int] | None = None) -> None:
        self.script = () if script is None else _read_script(script)
        self.seed = None if seed is None and script is not None else seed_or_fresh(seed)
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._draw = Random(self.seed or 0).random
        self._draws: list[float] = []

    def __reduce__(self) -> tuple[object, ...]:
        """A copy draws the same numbers from a generator of its own."""
        return Dice, (self.seed, self.script)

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
        return int(self._at(index)) + 1

    def luck(self, index: int) -> float:
        """A number in [0, 1) for a random choice at this roll, independent of its die."""
        if index < 0:  # the roll that waited in a match's first position
            return Random(f"waiting {self.seed}").random()
        return self._at(index) % 1

    def after(self, rolls: int) -> "Dice":
        """The dice for a rematch: the rest of the script, and a new stream drawn from this one."""
        seed = None if self.seed is None else Random(f"rematch {self.seed}").getrandbits(128)
        return Dice(seed, self.script[rolls:])

    def _at(self, index: int) -> float:
        while len(self._draws) <= index:
            self._draws.append(self._draw() * 6)
        return self._draws[index]


def _read_script(script: object) -> tuple[int, ...]:
    if isinstance(script, str | bytes) or not isinstance(script, Iterable):
        raise OptionError(f"dice must be a list of rolls such as [6, 3, 1], not {quote(script)}.")
    if isinstance(script, Mapping) or (isinstance(script, set | frozenset) and len(script) > 1):
        raise OptionError(
            f"dice must list the rolls in order, such as [6, 3, 1], not {quote(script)}. For a "
            "loaded die, draw them first: random.choices(faces, weights, k=1000)."
        )
    rolls = tuple(islice(script, MAX_ROLLS + 1))
    if len(rolls) > MAX_ROLLS:
        raise OptionError(f"dice can script at most {MAX_ROLLS:,} rolls.")
    return tuple(whole_number(f"dice[{index}]", die, 1, 6) for index, die in enumerate(rolls))
