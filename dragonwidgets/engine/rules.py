"""One frozen description of a race."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal
from weakref import WeakKeyDictionary, WeakValueDictionary

from dragonwidgets.engine.moves import Faces, Finish, MoveTables
from dragonwidgets.engine.spec import GameSpec, Side


@dataclass(frozen=True)
class BaseRules:
    """The data of `Rules`, for the modules that come before `State`."""

    spec: GameSpec
    sides: tuple[int, ...]  # each seat's colour of the board
    tokens: int
    enter_on: tuple[int, ...]
    finish: Finish
    stop_at_win: bool
    six_again: bool | Literal["always"]
    three_sixes: bool
    captures: bool
    capture_bonus: bool
    safe_cells: bool
    blockades: bool
    jumps: tuple[tuple[int, int], ...]  # (from, to) square numbers, which count from 1
    faces: Faces
    walk_in: bool
    stacking: bool
    goal_bonus: bool
    tries: int
    chain_jumps: bool
    start_on_board: bool
    goal_cells: int
    clear_start: bool
    must_enter: bool
    must_capture: bool
    again_before_jump: bool
    blank: bool = False  # no snakes or ladders are drawn, not even as scenery

    def __reduce__(self) -> tuple[Any, ...]:
        """The fields, without the tables that are built from them."""
        return _unpickled, (type(self), *(getattr(self, field.name) for field in fields(self)))

    def __repr__(self) -> str:
        rules = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self)[1:])
        return f"Rules({self.game!r}, {', '.join(rules)})"

    @property
    def game(self) -> str:
        """A preset's name, or the title of any other game."""
        return self.spec.name

    @cached_property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.sides)

    @cached_property
    def last(self) -> int:
        """The progress at the end of a path, from which a token never moves."""
        return self.spec.last

    @cached_property
    def goal(self) -> int:
        """The least progress of a token in the goal. It is `last`, unless there are goal cells."""
        return self.last + 1 - max(1, self.goal_cells)

    @cached_property
    def rolls(self) -> tuple[int, ...]:
        """What the die can show."""
        return tuple(roll for roll, _ in self.faces)

    @cached_property
    def top(self) -> int:
        """The highest roll, which is what every rule about "a 6" means."""
        return self.rolls[-1]

    @property
    def chances(self) -> dict[int, float]:
        """The probability of each roll."""
        total = sum(weight for _, weight in self.faces)
        return {roll: weight / total for roll, weight in self.faces}

    def cell(self, player: int, progress: int) -> int | None:
        """The shared cell at this progress; None in the yard, and where no rival can come."""
        return self.spec.lanes[self.sides[player]][progress] if 0 <= progress < self.goal else None

    @cached_property
    def safe(self) -> frozenset[int]:
        """The shared cells on which no token can be captured."""
        stars = (self.spec.numbers.get(point, -1) for point in self.spec.safe)
        starts = self.starts if self.spec.safe_starts else ()
        return frozenset((*starts, *stars) if self.safe_cells else ()) - {-1}

    @cached_property
    def again(self) -> tuple[frozenset[int], ...]:
        """For each seat, the progresses on which it rolls again."""
        goal = set(range(self.goal, self.last + 1) if self.goal_bonus else ())
        marked = set(self.spec.again)
        paths = (self.spec.paths[side] for side in self.sides)
        return tuple(frozenset(goal | {n for n, at in enumerate(p) if at in marked}) for p in paths)

    @cached_property
    def flights(self) -> frozenset[int]:
        """The progresses from which a token jumps, and rolls again for a square that it leaves."""
        marked = self.again[0] if self.again_before_jump else frozenset()
        starts = (square - 1 for square, _ in self.jumps)
        return frozenset(at for at in starts if marked & {at, *self.tables.leaps(at)[:-1]})

    @cached_property
    def miss(self) -> tuple[dict[int, int], ...]:
        """For each seat, the progresses on which it misses turns, with how many."""
        turns, paths = dict(self.spec.miss), (self.spec.paths[side] for side in self.sides)
        return tuple({n: turns[at] for n, at in enumerate(p) if at in turns} for p in paths)

    @cached_property
    def most_missed(self) -> int:
        """The most turns that one move can cost."""
        return max((turns for seat in self.miss for turns in seat.values()), default=0)

    @cached_property
    def sends_back(self) -> bool:
        """Whether a player's own move can end in the yard."""
        return self.rolls[0] < 0 or any(end == 0 for _, end in self.jumps)

    @cached_property
    def has_duties(self) -> bool:
        """Whether some moves must be played before others."""
        return self.clear_start or self.must_enter or self.must_capture

    @cached_property
    def ring(self) -> int:
        """How many cells the sides share."""
        return len(self.spec.cells)

    @cached_property
    def starts(self) -> tuple[int, ...]:
        """The shared cell on which each seat starts, or -1."""
        return tuple(self.spec.numbers.get(self.spec.paths[side][0], -1) for side in self.sides)

    @cached_property
    def tables(self) -> MoveTables:
        """The engine's look-ups. They may change in any release: a bot asks a `State` instead."""
        unshared = (None,) * (self.last + 2 - self.goal)
        lanes = tuple(self.spec.lanes[side][: self.goal] + unshared for side in self.sides)
        moving = (self.rolls, self.enter_on, self.walk_in, self.finish)
        return MoveTables(self.last, lanes, *moving, dict(self.jumps), self.chain_jumps)


_arrived: WeakValueDictionary[tuple[object, ...], BaseRules] = WeakValueDictionary()


def _unpickled(kind: type[BaseRules], *values: Any) -> BaseRules:
    """Equal rules from other processes become one object, so that its tables are built once."""
    return _arrived.setdefault((kind, *values), kind(*values))


_digests: WeakKeyDictionary[BaseRules, str] = WeakKeyDictionary()


def digest(rules: BaseRules) -> str:
    """Stands for these rules in a cache's key, which then keeps none of their tables alive."""
    if (known := _digests.get(rules)) is None:
        known = _digests[rules] = hashlib.sha256(repr((rules.spec, rules)).encode()).hexdigest()
    return known


def sides_of(rules: BaseRules) -> tuple[Side, ...]:
    """Each seat's name and colour."""
    return tuple(rules.spec.sides[side] for side in rules.sides)


def signposts(rules: BaseRules) -> dict[int, int]:
    """The jumps shown as signs: to the yard, and from a labelled square unless those are drawn."""
    spec, path = rules.spec, rules.spec.paths[0]
    labelled = dict(spec.labels) if spec.labelled_jumps == "signs" else {}
    return {start: end for start, end in rules.jumps if not end or path[start - 1] in labelled}


def drawn_jumps(rules: BaseRules) -> tuple[tuple[int, int], ...]:
    """The squares of the snakes and ladders. A board's own show even when they move nobody."""
    signs, jumps = signposts(rules), rules.jumps or (() if rules.blank else rules.spec.scenery)
    return tuple((start, end) for start, end in jumps if end and start not in signs)
