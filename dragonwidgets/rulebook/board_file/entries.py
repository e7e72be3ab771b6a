"""A jump as it was written, and which way it leads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from dragonwidgets.engine.errors import OptionError, quote, whole_number
from dragonwidgets.rulebook.board_file.words import (
    HEAD,
    JUMP,
    LADDER,
    SNAKE,
    TOP,
    heads_kinds,
    is_kind,
    kind_named,
    words_in,
)
from dragonwidgets.words import _, in_a_row

# Translators: a board file is read by its English words, so leave from, to, ladders, snakes
# and jumps in English wherever a refusal says what to write.
ONE_A_ROW = _("Write one jump to a row, as from,to squares: 3,25")
# Words for the squares that cost or give turns, which no board file can set.
OF_TURNS = re.compile(r"\b(turns|a turn|skip turn|roll again)\b|^(skip|miss)$", re.IGNORECASE)

_WHOLE = re.compile(r"\s*([+-]?\d{1,12})(?:[.,]0{0,2}|\.0+)?\s*")
_OF_NOTES = re.compile("note|comment|remark|descr|label|name|text", re.IGNORECASE)
_SHORT_KINDS = {"l": LADDER, "up": LADDER, "s": SNAKE, "down": SNAKE}
_WRONG_WAY = {
    LADDER: _(
        "{where}: this ladder would lead down, from {start} to {end}. Write the square that a "
        "jump starts on first, or correct what calls it a ladder."
    ),
    SNAKE: _(
        "{where}: this snake would lead up, from {start} to {end}. Write the square that a "
        "jump starts on first, or correct what calls it a snake."
    ),
}


class Column(NamedTuple):
    """A place for words beside the squares: a column of a table, or a key of a JSON object."""

    number: int
    heading: str = ""
    leads: bool = False  # it stands before the second square


class WrittenJump(NamedTuple):
    where: str  # the words that say where it was written
    first: object
    second: object
    first_is: str = ""  # as in a Pair
    kind: str = ""  # from its column, or else a heading or a key above it
    words: Mapping[Column, str] = {}


def as_whole(value: object) -> object:
    """Turns "17", "17,0" and 17.0 into 17, and leaves anything else as it is."""
    if isinstance(value, str) and (number := _WHOLE.fullmatch(value)):
        return int(number[1])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _square(where: str, given: object, squares: int, lowest: int) -> int:
    if isinstance(value := as_whole(given), str):
        raise OptionError(
            in_a_row(
                _(
                    "{where}: a square must be a number, not {given}.",
                    where=where,
                    given=quote(value),
                ),
                ONE_A_ROW,
            )
        )
    return whole_number(_("{where}: a square", where=where), value, lowest, squares)


def _kinds_in(column: Column, places: Mapping[str, str]) -> dict[str, str]:
    """The kind that each text of a column states. `places` has where each is first written."""
    headed = heads_kinds(column.heading)
    if not headed and _OF_NOTES.search(column.heading):
        return {text: kind_named(text) for text in places if is_kind(text)}
    named = {text: kind_named(text) or _SHORT_KINDS.get(text.lower(), "") for text in places}
    unknown = [text for text in places if not named[text] and words_in(text) != [JUMP]]
    if any(map(is_kind, places)) or (headed and len(unknown) < len(places)):
        refused = unknown
    else:
        # Two words may be those of another language for a ladder and a snake, but not three.
        third = list({text.lower(): text for text in unknown}.values())[2:] if headed else []
        refused = [*filter(OF_TURNS.search, unknown), *third]
    if refused:
        raise OptionError(
            _(
                "{where}: {given} is no kind of jump. A board file has only ladders and "
                "snakes: write one of those words there, or take this out.",
                where=places[refused[0]],
                given=quote(refused[0]),
            )
        )
    if not unknown and (headed or all(is_kind(t) or not kind_named(t) for t in places)):
        return named
    return {text: kind_named(text) for text in places if column.leads or is_kind(text)}


def _with_own_kinds(entries: Sequence[WrittenJump]) -> Iterator[WrittenJump]:
    """A kind that stands beside a jump's squares counts before one that stands above them."""
    columns: dict[Column, dict[str, str]] = {}
    for entry in entries:
        for column, text in entry.words.items():
            columns.setdefault(column, {}).setdefault(text, entry.where)
    stated = {column: _kinds_in(column, places) for column, places in columns.items()}
    for entry in entries:
        kinds = {stated[column].get(text, "") for column, text in entry.words.items()} - {""}
        if len(kinds) > 1:
            raise OptionError(
                _("{where} is called both a ladder and a snake. Take one out.", where=entry.where)
            )
        yield entry._replace(kind=kinds.pop()) if kinds else entry


def _refuse_a_wrong_top(entry: WrittenJump, top: int, bottom: int) -> None:
    if top <= bottom:
        raise OptionError(
            _(
                "{where}: the top, {top}, is not above the bottom, {bottom}.",
                where=entry.where,
                top=top,
                bottom=bottom,
            )
        )
    if not entry.kind:
        raise OptionError(
            _(
                "{where} could be a ladder from {bottom} to {top}, or a snake from {top} "
                "to {bottom}. Say which, in a heading, a column or a key such as "
                '"ladders".',
                where=entry.where,
                bottom=bottom,
                top=top,
            )
        )


def directed(entries: Sequence[WrittenJump], squares: int) -> Iterator[tuple[str, int, int]]:
    """Each jump's place, the square that it starts on, and the one that it ends on."""
    entries = list(_with_own_kinds(entries))
    written = [[_square(e.where, at, squares, 0) for at in (e.first, e.second)] for e in entries]
    # Ladders and snakes that are all written low first, or all high first, have only one reading.
    by_height = (
        {entry.kind for entry in entries} == {LADDER, SNAKE}
        and not any(entry.first_is for entry in entries)
        and len({first < second for first, second in written}) == 1
    )
    # Some call a ladder's top its head, and some its foot, but nobody does both.
    heads_on_top = all(
        head > tail
        for entry, (head, tail) in zip(entries, written, strict=True)
        if (entry.kind, entry.first_is) == (LADDER, HEAD)
    )
    tops = (TOP, HEAD) if heads_on_top else (TOP,)
    for entry, (start, end) in zip(entries, written, strict=True):
        if entry.first_is == TOP:
            _refuse_a_wrong_top(entry, start, end)
        if by_height or (entry.kind == LADDER and entry.first_is in tops):
            start, end = sorted((start, end), reverse=entry.kind == SNAKE)
        if entry.kind and (entry.kind == LADDER) != (end > start):
            raise OptionError(
                _WRONG_WAY[entry.kind].filled(where=entry.where, start=start, end=end)
            )
        yield entry.where, _square(entry.where, start, squares, 1), end
