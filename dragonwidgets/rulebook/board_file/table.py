"""Gives each row of a table one fate: a title, a heading, a header, a note, jumps, or refused."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.rulebook.board_file import strays
from dragonwidgets.rulebook.board_file.entries import (
    OF_TURNS,
    ONE_A_ROW,
    Column,
    WrittenJump,
    as_whole,
)
from dragonwidgets.rulebook.board_file.rows import Row, rows_of
from dragonwidgets.rulebook.board_file.words import (
    FROM,
    LADDER,
    SNAKE,
    Pair,
    heads_kinds,
    is_all_known,
    is_kind,
    kind_named,
    order_in,
    pairs_in,
    words_in,
)
from dragonwidgets.words import _, in_a_row

_MOST_PAIRS = 20

Kinds = tuple[str, ...]  # that a heading states: one for all, or one for each pair of columns


@dataclass
class _Part:
    """Rows that are laid out alike: under one header, or under none."""

    header: list[str] = field(default_factory=list)  # empty unless it names the columns
    pairs: list[Pair] = field(default_factory=lambda: [Pair(0, 1)])  # else of a row's numbers
    rows: list[tuple[Row, Kinds]] = field(default_factory=list)

    @cached_property
    def kind_columns(self) -> list[int]:
        return [column for column, heading in enumerate(self.header) if heads_kinds(heading)]


def _part_begun_by(row: Row, filled: set[tuple[int, ...]]) -> _Part | None:
    """Reads a header. `filled` has the columns in which rows of the file hold their numbers."""
    if row.numbers:
        return None
    pairs, order = pairs_in(row.cells), order_in(row.text)
    if len(pairs) > _MOST_PAIRS:
        raise OptionError(
            in_a_row(
                _(
                    "{where} has over {limit} lists side by side.",
                    where=row.where,
                    limit=_MOST_PAIRS,
                ),
                ONE_A_ROW,
            )
        )
    if order and not any({*pair[:2]} <= {*columns} for pair in pairs for columns in filled):
        return _Part([], [order])  # such as "Snakes (head, tail)", which stands over no columns
    return _Part(row.cells, pairs) if pairs else None


def _kinds_stated(row: Row) -> Kinds:
    """Reads a heading: "Snakes", or "Ladders,,Snakes," over two lists side by side."""
    if not is_all_known(row.text):
        return ()
    if kind := kind_named(row.text):
        return (kind,)
    cells = list(filter(None, row.cells))
    return tuple(map(kind_named, cells)) if all(map(is_kind, cells)) else ()


def _kinds_in_header(part: _Part) -> Kinds:
    """Reads the kinds in a header such as "Ladder,from,to,Snake,from,to"."""
    kinds = tuple(map(kind_named, filter(is_kind, part.header[: part.pairs[-1].first])))
    return kinds if len(kinds) == len(part.pairs) else ()


def _is_title(row: Row, *, introduced: bool) -> bool:
    """Once a heading has introduced the jumps, a row with a number is one, however broken."""
    return not re.search(r"\d", row.text) if introduced else len(row.numbers) < 2


def _sort_rows(rows: list[Row]) -> tuple[list[Row], list[_Part]]:
    """Parts the titles from the rest, and puts each other row under its header and heading."""
    filled = {tuple(row.numbers) for row in rows}
    titles, parts, kinds = list[Row](), [_Part()], Kinds()
    at_the_top = True  # before any jump, and any header that is no comment
    for row in rows:
        if part := _part_begun_by(row, filled):
            parts.append(part)
            at_the_top &= row.is_comment
            stated = _kinds_in_header(part) if part.header else _kinds_stated(row)
            kinds = stated or (() if all(pair.kind for pair in part.pairs) else kinds)
        elif (stated := _kinds_stated(row)) and not (at_the_top and row.is_comment):
            kinds = stated
        elif at_the_top and _is_title(row, introduced=bool(kinds or parts[-1].header)):
            titles.append(row)
        else:
            parts[-1].rows.append((row, kinds))
            at_the_top = False
    return titles, [part for part in parts if part.rows]


def _with_kinds(row: Row, pairs: list[Pair], kinds: Kinds) -> list[Pair]:
    """Gives each pair of columns the kind of the heading above it."""
    if len(kinds) == len(pairs):
        return [pair._replace(kind=kind) for pair, kind in zip(pairs, kinds, strict=True)]
    if len(kinds) == 1:
        return [pair._replace(kind=pair.kind or kinds[0]) for pair in pairs]
    if kinds and not pairs[0].first_is:
        raise OptionError(
            in_a_row(
                _(
                    "{where} stands under both ladders and snakes, but they do not each have "
                    "two columns.",
                    where=row.where,
                ),
                ONE_A_ROW,
            )
        )
    return pairs


def _words_beside(part: _Part, index: int, row: Row) -> dict[Column, str]:
    """The words that go with one pair of columns. Side by side, each has only its own "type"."""
    pair, types = part.pairs[index], part.kind_columns
    columns = [column for column in range(len(row.cells)) if column not in pair[:2]]
    if len(part.pairs) > 1:
        columns = [types[index]] if len(types) == len(part.pairs) else []
    return {
        Column(c, "".join(part.header[c : c + 1]), c < max(pair[:2])): row.cell(c)
        for c in columns
        if words_in(row.cell(c))
    }


def _under_header(part: _Part, row: Row, kinds: Kinds) -> Iterator[WrittenJump]:
    """Reads a row by its header's columns. With no squares in them, it is a note."""
    if not any(map(row.cell, strays.columns_of(part.pairs))):
        # Below a heading, it could as well be the heading of something else.
        if kinds or row.numbers or strays.PAIR.search(row.text):
            raise strays.not_a_jump(row)
        return
    for index, (first, second, first_is, kind) in enumerate(_with_kinds(row, part.pairs, kinds)):
        if row.cell(first) or row.cell(second):
            words = _words_beside(part, index, row)
            yield WrittenJump(row.where, row.cell(first), row.cell(second), first_is, kind, words)


