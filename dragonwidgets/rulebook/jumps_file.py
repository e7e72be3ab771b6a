"""Finds the from and to squares in a table of text, as spreadsheets and people really save it."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from dragonwidgets.engine.errors import OptionError, quote

MAX_TABLE_LENGTH = 100_000  # without blank rows and comments
ONE_A_ROW = "Write one jump to a row, as from,to squares: 3,25"
KIND = re.compile(r"\W*(ladder|snake|chute)s?\W*", re.IGNORECASE)

_NUMBER = re.compile(r"[+-]?[.,]?\d[\d.,]*")
_SQUARES = re.compile(r"\W*\d{1,4}([.,]0+)?(\W+\d{1,4})*\W*")
_PAIR = re.compile(r"(?<![\d/.:-])\d{1,3}(?:[\s,;=>→-]+|:\s+|\s*to\s*)\d{1,3}(?![\d/:-])")
_SKIPPED = re.compile(r"[\s,;|]*$|#+(?: |\w*[a-z])")  # not #REF!, nor a column headed #
_SIZE = re.compile(r"board|size|grid|rows|squares|player|dice", re.IGNORECASE)
_FROM = {"from", "start", "source", "origin", "head"}
_TO = {"to", "end", "target", "destination", "tail"}
_EITHER_WAY = "If it is a jump, put the header from,to above it; if not, begin it with '# '."

Row = tuple[str, list[str]]  # the words that say where it is, and its cells


def _split(lines: list[tuple[str, str]], delimiter: str) -> Iterator[Row]:
    texts = (f"{line.expandtabs() if delimiter == ' ' else line}\n" for _, line in lines)
    reader, begun = csv.reader(texts, delimiter=delimiter, skipinitialspace=True), 0
    for cells in reader:
        where, begun = lines[begun][0], reader.line_num
        if any(re.search(r"\n\s*\d+\s*[,;\t]\s*\d+", cell) for cell in cells):
            raise OptionError(f"{where} opens a quotation mark and does not close it.")
        yield where, [unicodedata.normalize("NFKC", cell).strip().lstrip("'") for cell in cells]


def _numbers(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if _NUMBER.fullmatch(cell)]


def _could_be_squares(text: str, squares: int) -> bool:
    return (
        bool(_SQUARES.fullmatch(text))
        and max(map(int, re.findall(r"[1-9]\d*|0", text) or [0])) <= squares
    )


def from_and_to(headings: list[str]) -> list[tuple[int, int]]:
    """Each pair of columns. Of odd ones the shortest is meant: "to", not "notes to self"."""
    words = [set(re.findall(r"[a-z]+", heading.lower())) for heading in headings]
    starts = [c for c, found in enumerate(words) if found & _FROM and not found & _TO]
    ends = [c for c, found in enumerate(words) if found & _TO and not found & _FROM]
    if len(starts) != len(ends):
        starts, ends = (sorted(side, key=lambda c: len(words[c])) for side in (starts, ends))
    return [] if _numbers(headings) else list(zip(starts, ends, strict=False))


def _refuse_other_columns(rows: list[Row], header: list[str], used: set[int], squares: int) -> None:
    """Under a header, row numbers and one more named column are notes. Others could be jumps."""
    spare: dict[int, list[str]] = {}
    for _, cells in rows:
        for column, cell in enumerate(cells):
            if column not in used and _could_be_squares(cell, squares):
                spare.setdefault(column, []).append(cell)
    counting = [[str(first + row) for row in range(len(rows))] for first in (0, 1) if header]
    left = {column for column, cells in spare.items() if cells not in counting}
    names = {column: heading for column, heading in enumerate(header) if heading}
    if len(left) > 1 or left - names.keys():
        where = next(w for w, cells in rows if any(cells[c] for c in left if c < len(cells)))
        listed = ", ".join(quote(names.get(c, c + 1)) for c in sorted(left | used))
        raise OptionError(f"{where}: the columns {listed} all hold numbers. {ONE_A_ROW}")


def _refuse_other_rows(rows: list[Row], first: int) -> None:
    """Without a header, two numbers may be a board's size, or counts of its jumps."""
    labels = [" ".join(cells[:first]).strip() for _, cells in rows]
    all_notes = all(labels) and not any(map(KIND.fullmatch, labels))
    for (where, _), label in zip(rows, labels, strict=True):
        if _SIZE.search(label) or (label and not all_notes and not KIND.fullmatch(label)):
            size = "A board file cannot set the number of squares: Game.track does."
            raise OptionError(f"{where}: {quote(label)} is no kind of jump. {size} {_EITHER_WAY}")
    top, *rest = ([int(c) for c in cells if c.isdecimal() and len(c) < 4] for _, cells in rows)
    sized = len(rest) > 1 and top[1:] == [len(rest)] and all(n <= top[0] for r in rest for n in r)
    if len(top) == 2 and (sum(top) == len(rest) or sized):
        raise OptionError(f"{rows[0][0]} may hold counts of the jumps below it. {_EITHER_WAY}")


def read_table(text: str, place: str, squares: int) -> Iterator[tuple[str, object, object, str]]:
    """Each jump's place, its two cells, and its kind if a cell says so. None is passed over."""

    def is_table(row: Row) -> bool:
        return len(_numbers(row[1])) > 1 or bool(from_and_to(row[1]))

    numbered = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    lines = [(f"{place} {n}", line) for n, line in numbered if line and not _SKIPPED.match(line)]
    if sum(len(line) for _, line in lines) > MAX_TABLE_LENGTH:
        raise OptionError(f"{lines[-1][0]}: a table can have {MAX_TABLE_LENGTH:,} characters.")
    # Commas come late, since they also stand in "17,0;5,0".
    rows = max((list(_split(lines, d)) for d in "\t;,| "), key=lambda r: sum(map(is_table, r)))
    top = next((index for index, row in enumerate(rows) if is_table(row)), len(rows))
    first = rows[top][1] if top < len(rows) else []
    header = first if from_and_to(first) else []
    pairs = from_and_to(header) or list(pairwise(_numbers(first)))[:1]
    above = [(where, " ".join(cells).strip()) for where, cells in rows[:top]]
    for where, line in above:
        if line.strip(",;|\t ").isdecimal() and _could_be_squares(line, squares):
            raise OptionError(
                f"{where}: {quote(line)} is one number, such as a count of the jumps or of the "
                f"squares. Take it out, or begin it with '# '. {ONE_A_ROW}"
            )
    # Without a header, a row that has a number in either column is a jump, however broken.
    while top and first and not header and {*pairs[0]} & {*_numbers(rows[top - 1][1])}:
        top -= 1
    for where, line in above[:top]:
        if _could_be_squares(line, squares) or (_PAIR.search(line) and not header):
            raise OptionError(f"{where}: {quote(line)} is not one jump. {ONE_A_ROW}")
    body = [row for row in rows[top:] if row[1] != header and not KIND.fullmatch("".join(row[1]))]
    _refuse_other_columns(body, header, {column for pair in pairs for column in pair}, squares)
    if body and not header:
        _refuse_other_rows(body, pairs[0][0])
    for where, cells in body:
        for pair in pairs:
            start, end = ("".join(cells[column : column + 1]) for column in pair)
            if start or end:
                yield where, start, end, next(filter(KIND.fullmatch, cells), "") * (len(pairs) < 2)
