"""The four games, as data."""

from typing import NamedTuple

from dragonwidgets.engine.errors import unknown
from dragonwidgets.engine.route import FACES, Route
from dragonwidgets.engine.rules import RuleSet

Point = tuple[int, int]  # column and row, from the upper left


class Side(NamedTuple):
    name: str
    colour: str


class Game(NamedTuple):
    title: str
    rules: RuleSet  # the usual ones
    sides: tuple[Side, ...]
    seats: tuple[str, ...]
    grid: int  # the board is this many cells wide and high
    cells: tuple[Point, ...]  # in the order of the shared route


def _trace(*corners: Point) -> tuple[Point, ...]:
    """The cells along straight lines through the corners, both ends included."""
    cells = [corners[0]]
    for corner in corners[1:]:
        while cells[-1] != corner:
            (x, y), (to_x, to_y) = cells[-1], corner
            cells.append((x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)))
    return tuple(cells)


LADDERS = {3: 25, 18: 42, 28: 55, 41: 79, 67: 92}
SNAKES = {17: 5, 38: 14, 53: 31, 76: 48, 97: 63}

_DRAGONS = (
    Side("Ruby", "#ff4d68"),
    Side("Azure", "#31a8ff"),
    Side("Jade", "#40d88a"),
    Side("Gold", "#ffd34d"),
    Side("Violet", "#bd72ff"),
    Side("Ember", "#ff8c42"),
)

LUDO_WHEEL = Game(
    "Ludo Wheel",
    RuleSet("ludo-wheel", Route(47, 47, (0,) * 6, stars=(6, 18, 30, 42)), players=6),
    _DRAGONS,
    ("human",) * 6,
    13,
    _trace((0, 0), (12, 0), (12, 12), (0, 12), (0, 1)),
)

SNAKES_AND_LADDERS = Game(
    "Snakes & Ladders",
    RuleSet(
        "snakes-and-ladders", Route(99, 99, (0,) * 6, walks_in=True), players=6, enter_on=FACES
    ),
    _DRAGONS,
    ("human",) * 6,
    10,
    tuple((9 - step if row % 2 else step, 9 - row) for row in range(10) for step in range(10)),
)

LUDO_DASH = Game(
    "Ludo Dash 3D",
    RuleSet(
        "ludo-dash",
        Route(24, 24, (0, 6, 12, 18), stars=(3, 9, 15, 21)),
        players=4,
        finish="exact",
        stop_at_win=True,
        six_again=True,
        captures=True,
    ),
    (
        Side("Red", "#ff5d70"),
        Side("Green", "#4ee48c"),
        Side("Yellow", "#ffd84f"),
        Side("Blue", "#5aa8ff"),
    ),
    ("human",) * 4,
    7,
    _trace((1, 0), (6, 0), (6, 6), (0, 6), (0, 0)),
)

ROYAL_RACE = Game(
    "Royal Race",
    RuleSet(
        "royal-race",
        Route(56, 52, (0, 13, 26, 39), stars=(8, 21, 34, 47)),
        players=4,
        tokens=4,
        finish="exact",
        stop_at_win=True,
        six_again=True,
        captures=True,
    ),
    (
        Side("Ruby", "#ff5c72"),
        Side("Sapphire", "#4da3ff"),
        Side("Emerald", "#35cf8d"),
        Side("Gold", "#ffc933"),
    ),
    ("human", "furthest", "furthest", "furthest"),
    14,
    (
        *_trace((1, 6), (6, 6), (6, 0), (7, 0), (7, 6), (13, 6), (13, 7)),
        *_trace((12, 7), (7, 7), (7, 13), (6, 13), (6, 7), (0, 7), (0, 6)),
    ),
)

GAMES = {game.rules.game: game for game in (LUDO_WHEEL, SNAKES_AND_LADDERS, LUDO_DASH, ROYAL_RACE)}


def sides_of(rules: RuleSet) -> tuple[Side, ...]:
    """Each seat's name and colour."""
    return tuple(GAMES[rules.game].sides[side] for side in rules.sides)


def drawn_jumps(rules: RuleSet) -> tuple[tuple[int, int], ...]:
    """The squares of the snakes and ladders. The usual ones show even when they move nobody."""
    return rules.jumps or (() if rules.blank else tuple((LADDERS | SNAKES).items()))


def find_game(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise unknown("game", name, GAMES)
    return GAMES[name]
