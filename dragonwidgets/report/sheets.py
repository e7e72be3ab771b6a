"""CSV for spreadsheets, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from dragonwidgets.engine.errors import RecordError
from dragonwidgets.files import write_atomically

# Where a spreadsheet splits at semicolons or tabs, a formula could also begin after one of those.
_FORMULA = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_VALUE = re.compile(rf"true|false|({_MONTHS})[a-z]*\W*\d[\d\W]*", re.IGNORECASE)


class _Plain(str):
    """Text that needs no guard."""

    __slots__ = ()


def as_id(text: str) -> str:
    """An id must match the gradebook's, so one that cannot be a formula is written as it is."""
    return _Plain(text) if re.fullmatch(r"\w[\w.@ -]*", text) else text


def _as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date."""
    if not isinstance(cell, str) or isinstance(cell, _Plain) or not cell:
        return cell
    plain = cell[0].isalpha() and not _VALUE.fullmatch(cell)
    return ("" if plain else "'") + _FORMULA.sub("'", cell)


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headings)
    writer.writerows(map(_as_text, row) for row in rows)
    written = text.getvalue()
    # Excel needs the mark to read accents, and other programs are better off without it.
    return written.encode("ascii" if written.isascii() else "utf-8-sig", "replace")


def write_csv(path: object, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    write_atomically(path, csv_bytes(headings, rows), RecordError)
