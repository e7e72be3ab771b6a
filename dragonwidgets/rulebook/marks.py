"""Checks what a game's definition puts on its cells: stars, rolls again, missed turns, labels."""

import re
from collections.abc import Callable, Mapping, Set
from typing import TypeVar

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.engine.yards import Point
from dragonwidgets.players.seats import check_name
from dragonwidgets.rulebook.paths import MAX_CELLS, listed, read_point
from dragonwidgets.words import _

MAX_MISSED = 8
MAX_LABEL_LENGTH = 80
MAX_LABELS = 200

Value = TypeVar("Value")


def _place(name: str, given: object, spec: GameSpec) -> Point:
    """On a track, a square's number does for its point. As a key in a file, that is text."""
    if spec.numbered and not isinstance(given, tuple | list):
        if isinstance(given, str) and re.fullmatch(r"\d{1,8}", given):
            given = int(given)
        return spec.paths[0][whole_number(name, given, 1, spec.last + 1) - 1]
    point = read_point(name, given)
    if not any(point in path for path in spec.paths):
        raise OptionError(_("{name}, {point}, is on no path.", name=name, point=point))
    return point


def read_marks(name: str, given: object, spec: GameSpec) -> tuple[Point, ...]:
    entries = listed(name, sorted(given, key=repr) if isinstance(given, Set) else given, MAX_CELLS)
    return tuple(dict.fromkeys(_place(f"{name}[{n}]", at, spec) for n, at in enumerate(entries)))


def _by_place(
    name: str, given: object, spec: GameSpec, example: str, read: Callable[[str, object], Value]
) -> tuple[tuple[Point, Value], ...]:
    found: dict[Point, Value] = {}
    example = f"{{{9 if spec.numbered else (3, 0)}: {example}}}"
    usage = OptionError(
        _(
            "{name} must be such as {example}, not {given}.",
            name=name,
            example=example,
            given=quote(given),
        )
    )
    if not isinstance(given, Mapping | list | tuple):
        raise usage
    for entry in listed(
        name, iter(given.items()) if isinstance(given, Mapping) else given, MAX_CELLS
    ):
        if not isinstance(entry, tuple | list) or len(entry) != 2:
            raise usage
        where = f"{name}[{quote(entry[0])}]"
        point = _place(_("The place in {where}", where=where), entry[0], spec)
        if point in found:
            raise OptionError(_("{name} has {given} twice.", name=name, given=quote(entry[0])))
        found[point] = read(where, entry[1])
    order = spec.paths[0].index if spec.numbered else tuple
    return tuple(sorted(found.items(), key=lambda item: order(item[0])))


def read_miss(given: object, spec: GameSpec) -> tuple[tuple[Point, int], ...]:
    miss = _by_place("miss", given, spec, "1", lambda at, n: whole_number(at, n, 1, MAX_MISSED))
    if {point for point, _turns in miss} & {path[-1] for path in spec.paths}:
        raise OptionError(_("No turn can be missed on the goal: take it out of miss."))
    return miss


def _label(where: str, given: object) -> str:
    if not isinstance(given, str) or not given.strip():
        raise OptionError(
            _(
                "{where} must be text that is not blank, not {given}.",
                where=where,
                given=quote(given),
            )
        )
    if len(given) > MAX_LABEL_LENGTH:
        raise OptionError(
            _(
                "{where} has {count} characters: the limit is {limit}.",
                where=where,
                count=len(given),
                limit=MAX_LABEL_LENGTH,
            )
        )
    try:
        return check_name(given).strip()
    except OptionError:
        raise OptionError(
            _("{where} has a line break or a control character in it.", where=where)
        ) from None


def read_labels(given: object, spec: GameSpec) -> tuple[tuple[Point, str], ...]:
    labels = _by_place("labels", given, spec, '"Sing"', _label)
    if len(labels) > MAX_LABELS:
        raise OptionError(_("A board can have {limit} labels at most.", limit=MAX_LABELS))
    return labels
