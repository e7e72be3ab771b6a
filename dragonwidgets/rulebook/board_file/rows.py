"""Cuts a table of text into rows and cells, as spreadsheets and people really save it."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.rulebook.board_file.words import is_all_known, kind_named, order_in, pairs_in
from dragonwidgets.words import _

MAX_TABLE_LENGTH = 100_000  # without blank rows and comments

_NUMBER = re.compile(r"[+-]?[.,]?\d[\d.,]*")
_BLANK = re.compile(r"[\s,;|:=_*+-]*")  # or a ruled line
_COMMENT = re.compile(r" *#+(?= |\w*[a-z])")  # not #REF!, nor a column headed #
_LONGEST_HEADING = 80


class _Line(NamedTuple):
    where: str
    text: str
    is_comment: bool


class Row(NamedTuple):
    where: str
    cells: list[str]
    numbers: list[int]  # the columns that hold one
    is_comment: bool

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def _is_heading(comment: str) -> bool:
    """Whether a comment says only what is below it, as "# snakes" and "# to, from" do."""
    known = len(comment) < _LONGEST_HEADING and is_all_known(comment)
    return known and bool(kind_named(comment) or order_in(comment))


def _lines(text: str, place: Callable[..., str]) -> Iterator[_Line]:
    """Leaves out blank lines and comments."""
    length = 0
    for number, whole in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        comment = _COMMENT.match(whole)
        line = whole[comment.end() :] if comment else whole
        if _BLANK.fullmatch(line) or (comment and not _is_heading(line)):
            continue
        where = place(number=number)
        if (length := length + len(line)) > MAX_TABLE_LENGTH:
            raise OptionError(
                _(
                    "{where}: a table can have {limit} characters.",
                    where=where,
                    limit=MAX_TABLE_LENGTH,
                )
            )
        yield _Line(where, line, bool(comment))


def _split(lines: list[_Line], delimiter: str) -> Iterator[Row]:
    texts = (f"{line.text.expandtabs() if delimiter == ' ' else line.text}\n" for line in lines)
    reader, begun = csv.reader(texts, delimiter=delimiter, skipinitialspace=True), 0
    for fields in reader:
        line, begun = lines[begun], reader.line_num
        if any(re.search(r"\n\s*\d+\s*[,;\t| ]\s*\d+", field) for field in fields):
            raise OptionError(
                _("{where} opens a quotation mark and does not close it.", where=line.where)
            )
        cells = [unicodedata.normalize("NFKC", field).strip().lstrip("'") for field in fields]
        numbers = [column for column, cell in enumerate(cells) if _NUMBER.fullmatch(cell)]
        if any(cells):
            yield Row(line.where, cells, numbers, line.is_comment)


def rows_of(text: str, place: Callable[..., str]) -> list[Row]:
    """Cuts at the separator that gives the most jumps and headers."""

    def count(rows: list[Row]) -> int:
        return sum(
            len(row.numbers) > 1 or bool(not row.numbers and pairs_in(row.cells)) for row in rows
        )

    lines = list(_lines(text, place))
    # Commas come late, since they also stand in "17,0;5,0".
    return max((list(_split(lines, delimiter)) for delimiter in "\t;,| "), key=count)
