"""One frozen description of a race."""

import hashlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal
from weakref import WeakKeyDictionary, WeakValueDictionary

from dragonwidgets.engine.design import Design, Side
from dragonwidgets.engine.route import USUAL_DIE, Faces, Finish, MoveTables, Route


@dataclass(frozen=True)
class RuleSet:
    """The data of `Rules`, for the modules that come before `State`."""

    design: Design
    sides: tuple[int, ...]  # each seat's colour of the board
    tokens: int = 1
    enter_on: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    finish: Finish = "exact"
    stop_at_win: bool = True
    six_again: bool | Literal["always"] = False
    three_sixes: bool = False
    captures: bool = False
    capture_bonus: bool = False
    safe_cells: bool = False
    blockades: bool = False
    jumps: tuple[tuple[int, int], ...] = ()  # (from, to) square numbers, which count from 1
    faces: Faces = USUAL_DIE
    walk_in: bool = True
    stacking: bool = True
    goal_bonus: bool = False
    tries: int = 1
    chain_jumps: bool = True
    start_on_board: bool = False
    blank: bool = False  # no snakes or ladders are drawn, not even as scenery
    players: int = 0  # as many as `sides`, unless `dataclasses.replace` asks for another number

    def __post_init__(self) -> None:
        if self.players not in (0, len(self.sides)):
            object.__setattr__(self, "sides", self.design.usual_sides(self.players))
        object.__setattr__(self, "players", len(self.sides))

    def __reduce__(self) -> tuple[Any, ...]:
        """The fields, without the tables that are built from them."""
        return _unpickled, (type(self), *(getattr(self, field.name) for field in fields(self)))

    def __repr__(self) -> str:
        rules = (f"{field.name}={getattr(self, field.name)!r}" for field in fields(self)[1:])
        return f"Rules({self.game!r}, {', '.join(rules)})"

    @property
    def game(self) -> str:
        """A preset's name, or the title of any other game."""
        return self.design.name

    @cached_property
    def last(self) -> int:
        """The progress of a token that has reached the goal."""
        return self.design.last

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
        return (
            self.design.lanes[self.sides[player]][progress] if 0 <= progress < self.last else None
        )

    @cached_property
    def safe(self) -> frozenset[int]:
        """The shared cells on which no token can be captured."""
        starts = self.route.starts[: self.players] if self.design.safe_starts else ()
        return frozenset((*starts, *self.route.stars) if self.safe_cells else ()) - {-1}

    @cached_property
    def again(self) -> tuple[frozenset[int], ...]:
        """For each seat, the progresses on which it rolls again."""
        goal, marked = {self.last} if self.goal_bonus else set(), set(self.design.again)
        paths = (self.design.paths[side] for side in self.sides)
        return tuple(frozenset(goal | {n for n, at in enumerate(p) if at in marked}) for p in paths)

    @cached_property
    def route(self) -> Route:
        design, numbers = self.design, self.design.numbers
        order = (*self.sides, *(s for s in range(len(design.sides)) if s not in self.sides))
        starts = tuple(numbers.get(design.paths[side][0], -1) for side in order)
        stars = tuple(numbers[point] for point in design.safe if point in numbers)
        return Route(self.last, len(numbers), starts, stars, self.walk_in)

    @cached_property
    def tables(self) -> MoveTables:
        """The engine's look-ups. They may change in any release: a bot asks a `State` instead."""
        lanes = tuple(self.design.lanes[side] for side in self.sides)
        moving = (self.rolls, self.enter_on, self.walk_in, self.finish)
        return MoveTables(self.last, lanes, *moving, dict(self.jumps), self.chain_jumps)


_arrived: WeakValueDictionary[tuple[object, ...], RuleSet] = WeakValueDictionary()


def _unpickled(kind: type[RuleSet], *values: Any) -> RuleSet:
    """Equal rules from other processes become one object, so that its tables are built once."""
    return _arrived.setdefault((kind, *values), kind(*values))


_digests: WeakKeyDictionary[RuleSet, str] = WeakKeyDictionary()


def digest(rules: RuleSet) -> str:
    """Stands for these rules in a cache's key, which then keeps none of their tables alive."""
    if (known := _digests.get(rules)) is None:
        known = _digests[rules] = hashlib.sha256(repr((rules.design, rules)).encode()).hexdigest()
    return known


def sides_of(rules: RuleSet) -> tuple[Side, ...]:
    """Each seat's name and colour."""
    return tuple(rules.design.sides[side] for side in rules.sides)


def drawn_jumps(rules: RuleSet) -> tuple[tuple[int, int], ...]:
    """The squares of the snakes and ladders. A board's own show even when they move nobody."""
    return rules.jumps or (() if rules.blank else rules.design.scenery)
