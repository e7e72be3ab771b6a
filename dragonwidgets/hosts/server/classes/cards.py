"""A card for each table, laid out so that a whole class fits under the projector's charts.

A card's place and size depend only on the seats, so nothing moves as the games go on.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from dragonwidgets.engine.given_names import seat_names
from dragonwidgets.engine.rules import sides_of
from dragonwidgets.hosts.server.classes.pupil import ClassTable, Pupil
from dragonwidgets.hosts.server.classes.school_class import SchoolClass

# Heights are in half lines. With class-tables.css, text has its full size up to these.
_ROOMY_HEIGHT, _ROOMY_COLUMNS, _ROOMY_COLUMNS_ALONE = 18, 5.5, 7
_COLUMNS = range(5, 11)
_ALONE_HEIGHT = 4  # a name, over the progress of every seat

Sitter = Literal["pupil", "away", "bot", "free", "gone"]


class Line(NamedTuple):
    """One seat of a card."""

    name: str
    sitter: Sitter
    colour: str
    share: float  # of the way to the goal
    is_on: bool
    has_won: bool


class Place(NamedTuple):
    column: int
    top: int
    height: int


class Card(NamedTuple):
    number: int
    place: Place
    alone: bool
    lines: list[Line]
    die: int | None  # the latest of this game
    steps: int
    waited_for: Pupil | None


class Cards(NamedTuple):
    cards: list[Card]
    columns: int
    height: int


def _stack(heights: Sequence[int], columns: int) -> tuple[list[Place], int]:
    """Puts each card in the column that is shortest so far. Also returns the height of it all."""
    filled, places = [0] * columns, []
    for height in heights:
        column = filled.index(min(filled))
        places.append(Place(column, filled[column], height))
        filled[column] += height
    return places, max(filled)


def _best_columns(heights: Sequence[int]) -> int:
    """Chooses the columns that give the largest text, and then leave the charts most room."""
    roomy = _ROOMY_COLUMNS_ALONE if set(heights) == {_ALONE_HEIGHT} else _ROOMY_COLUMNS

    def cost(columns: int) -> tuple[float, int]:
        height = _stack(heights, columns)[1]
        return max(1, height / _ROOMY_HEIGHT, columns / roomy), height

    return min(_COLUMNS, key=cost)


def _sitter(table: ClassTable, seat: int) -> Sitter:
    seating = table.seating
    if seat in seating.ledger.holders:
        return "away" if seating.is_away(seat) and not table.match.state.over else "pupil"
    return "bot" if seat in seating.bot_seats else "free" if seat in seating.empty_seats else "gone"


def _card(group: SchoolClass, table: ClassTable, place: Place) -> Card:
    match, ledger, stalled = table.match, table.seating.ledger, table.seating.stalled_seat
    state, sides = match.state, sides_of(group.rules)
    names = seat_names(group.rules, match.names)
    lines = [
        Line(
            names[seat],
            _sitter(table, seat),
            sides[seat].colour,
            (sum(tokens) + len(tokens)) / (len(tokens) * (group.rules.last + 1)),
            seat == state.turn and not state.over,
            seat == state.winner,
        )
        for seat, tokens in enumerate(state.positions)
    ]
    die = ledger.rolls[-1].die if ledger.rolls and match.history else None
    waited_for = Pupil(ledger.holders[stalled], table, stalled) if stalled is not None else None
    number = group.number_of(table)
    return Card(number, place, ledger.alone, lines, die, len(match.history), waited_for)


def cards(group: SchoolClass) -> Cards:
    tables = [table for table in group.tables if table.seating.ledger.holders]
    shared = 2 * group.rules.players + 1
    heights = [_ALONE_HEIGHT if table.seating.ledger.alone else shared for table in tables]
    places, height = _stack(heights, columns := _best_columns(heights))
    made = [_card(group, table, place) for table, place in zip(tables, places, strict=True)]
    return Cards(made, columns, height)