def _without_header(part: _Part, row: Row, kinds: Kinds) -> WrittenJump:
    """Reads a row by its first two numbers, with the words before, between and after them."""
    if len(row.numbers) < 2:
        if not row.numbers:
            raise strays.not_a_jump(row)
        # Its neighbour is the square that is broken or missing, and is refused by name.
        (at,) = row.numbers
        neighbour = row.cell(at + 1) or "".join(row.cells[:at][-1:])
        return WrittenJump(row.where, row.cell(at), neighbour, kind="".join(kinds[:1]))
    left, right = row.numbers[:2]
    spans = row.cells[:left], row.cells[left + 1 : right], row.cells[right + 1 :]
    texts = [" ".join(filter(words_in, span)) for span in spans]
    backwards = FROM in words_in(texts[1]) or re.search("[<←]", "".join(spans[1]))
    squares = row.cells[left], row.cells[right]
    mentioned = " ".join(strays.PAIR.findall(" ".join(spans[0] + spans[2])))
    if backwards or not {*re.findall(r"\d+", mentioned)} <= {*squares}:
        raise strays.not_a_jump(row)
    words = {Column(-1 - n, leads=n < 2): text for n, text in enumerate(texts) if text}
    ((first, second, first_is, kind),) = _with_kinds(row, part.pairs, kinds)
    return WrittenJump(row.where, squares[first], squares[second], first_is, kind, words)


def _entries(part: _Part, squares: int) -> Iterator[WrittenJump]:
    rows = [row for row, _ in part.rows]
    if part.header:
        strays.refuse_other_columns(rows, part.header, part.pairs, squares)
        for row, kinds in part.rows:
            yield from _under_header(part, row, kinds)
    else:
        strays.refuse_other_numbers(rows, squares)
        yield from (_without_header(part, row, kinds) for row, kinds in part.rows)


def _kind_by_order(entry: WrittenJump) -> str:
    first, second = as_whole(entry.first), as_whole(entry.second)
    leads_up = isinstance(first, int) and isinstance(second, int) and first < second
    return LADDER if leads_up else SNAKE


def _under_titles(entries: list[WrittenJump], title: str, headed: set[str]) -> list[WrittenJump]:
    """Settles the jumps that have only a title above them. `headed` has the kinds of headings."""
    kind = kind_named(title)
    one_way = len(set(map(_kind_by_order, entries))) == 1
    # Over a whole board, "Snake Mountain" is only a name.
    if kind and kind not in headed and (headed or one_way):
        return [entry._replace(kind=entry.kind or kind) for entry in entries]
    for entry in entries if headed else ():
        bare = not entry.kind and not any(map(is_kind, entry.words.values()))
        if bare and (_kind_by_order(entry) in headed or OF_TURNS.search(title)):
            raise OptionError(
                _(
                    "{where} is under no heading that says ladders or snakes, as other jumps "
                    "are. Move it under one, or take it out.",
                    where=entry.where,
                )
            )
    return entries


def read_table(text: str, place: Callable[..., str], squares: int) -> list[WrittenJump]:
    """Lists a table's jumps. `place` names a row in errors, given its number."""
    titles, parts = _sort_rows(rows_of(text, place))
    has_header = any(part.header for part in parts)
    if parts and not parts[0].header:
        first, kinds = parts[0].rows[0]
        if not kinds and len(first.numbers) > 1:
            if has_header:  # above a header, two numbers may be a size or a date
                raise strays.not_a_jump(first)
            strays.refuse_above_first_jump(titles, first, squares)
            strays.refuse_counts([row for row, _ in parts[0].rows])
    strays.refuse_other_titles(titles, squares, has_header=has_header)
    entries = [entry for part in parts for entry in _entries(part, squares)]
    headed = {kind for part in parts for _, kinds in part.rows for kind in kinds}
    return _under_titles(entries, titles[-1].text if titles else "", headed)
