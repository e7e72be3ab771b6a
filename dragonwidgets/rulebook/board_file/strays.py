"""Refuses the numbers of a table that could be squares, and are part of no jump."""

import re

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.rulebook.board_file.entries import ONE_A_ROW
from dragonwidgets.rulebook.board_file.rows import Row
from dragonwidgets.rulebook.board_file.words import (
    FROM,
    TO,
    Pair,
    ends_named,
    is_all_known,
    is_kind,
    kind_named,
    words_in,
)
from dragonwidgets.words import _, in_a_row

# Two squares within a text, but not a part of a date or a time.
PAIR = re.compile(r"(?<![\d/.:-])\d{1,3}(?:[\s,;=>→-]+|:\s+|\s*to\s*)\d{1,3}(?![\d/:-])")

_SQUARES = re.compile(r"\W*\d{1,4}([.,]0+)?(\W+\d{1,4})*\W*")
_OF_SIZE = re.compile(r"board|size|grid|rows|squares|player|dice", re.IGNORECASE)
_SIZE = re.compile(r"(?:board\W*)?(?:size|squares)\W*(\d{1,4})", re.IGNORECASE)
_AMOUNTS = {"length", "steps", "offset", "distance", "delta", "change", "turns", "move", "moves"}
_NO_SIZE = _("A board file cannot set the number of squares: Game.track does.")
_EITHER_WAY = _("If it is a jump, put the header from,to above it; if not, begin it with '# '.")


def not_a_jump(row: Row) -> OptionError:
    return OptionError(
        in_a_row(
            _(
                "{where}: {given} is not one jump. If it is a note, begin it with '# '.",
                where=row.where,
                given=quote(row.text),
            ),
            ONE_A_ROW,
        )
    )


def columns_of(pairs: list[Pair]) -> set[int]:
    return {column for pair in pairs for column in (pair.first, pair.second)}


def _could_be_squares(text: str, squares: int) -> bool:
    numbers = re.findall(r"[1-9]\d*|0", text) if _SQUARES.fullmatch(text) else []
    return bool(numbers) and max(map(int, numbers)) <= squares


def _many_columns(row: Row, names: list[object]) -> OptionError:
    listed = ", ".join(map(quote, names))
    return OptionError(
        in_a_row(
            _("{where}: the columns {columns} all hold numbers.", where=row.where, columns=listed),
            ONE_A_ROW,
        )
    )


def refuse_other_titles(titles: list[Row], squares: int, *, has_header: bool) -> None:
    """Refuses a title that is a count, a size or jumps."""
    for row in titles:
        text = row.text
        if text.isdecimal() and _could_be_squares(text, squares):
            raise OptionError(
                in_a_row(
                    _(
                        "{where}: {given} is one number, such as a count of the jumps or of the "
                        "squares. Take it out, or begin it with '# '.",
                        where=row.where,
                        given=quote(text),
                    ),
                    ONE_A_ROW,
                )
            )
        if (size := _SIZE.fullmatch(text)) and squares not in (int(size[1]), int(size[1]) ** 2):
            raise OptionError(
                in_a_row(
                    _("{where}: {given} is no jump.", where=row.where, given=quote(text)), _NO_SIZE
                )
            )
        has_jumps = PAIR.search(text) and (kind_named(text) or not has_header)
        half_a_jump = is_kind(text) and re.search(r"(?<!\d)\d{1,3}(?!\d)", text)
        if has_jumps or half_a_jump or _could_be_squares(text, squares):
            raise not_a_jump(row)


def refuse_above_first_jump(titles: list[Row], first: Row, squares: int) -> None:
    """Without a header, refuses a broken jump, and a header whose words rule out from and to."""
    columns = first.numbers[:2]
    for row in titles:
        broken = [column for column in columns if column in row.numbers]
        near = broken and (row is titles[-1] or _could_be_squares(row.cells[broken[0]], squares))
        if near and not row.text.isdecimal() and not _SIZE.fullmatch(row.text):
            other = row.cell(min({*columns} - {*broken}))
            raise OptionError(
                in_a_row(
                    _(
                        "{where}: a square must be a number, not {given}. If this row is a title, "
                        "begin it with '# '.",
                        where=row.where,
                        given=quote(other),
                    ),
                    ONE_A_ROW,
                )
            )
    if titles and columns[1] == columns[0] + 1 and len(titles[-1].cells) <= len(first.cells):
        left, right = (words_in(titles[-1].cell(column)) for column in columns)
        if left == [TO] or right == [FROM] or " ".join(right) in _AMOUNTS:
            raise OptionError(
                _(
                    "{where}: under {given}, the numbers may not be the squares that a jump "
                    "leads from and to. Head those two columns from and to.",
                    where=titles[-1].where,
                    given=quote(titles[-1].text),
                )
            )


def refuse_other_columns(
    rows: list[Row], header: list[str], pairs: list[Pair], squares: int
) -> None:
    """Under a header, leaves out row numbers and one more named column. Others could be jumps."""
    used, spare = columns_of(pairs), dict[int, list[str]]()
    for row in rows:
        for column, cell in enumerate(row.cells):
            if column not in used and _could_be_squares(cell, squares):
                spare.setdefault(column, []).append(cell)
    left = {column for column, cells in spare.items() if not _counts_rows(cells, len(rows))}
    names = {column: heading for column, heading in enumerate(header) if heading}
    if not left:
        return
    row = next(row for row in rows if any(map(row.cell, left)))
    if len(left) > 1 or left - names.keys():
        raise _many_columns(row, [names.get(column, column + 1) for column in sorted(left | used)])
    if is_all_known(name := names[min(left)]) and ends_named(name):
        raise OptionError(
            _(
                "{where}: the column {given} has one end of some jumps, and no column has "
                "the other. Add that, or take this one out.",
                where=row.where,
                given=quote(name),
            )
        )


def _counts_rows(cells: list[str], rows: int) -> bool:
    first = int(cells[0]) if cells[0].isdecimal() else 0
    return cells == [str(first + row) for row in range(rows)] and (first < 2 or rows > 2)


def refuse_other_numbers(rows: list[Row], squares: int) -> None:
    """Without a header, refuses a third square, and two numbers under a name that no jump has."""
    labels = [" ".join(row.cells[: row.numbers[0]]).strip() if row.numbers else "" for row in rows]
    for row, label in zip(rows, labels, strict=True):
        spare = {c for c, cell in enumerate(row.cells) if _could_be_squares(cell, squares)}
        if len(row.numbers) > 1 and len(spare := spare.union(row.numbers[:2])) > 2:
            raise _many_columns(row, [column + 1 for column in sorted(spare)])
        odd = words_in(label) and not kind_named(label) and not all(labels)
        if len(row.numbers) > 1 and (odd or _OF_SIZE.search(label)):
            raise OptionError(
                in_a_row(
                    _("{where}: {given} is no kind of jump.", where=row.where, given=quote(label)),
                    _NO_SIZE,
                    _EITHER_WAY,
                )
            )


def refuse_counts(rows: list[Row]) -> None:
    """Refuses a first row whose numbers fit the count of the rows below, or a board's size."""
    top, *rest = ([int(c) for c in row.cells if c.isdecimal() and len(c) < 4] for row in rows)
    sized = len(rest) > 1 and top[1:] == [len(rest)] and all(n <= top[0] for r in rest for n in r)
    if len(top) == 2 and (sum(top) == len(rest) or sized) and not kind_named(rows[0].text):
        raise OptionError(
            in_a_row(
                _("{where} may hold counts of the jumps below it.", where=rows[0].where),
                _EITHER_WAY,
            )
        )
