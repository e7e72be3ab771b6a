"""Reads a class's rolls: the class page's CSV, or a sheet of the class's own."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.files import decode, read_limited

MAX_BYTES = 30_000_000

_USUAL_COLUMN = "die"
_SEPARATORS = ",;\t|"
_HEAD_LINES = 100  # among which the headings are looked for
_ROLL = re.compile(r"(100|[0-9]{1,2})([.,]0+)?")


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        return [cell.strip() for cell in cells]
    return []


def _header(lines: list[str], wanted: list[str]) -> tuple[int, str, list[str]] | None:
    """The first line that has those headings, with its separator and its cells."""
    for number, line in enumerate(lines[:_HEAD_LINES]):
        for separator in _SEPARATORS:
            if set(wanted) <= set(cells := _cells(line.lower(), separator)):
                return number, separator, cells
    return None


def _lone_column(lines: list[str]) -> list[int] | None:
    """Its rolls, if the file has nothing else but a title and a heading above them."""
    cells = [line.strip(f'{_SEPARATORS} "') for line in lines]
    filled = [cell for cell in cells if cell]
    start = next((index for index, cell in enumerate(filled) if _ROLL.fullmatch(cell)), len(filled))
    above, rolls = filled[:start], [_ROLL.fullmatch(cell) for cell in filled[start:]]
    # Rolls that stand in different columns, each alone in its row, are not one column.
    indents = {
        len(line) - len(line.lstrip(_SEPARATORS))
        for line, cell in zip(lines, cells, strict=True)
        if _ROLL.fullmatch(cell)
    }
    # Above the rolls, anything that begins with a digit may be a roll that was mistyped.
    titled = len(above) <= 3 and not any(cell[0].isdigit() for cell in above)
    one_heading = not above or not re.search(f"[{_SEPARATORS}]", above[-1])
    if rolls and all(rolls) and titled and one_heading and len(indents) == 1:
        return [int(roll[1]) for roll in rolls if roll]
    return None


def _to_choose_from(lines: list[str]) -> str:
    tables = (_cells(line, separator) for line in lines[:_HEAD_LINES] for separator in _SEPARATORS)
    widest = max(([cell for cell in cells if cell] for cells in tables), key=len, default=[])
    if len(widest) < 2 or all(map(_ROLL.fullmatch, widest)):
        return "It needs a heading above each column, or one column with nothing but rolls."
    names = ", ".join(map(quote, widest[:12]))
    return f"Pass column= with one of these, or a list of them: {names}."


def _under(headings: list[str], wanted: list[str], cells: list[str], separator: str) -> list[int]:
    """One row's rolls. Where several columns are read, some may be shorter than others."""
    rolls = []
    for name in wanted:
        cell = "".join(cells[headings.index(name) :][:1])
        if (roll := _ROLL.fullmatch(cell)) and not any(cells[len(headings) :]):
            rolls.append(int(roll[1]))
        elif cell or len(wanted) == 1:
            raise csv.Error(f'no roll stands under "{name}" in {quote(separator.join(cells))}')
    return rolls


def read_rolls(path: str | PathLike[str], column: str | Sequence[str] | None = None) -> list[int]:
    """The rolls in a CSV file, such as the class page's rolls.csv.

    `column` is the heading of the rolls, or a list of headings, which are read row by row. Without
    it, that is "die", or else the file's only column.

    Raises OptionError, naming the columns or the line, if there is anything but rolls to read.
    """
    given = [column] if isinstance(column, str) else [_USUAL_COLUMN] if column is None else column
    if not isinstance(given, list | tuple) or not given or {*map(type, given)} != {str}:
        raise OptionError(f"column must be a heading or a list of headings, not {quote(column)}.")
    wanted = list(dict.fromkeys(heading.strip().lower() for heading in given))
    lines = decode(read_limited(path, MAX_BYTES, OptionError)).splitlines()
    name = quote(Path(path).name)
    if (header := _header(lines, wanted)) is None:
        if column is None and (alone := _lone_column(lines)):
            return alone
        missing = " and ".join(f'"{heading}"' for heading in wanted)
        raise OptionError(f"{name} has no column called {missing}. {_to_choose_from(lines)}")
    start, separator, headings = header
    if doubled := [heading for heading in wanted if headings.count(heading) > 1]:
        raise OptionError(f'{name} has two columns called "{doubled[0]}". Keep one.')
    rows, rolls = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True), []
    try:
        for cells in ([cell.strip() for cell in row] for row in rows):
            if any(cells) and [cell.lower() for cell in cells] != headings:
                rolls += _under(headings, wanted, cells, separator)
    except csv.Error as error:
        advice = "" if rolls else f" {_to_choose_from(lines)}"
        raise OptionError(f"{name}, line {start + 1 + rows.line_num}: {error}.{advice}") from None
    return rolls
