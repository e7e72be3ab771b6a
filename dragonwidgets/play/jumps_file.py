"""Reads from,to squares from a CSV file, as spreadsheets and people really save it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.play.files import read_limited

MAX_BYTES = 1_000_000

_NUMBER = re.compile(r"'?([+-]?\d{1,12})(?:[.,]0{0,2}|\.0+)?")
_NUMBER_LIKE = re.compile(r"[+-]?[\d.,]*\d")
_COMMENT = re.compile(r"#+(?: |\w*[a-z])")  # not a spreadsheet's #REF!, nor a column headed #
_FROM = {"from", "start", "source", "origin"}
_TO = {"to", "end", "target", "destination"}

Row = tuple[int, list[str]]  # its number as a spreadsheet counts, and its cells


def _decode(data: bytes, name: str) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OptionError(f"{name} is a workbook. Save it as CSV.")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        try:
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            encoding = "cp1252"
    # Only titles and notes can be outside ASCII, so a wrong guess spoils no square.
    return data.decode(encoding, errors="replace")


def _clean(cell: str) -> str:
    visible = "".join(c for c in cell if unicodedata.category(c) not in ("Cf", "Cc") or c.isspace())
    return unicodedata.normalize("NFKC", visible).strip()


def _split(text: str, delimiter: str) -> list[Row]:
    if delimiter == " ":
        text = text.replace("\t", " ")
    lines = ("\n" if _COMMENT.match(line) else line for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    for number, cells in enumerate(reader, 1):
        if any(cells):
            # An open quote would silently swallow the jumps below it.
            if any(re.search(r"\n\s*\d+\s*[,;\t]\s*\d+", cell) for cell in cells):
                raise csv.Error(f"row {number} opens a quotation mark and does not close it")
            rows.append((number, [_clean(cell) for cell in cells]))
    return rows


def _numeric_columns(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if _NUMBER_LIKE.fullmatch(cell)]


def _header_columns(cells: list[str]) -> tuple[int, int] | None:
    words = [set(re.findall(r"[a-z]+", cell.lower())) for cell in cells]
    starts = [c for c, found in enumerate(words) if found & _FROM and not found & _TO]
    ends = [c for c, found in enumerate(words) if found & _TO and not found & _FROM]
    # The shortest is the heading: "to", rather than "notes to self".
    if starts and ends and not _numeric_columns(cells):
        return min(starts, key=lambda c: len(words[c])), min(ends, key=lambda c: len(words[c]))
    return None


def _best_split(text: str) -> list[Row]:
    def fit(rows: list[Row]) -> int:
        return sum(len(_numeric_columns(row)) > 1 or bool(_header_columns(row)) for _, row in rows)

    # Commas come late, since they also stand in "17,0;5,0".
    return max((_split(text, delimiter) for delimiter in "\t;,| "), key=fit)


def _table(rows: list[Row]) -> tuple[tuple[int, int], list[Row]]:
    """The columns of the squares, and the rows below any title and header."""
    for index, (_, cells) in enumerate(rows):
        if columns := _header_columns(cells):
            return columns, [row for row in rows[index + 1 :] if row[1] != cells]
        if len(numeric := _numeric_columns(cells)) > 1:
            break
    else:
        return (0, 1), []
    first, second = numeric[:2]
    # With no header, a row that has a number in either column is a jump, however broken.
    while index and {first, second} & set(_numeric_columns(rows[index - 1][1])):
        index -= 1
    return (first, second), rows[index:]


def read_rows(path: str | PathLike[str]) -> Iterator[tuple[str, object, object]]:
    """Each jump's place in the file, and its two squares: numbers, or the text that is not one."""
    name = quote(Path(path).name)
    text = _decode(read_limited(path, MAX_BYTES, OptionError), name)
    try:
        columns, rows = _table(_best_split(text))
    except csv.Error as error:
        raise OptionError(f"{name} cannot be read as CSV: {error}.") from error
    found = False
    for number, cells in rows:
        squares = [cells[column] if column < len(cells) else "" for column in columns]
        if any(squares):
            found = True
            start, end = (int(m[1]) if (m := _NUMBER.fullmatch(s)) else s for s in squares)
            yield f"{name}, row {number}", start, end
    if not found:
        raise OptionError(f"{name} has no jumps. Write one to a row, as from,to squares: 3,25")
