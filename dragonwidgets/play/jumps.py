"""Checks a Snakes & Ladders board of the user's own."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from os import PathLike
from pathlib import Path

from dragonwidgets.engine.errors import OptionError, RuleConflictError, quote, whole_number
from dragonwidgets.engine.games import LADDERS, SNAKES, SNAKES_AND_LADDERS, Game
from dragonwidgets.engine.route import FACES, YARD
from dragonwidgets.engine.state import Rules
from dragonwidgets.play.files import read_limited
from dragonwidgets.play.jumps_file import KIND, ONE_A_ROW, from_and_to, read_table

MAX_BYTES = 1_000_000

_LAST_SQUARE = 100
_MOST_DEPTH = 4
_WHOLE = re.compile(r"\s*([+-]?\d{1,12})(?:[.,]0{0,2}|\.0+)?\s*")
_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_USAGE = "jumps must be True, a mapping such as {3: 25, 17: 5}, or the path of a CSV or JSON file"

# The words that say where it was written, its two squares, and any word for its kind.
Jump = tuple[str, object, object, str]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _unfold(value: object, place: str, kind: str = "", depth: int = 0) -> Iterator[Jump]:
    """The jumps in mappings and lists of pairs, which may be gathered under names."""
    if not isinstance(value, Iterable) or not _is_list(value) or depth > _MOST_DEPTH:
        raise OptionError(f"{place}{_USAGE}, not {quote(value)}.")
    named = isinstance(value, Mapping)
    entries = list(islice(value.items() if isinstance(value, Mapping) else value, _LAST_SQUARE + 1))
    if len(entries) > _LAST_SQUARE:
        raise OptionError(f"{place}A board has room for {_LAST_SQUARE - 1} jumps, and no more.")
    if named and len(pairs := from_and_to([str(key) for key, _ in entries])) == 1:
        start, end = (entries[index][1] for index in pairs[0])
        if not _is_list(start):  # one jump, such as {"from": 3, "to": 25}
            kind = next((v for _, v in entries if isinstance(v, str) and KIND.fullmatch(v)), kind)
            yield f"{place}The jump {quote(start)}: {quote(end)}", start, end, kind
            return
        raise OptionError(f"{place}The starts and ends are listed apart. Pair them: [[3, 25]].")
    for entry in entries:
        ordered = _is_list(entry) and not isinstance(entry, Mapping | Set)
        pair: Sequence[object] = list(islice(entry, 3)) if ordered else ()
        word = (
            pair[0] if named and isinstance(pair[0], str) and re.search(r"[^\W\d]", pair[0]) else ""
        )
        if isinstance(entry, Mapping):
            yield from _unfold(entry, place, kind, depth + 1)
        elif len(pair) != 2:
            raise OptionError(f"{place}{_USAGE}, not {quote(value)}.")
        elif word and _is_list(pair[1]):
            yield from _unfold(pair[1], place, word, depth + 1)
        elif word and not isinstance(pair[1], str):
            raise OptionError(
                f"{place}{quote(word)}: {quote(pair[1])} is not a jump. A board has 100 squares, "
                "and its jumps are all that can be set."
            )
        elif not word or KIND.fullmatch(word):  # any other word with text is a title or a note
            yield f"{place}The jump {quote(pair[0])}: {quote(pair[1])}", pair[0], pair[1], kind


def _read_json(text: str, name: str) -> Iterator[Jump]:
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
    return _unfold(value, f"{name}: ")


def _read_file(path: str | PathLike[str]) -> list[Jump]:
    from charset_normalizer import from_bytes  # a match otherwise needs only the standard library

    name, data = quote(Path(path).name), read_limited(path, MAX_BYTES, OptionError)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OptionError(f"{name} is a workbook. Save it as CSV.")
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if decoded is None:
        raise OptionError(f"{name} cannot be read as text. Save it as CSV, in UTF-8.")
    text = _INVISIBLE.sub("", str(decoded))
    place = f"{name}, {'row' if Path(path).suffix.lower() in ('.csv', '.tsv') else 'line'}"
    is_json = re.match(r"""\s*(\{|\[\s*[]["{\d])""", text)
    if jumps := list(_read_json(text, name) if is_json else read_table(text, place)):
        return jumps
    raise OptionError(f"{name} has no jumps. {ONE_A_ROW}")


def _square(where: str, value: object) -> int:
    if isinstance(value, str):
        if not (number := _WHOLE.fullmatch(value)):
            raise OptionError(
                f"{where}: a square must be a number, not {quote(value)}. {ONE_A_ROW}"
            )
        value = int(number[1])
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    return whole_number(f"{where}: a square", value, 1, _LAST_SQUARE)


def read_jumps(value: object, game: Game) -> tuple[tuple[int, int], ...]:
    if value is None or value is False:
        return ()
    listed = LADDERS | SNAKES if value is True else value
    entries = _read_file(listed) if isinstance(listed, str | PathLike) else _unfold(listed, "")
    jumps: dict[int, int] = {}
    places: dict[int, str] = {}
    for where, first, second, kind in entries:
        if game is not SNAKES_AND_LADDERS:
            raise RuleConflictError(
                f"jumps needs numbered squares, and {game.title} has none. Play "
                '"snakes-and-ladders", which is DragonWheel(mode="snakes").',
                "jumps",
                "game",
            )
        start, end = _square(where, first), _square(where, second)
        if (said := KIND.fullmatch(kind)) and (said[1].lower() == "ladder") != (end > start):
            way = "up" if end > start else "down"
            raise OptionError(
                f"{where}: this {said[1].lower()} would lead {way}, from {start} to {end}. "
                "Write the square that a jump starts on first."
            )
        if start == _LAST_SQUARE:
            raise OptionError(f"{where}: square 100 is the finish, so no jump can start there.")
        if start in jumps:
            raise OptionError(f"{where}: square {start} already jumps to {jumps[start]}.")
        jumps[start], places[start] = end, where
    for start in jumps:
        chain = [start]
        while chain[-1] in jumps and len(chain) <= len(jumps):
            chain.append(jumps[chain[-1]])
            if chain[-1] == start:
                squares = " → ".join(map(str, chain))
                raise OptionError(f"{places[start]}: the squares {squares} make a cycle.")
    return tuple(sorted(jumps.items()))


def refuse_traps(rules: Rules) -> None:
    """Every square that a pawn can reach must have a way on to the finish."""

    def onward(progress: int) -> set[int]:
        return {end for die in FACES if (end := rules.tables.ends[die][progress]) is not None}

    reached, frontier = {YARD}, [YARD]
    while frontier:
        found = onward(frontier.pop()) - reached
        reached |= found
        frontier += found
    can_finish = {rules.last}
    while found := {at for at in reached - can_finish if onward(at) & can_finish}:
        can_finish |= found
    if trapped := reached - can_finish:
        raise OptionError(
            f"On this board a pawn on square {max(trapped) + 1} is trapped for ever: "
            "no rolls lead from there to square 100."
        )
