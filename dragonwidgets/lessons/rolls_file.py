"""Reads the rolls of a class page's CSV, also after a spreadsheet has saved it again."""

import csv
import re
from contextlib import suppress
from os import PathLike
from pathlib import Path

from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.files import decode, read_limited

MAX_BYTES = 30_000_000

_HEADING = "die"


def _header(lines: list[str]) -> tuple[int, str, list[str]] | None:
    """The first line that has the heading, with its separator and its cells."""
    for number, line in enumerate(lines[:100]):
        for separator in ",;\t|":
            with suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
                if _HEADING in (cells := [cell.strip().lower() for cell in cells]):
                    return number, separator, cells
    return None


def read_rolls(path: str | PathLike[str]) -> list[int]:
    """The rolls in the column called "die" of a CSV file, such as the class page's rolls.csv.

    Raises OptionError, naming the line, if the file has no such column or anything else in it.
    """
    data, name = read_limited(path, MAX_BYTES, OptionError), Path(path).name
    lines = decode(data).splitlines()
    if (header := _header(lines)) is None:
        raise OptionError(
            f'{quote(name)} has no column called "{_HEADING}". Is it the file of rolls?'
        )
    start, separator, headings = header
    if headings.count(_HEADING) > 1:
        raise OptionError(f'{quote(name)} has two columns called "{_HEADING}". Keep one.')
    rows = csv.reader(lines[start + 1 :], delimiter=separator, skipinitialspace=True)
    rolls, column = [], headings.index(_HEADING)
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if not any(cells) or [cell.lower() for cell in cells] == headings:
                continue
            roll = re.fullmatch(r"([0-9]{1,3})([.,]0+)?", "".join(cells[column : column + 1]))
            if not roll or int(roll[1]) > 100 or any(cells[len(headings) :]):
                raise csv.Error(
                    f'no roll stands under "{_HEADING}" in {quote(separator.join(row))}'
                )
            rolls.append(int(roll[1]))
    except csv.Error as error:
        raise OptionError(f"{quote(name)}, line {start + 1 + rows.line_num}: {error}.") from None
    return rolls
