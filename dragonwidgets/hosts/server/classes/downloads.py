"""A class's rolls and results as CSV. docs/class.md describes the columns."""

from collections.abc import Iterator, Sequence

from dragonwidgets.engine.rules import sides_of
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.table.seatings.class_ledger import ClassLedger

Sheet = tuple[Sequence[str], list[Sequence[object]]]

_PLAYER = ("seat", "colour", "name", "player")


class _Players:
    def __init__(self, group: SchoolClass) -> None:
        self._names = {
            who: name for t in group.tables for who, name in t.seating.ledger.left.items()
        }
        self._names |= {pupil.visitor: pupil.name for pupil in group.pupils()}
        self._sides = sides_of(group.rules)

    def __call__(self, seat: int, pupil: str | None) -> tuple[object, ...]:
        """Pupils go by their present names, and one who was removed by none."""
        who = ("", "bot") if pupil is None else (self._names.get(pupil, ""), "pupil")
        return seat + 1, self._sides[seat].name, *who


def _numbered(group: SchoolClass) -> Iterator[tuple[int, ClassLedger]]:
    return ((group.number_of(t), t.seating.ledger) for t in group.tables)


def rolls(group: SchoolClass) -> Sheet:
    player = _Players(group)
    return ("table", "round", *_PLAYER, "die"), [
        (number, roll.round, *player(roll.seat, roll.pupil), roll.die)
        for number, ledger in _numbered(group)
        for roll in ledger.rolls
    ]


def results(group: SchoolClass) -> Sheet:
    player = _Players(group)
    return ("table", "round", *_PLAYER, "won", "rolls"), [
        (
            number,
            game.round,
            *player(seat, game.pupils.get(seat)),
            int(seat == game.winner),
            game.rolls,
        )
        for number, ledger in _numbered(group)
        for game in ledger.results
        for seat in range(group.rules.players)
    ]
