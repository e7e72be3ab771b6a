"""Checks a Snakes & Ladders board of the user's own."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from dragonwidgets.engine.errors import OptionError, RuleConflictError, quote, whole_number
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.files import decode, read_limited
from dragonwidgets.rulebook.jumps_file import KIND, ONE_A_ROW, from_and_to, read_table

MAX_BYTES = 1_000_000
MAX_JUMPS = 150

_MOST_DEPTH = 4
_WHOLE = re.compile(r"\s*([+-]?\d{1,12})(?:[.,]0{0,2}|\.0+)?\s*")
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_OF_JUMPS = re.compile("ladder|snake|chute|slide|jump", re.IGNORECASE)
_USAGE = "jumps must be True, a mapping such as {3: 25, 17: 5}, or the path of a CSV or JSON file"

# The words that say where it was written, its two squares, and any word for its kind.
Jump = tuple[str, object, object, str]


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _refuse_other_lists(key: str, value: Any, keys: Sequence[object], place: str) -> None:
    """Numbers that are not in pairs, or anything with an odd name beside the snakes and ladders."""
    first = next(iter(value), None) if isinstance(value, list | tuple) else ()
    unpaired = first is not None and not is_list(first)
    named = any(_OF_JUMPS.search(str(other)) for other in keys) and bool(value)
    if not _OF_JUMPS.search(key) and (unpaired or named):
        raise OptionError(
            f"{place}The key {quote(key)} holds {quote(value)}, and is no kind of jump. Take it "
            'out: a board file has only "ladders" and "snakes", or "jumps".'
        )


def _unfold(
    value: object, place: str, squares: int, kind: str = "", depth: int = 0
) -> Iterator[Jump]:
    """The jumps in mappings and lists of pairs, which may be gathered under names."""
    if not isinstance(value, Iterable) or not is_list(value) or depth > _MOST_DEPTH:
        raise OptionError(f"{place}{_USAGE}, not {quote(value)}.")
    named = isinstance(value, Mapping)
    entries = list(islice(value.items() if isinstance(value, Mapping) else value, squares + 1))
    if len(entries) > squares:
        raise OptionError(f"{place}A board has room for {squares - 1} jumps, and no more.")
    if named and len(pairs := from_and_to([str(key) for key, _ in entries])) == 1:
        start, end = (entries[index][1] for index in pairs[0])
        if not is_list(start):  # one jump, such as {"from": 3, "to": 25}
            kind = next((v for _, v in entries if isinstance(v, str) and KIND.fullmatch(v)), kind)
            yield f"{place}The jump {quote(start)}: {quote(end)}", start, end, kind
            return
        raise OptionError(f"{place}The starts and ends are listed apart. Pair them: [[3, 25]].")
    for entry in entries:
        ordered = is_list(entry) and not isinstance(entry, Mapping | Set)
        pair: Sequence[object] = list(islice(entry, 3)) if ordered else ()
        word = (
            pair[0] if named and isinstance(pair[0], str) and re.search(r"[^\W\d]", pair[0]) else ""
        )
        if isinstance(entry, Mapping):
            yield from _unfold(entry, place, squares, kind, depth + 1)
        elif len(pair) != 2:
            raise OptionError(f"{place}{_USAGE}, not {quote(value)}.")
        elif word and is_list(pair[1]):
            _refuse_other_lists(word, pair[1], [key for key, _ in entries], place)
            yield from _unfold(pair[1], place, squares, word, depth + 1)
        elif word and not isinstance(pair[1], str):
            raise OptionError(
                f"{place}{quote(word)}: {quote(pair[1])} is not a jump. This board has "
                f"{squares} squares, and its jumps are all that can be set."
            )
        elif not word or KIND.fullmatch(word):  # any other word with text is a title or a note
            yield f"{place}The jump {quote(pair[0])}: {quote(pair[1])}", pair[0], pair[1], kind


def _read_json(text: str, name: str, squares: int) -> Iterator[Jump]:
    def without_repeats(items: list[tuple[str, object]]) -> dict[str, object]:
        found: dict[str, object] = {}
        for key, value in items:
            if found.setdefault(key, value) is not value:
                raise ValueError(f"it has the key {quote(key)} twice")
        return found

    try:
        value = json.loads(text, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        raise OptionError(f"{name} is not valid JSON: {error}.") from None
    return _unfold(value, f"{name}: ", squares)


def read_board_file(data: bytes, file_name: str, squares: int) -> list[Jump]:
    name = quote(file_name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OptionError(f"{name} is a workbook. Save it as CSV.")
    text = _INVISIBLE.sub("", decode(data))
    place = f"{name}, {'row' if Path(file_name).suffix.lower() in ('.csv', '.tsv') else 'line'}"
    is_json = re.match(r"""\s*(\{|\[\s*[]["{\d])""", text)
    if jumps := list(
        _read_json(text, name, squares) if is_json else read_table(text, place, squares)
    ):
        return jumps
    raise OptionError(f"{name} has no jumps. {ONE_A_ROW}")


def _square(where: str, value: object, squares: int, lowest: int = 1) -> int:
    if isinstance(value, str):
        if not (number := _WHOLE.fullmatch(value)):
            raise OptionError(
                f"{where}: a square must be a number, not {quote(value)}. {ONE_A_ROW}"
            )
        value = int(number[1])
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(f"{where}: a square", value, lowest, squares)


def read_jumps(value: object, game: GameSpec, chained: bool) -> tuple[tuple[int, int], ...]:
    if value is None or value is False:
        return ()
    squares = game.last + 1
    if value is True and game.numbered:
        value = game.scenery or dict(game.usual)["jumps"]
        if not value:
            raise OptionError(f"{game.title} has no jumps to switch on. List them, as {{3: 9}}.")
    elif value is True:
        value = [(1, 2)]  # any jump, so as to be refused below
    if isinstance(value, str | PathLike):
        data = read_limited(value, MAX_BYTES, OptionError)
        return check_jumps(read_board_file(data, Path(value).name, squares), game, chained)
    return check_jumps(_unfold(value, "", max(squares, 100)), game, chained)


def check_jumps(
    entries: Iterable[Jump], game: GameSpec, chained: bool
) -> tuple[tuple[int, int], ...]:
    squares = game.last + 1
    jumps: dict[int, int] = {}
    places: dict[int, str] = {}
    for where, first, second, kind in entries:
        if not game.numbered:
            raise RuleConflictError(
                f"jumps needs numbered squares, and {game.title} has none. Play "
                '"snakes-and-ladders", which is DragonWheel(mode="snakes"), or a Game.track.',
                "jumps",
                "game",
            )
        start, end = _square(where, first, squares), _square(where, second, squares, 0)
        if (said := KIND.fullmatch(kind)) and (said[1].lower() == "ladder") != (end > start):
            way = "up" if end > start else "down"
            raise OptionError(
                f"{where}: this {said[1].lower()} would lead {way}, from {start} to {end}. "
                "Write the square that a jump starts on first."
            )
        if start == squares:
            raise OptionError(
                f"{where}: square {squares} is the finish, so no jump can start there."
            )
        if len(jumps) == MAX_JUMPS:
            raise OptionError(f"{where}: a board can have {MAX_JUMPS} jumps at most.")
        if start in jumps:
            raise OptionError(f"{where}: square {start} already jumps to {jumps[start]}.")
        jumps[start], places[start] = end, where
    for start in jumps if chained else ():
        chain = [start]
        while chain[-1] in jumps and len(chain) <= len(jumps):
            chain.append(jumps[chain[-1]])
            if chain[-1] == start:
                cycle = " → ".join(map(str, chain))
                raise OptionError(f"{places[start]}: the squares {cycle} make a cycle.")
    return tuple(sorted(jumps.items()))
