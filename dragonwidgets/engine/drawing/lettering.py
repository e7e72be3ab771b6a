"""Fits a label into a square. Only the page knows its fonts, so widths are estimates."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_SKIN_TONES = range(0x1F3FB, 0x1F400)
_FLAG_LETTERS = range(0x1F1E6, 0x1F200)
_INDIC, _VIRAMA = range(0x900, 0xE00), 9
_ISOLATES = re.compile("[\u2066-\u2069]")
_SIZES = (0.3, 0.26, 0.23, 0.2, 0.17)
_SQUEEZE = 1.2  # a word may be made so much narrower, sooner than be smaller or broken
LEADING = 1.08


class Lines(NamedTuple):
    texts: list[str]
    size: float
    whole: bool  # else the last ends in "…"


def characters(text: str) -> list[str]:
    """Splits text as a reader would: a letter with its accents, an emoji with all its parts."""
    found: list[str] = []
    for code in text:
        last = found[-1] if found else ""
        flag = len(last) == 1 and ord(last) in _FLAG_LETTERS and ord(code) in _FLAG_LETTERS
        joins = unicodedata.category(code) in ("Mn", "Mc", "Me", "Cf") or ord(code) in _SKIN_TONES
        if last and (joins or flag or last.endswith(_JOINER)):
            found[-1] += code
        else:
            found.append(code)
    return found


def is_emoji(character: str) -> bool:
    code = ord(character[0])
    return 0x1F000 <= code < 0x20000 or 0x2600 <= code < 0x27C0 or _AS_EMOJI in character


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character[0]) in "WF" or is_emoji(character)


def width_of(text: str) -> float:
    """Estimates how wide text is, in the font's size."""

    def one(character: str) -> float:
        if _is_wide(character) or character[0] in "→←":
            return 1.25 if is_emoji(character) else 1
        if character in " .,:;!'iljtfrI":
            return 0.32
        if unicodedata.category(character[0]) == "Cf":
            return 0
        if unicodedata.bidirectional(character[0]) == "AL":  # Arabic's letters join up
            return 0.5
        if ord(character[0]) in _INDIC:
            # Some vowel signs stand beside their letter, and a half letter leans on the next.
            beside = sum(unicodedata.category(code) == "Mc" for code in character)
            return 0.42 if unicodedata.combining(character[-1]) == _VIRAMA else 0.64 + 0.28 * beside
        return 0.86 if character in "mwMW" else 0.7 if character.isupper() else 0.58

    return sum(map(one, characters(text)))


def _may_break(before: str, after: str) -> bool:
    opens, kind = ("Ps", "Pi"), unicodedata.category(after[0])
    if before[0] == " " or unicodedata.category(before[0]) in opens:
        return before[0] == " "
    return (_is_wide(before) or _is_wide(after)) and (kind in opens or kind[0] not in "PZ")


def _each_isolated(lines: Iterable[str]) -> Iterator[str]:
    """Carries the marks that isolate a name or a label over to its next line."""
    opened: list[str] = []
    for line in lines:
        carried = "".join(opened)
        for mark in _ISOLATES.findall(line):
            opened = opened[:-1] if mark == "\u2069" else [*opened, mark]
        yield carried + line + "\u2069" * len(opened)


def wrapped(text: str, room: float) -> list[str]:
    """Breaks text into lines.

    At spaces, and between Chinese or Japanese characters. A long word overruns its line.
    """
    pieces, last = [""], ""
    for character in characters(text):
        pieces += [""] * (bool(pieces[-1]) and _may_break(last, character))
        last = character
        pieces[-1] += character
    lines = [""]
    for piece in pieces:
        lines += [""] * bool(lines[-1] and width_of((lines[-1] + piece).rstrip()) > room)
        lines[-1] += piece
    return list(_each_isolated(line.strip() for line in lines))


def _cut(line: str, room: float) -> str:
    kept = characters(line)
    while kept[1:] and width_of("".join(kept)) + 1 > room:
        kept.pop()
    return "".join(kept).rstrip() + "…"


def fit(text: str, width: float, height: float) -> Lines:
    """Sets text in the largest size that holds it; failing that, its beginning in the smallest."""
    for size in _SIZES:
        room, most = width / size, max(1, int(height / size / LEADING))
        lines = wrapped(text, room)
        fits = [width_of(line) <= room * _SQUEEZE for line in lines]
        if len(lines) <= most and all(fits) and (size <= height or size == _SIZES[-1]):
            return Lines(lines, size, True)
    *first, last = lines[: min(most, [*fits, False].index(False) + 1)]
    return Lines([*first, _cut(last, room * _SQUEEZE)], size, False)
