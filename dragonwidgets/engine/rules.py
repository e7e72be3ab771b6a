"""One frozen description of a race."""

from dataclasses import dataclass, fields
from functools import cached_property

from dragonwidgets.engine.route import FACES, Finish, MoveTables, Route


@dataclass(frozen=True)
class RuleSet:
    """The data of `Rules`, for the modules that come before `State`."""

    game: str
    route: Route
    players: int
    tokens: int = 1
    enter_on: tuple[int, ...] = (6,)
    finish: Finish = "clamp"
    stop_at_win: bool = False
    six_again: bool = False
    three_sixes: bool = False
    captures: bool = False
    capture_bonus: bool = False
    safe_cells: bool = False
    blockades: bool = False
    jumps: tuple[tuple[int, int], ...] = ()  # (from, to) square numbers, which count from 1
    sides: tuple[int, ...] = ()  # each seat's colour of the board; the first ones unless given
    blank: bool = False  # no snakes or ladders are drawn, not even as scenery

    def __post_init__(self) -> None:
        if len(self.sides) != self.players:
            object.__setattr__(self, "sides", tuple(range(self.players)))

    def __getstate__(self) -> dict[str, object]:
        """The fields, without the tables that are built from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def last(self) -> int:
        """The progress of a token that has reached the goal."""
        return self.route.last

    @property
    def chances(self) -> dict[int, float]:
        """The probability of each roll."""
        return dict.fromkeys(FACES, 1 / len(FACES))

    def cell(self, player: int, progress: int) -> int | None:
        """The shared cell at this progress; None in the yard and past the shared route."""
        return self.route.cell(player, progress)

    @cached_property
    def safe(self) -> frozenset[int]:
        """The shared cells on which no token can be captured."""
        starts = self.route.starts[: self.players]
        return frozenset((*starts, *self.route.stars) if self.safe_cells else ())

    @cached_property
    def tables(self) -> MoveTables:
        """The engine's look-ups. They may change in any release: a bot asks a `State` instead."""
        return MoveTables(self.route, self.players, self.enter_on, self.finish, dict(self.jumps))
