"""The words that a board file can use for the kinds of jumps, and for their two ends."""

import re
from collections.abc import Sequence
from typing import NamedTuple

LADDER, SNAKE = "ladder", "snake"
FROM, TO, HEAD, TAIL, TOP, BOTTOM = "from", "to", "head", "tail", "top", "bottom"
JUMP = "jump"  # of either kind

_FILLER = ""
_SPELLINGS = {
    LADDER: "ladder",
    SNAKE: "snake chute slide",
    JUMP: "jump",
    FROM: "from start begin source src origin",
    TO: "to end finish target destination dest dst",
    HEAD: "head mouth",
    TAIL: "tail",
    TOP: "top high upper",
    BOTTOM: "bottom foot base low lower",
    _FILLER: "the my our all of list position",
}
_MEANINGS = {
    spelling + plural: meaning
    for meaning, spellings in _SPELLINGS.items()
    for spelling in spellings.split()
    for plural in ("", "s")
}
_KINDS = {LADDER, SNAKE}
# The words for a pair's first square, and those for its second.
_OPPOSITES = (({FROM}, {TO}), ({HEAD, TOP}, {TAIL, BOTTOM}))
_ENDS = {FROM, TO, HEAD, TAIL, TOP, BOTTOM}
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=snake|chute)|(?<=ladder))(?=[a-z]{2})")


class Pair(NamedTuple):
    """Two columns that hold the squares of a jump."""

    first: int
    second: int
    first_is: str = ""  # FROM, HEAD or TOP, if a header says so
    kind: str = ""


def words_in(text: str) -> list[str]:
    """Lists a text's words in small letters, each known one as its meaning: "snakeTop" is two."""
    runs = re.findall(r"[^\W\d_]+", text)
    parts = (p for run in runs for p in ([run] if run.lower() in _MEANINGS else _JOINT.split(run)))
    return [meaning for part in parts if (meaning := _MEANINGS.get(part.lower(), part.lower()))]


def kind_named(text: str) -> str:
    """The one kind that a text mentions. "Snakes & Ladders" has none."""
    kinds = _KINDS.intersection(words_in(text))
    return kinds.pop() if len(kinds) == 1 else ""


def is_kind(text: str) -> bool:
    """Whether a text is a kind and no more, as "The snakes:" is."""
    return words_in(text) in ([LADDER], [SNAKE])


def names_jumps(text: str) -> bool:
    return not {*_KINDS, JUMP}.isdisjoint(words_in(text))


def heads_kinds(heading: str) -> bool:
    """Whether a column or a key of this name holds kinds."""
    return not {"type", "kind", "category"}.isdisjoint(words_in(heading))


def is_all_known(text: str) -> bool:
    """Whether a text has only words for kinds and ends, and no number."""
    return not re.search(r"\d", text) and {*_KINDS, JUMP, *_ENDS}.issuperset(words_in(text))


def ends_named(heading: str) -> set[str]:
    """The ends that a column's heading names. In "start (bottom)", the start counts."""
    ends = _ENDS.intersection(words_in(heading))
    return ends & {FROM, TO} or ends


def pairs_in(headings: Sequence[str]) -> list[Pair]:
    """Pairs the columns that a header names as the two ends of a jump."""
    ends, kinds = list(map(ends_named, headings)), list(map(kind_named, headings))
    pairs = []
    for opposites in _OPPOSITES:
        sides = [[c for c, end in enumerate(ends) if end and end <= side] for side in opposites]
        if len(sides[0]) != len(sides[1]):  # the shortest is meant: "to", not "notes to self"
            sides = [sorted(side, key=lambda c: len(words_in(headings[c]))) for side in sides]
        elif all(kinds[column] for side in sides for column in side):
            sides = [sorted(side, key=kinds.__getitem__) for side in sides]
        for first, second in zip(*sides, strict=False):
            both = ends[first] | ends[second]
            first_is = TOP if both & {TOP, BOTTOM} else HEAD if HEAD in both else FROM
            kind = kind_named(f"{headings[first]} {headings[second]}")
            if kind or not kinds[first]:  # a snake's column makes no pair with a ladder's
                pairs.append(Pair(first, second, first_is, kind))
    # Beside a from and a to, a top and a bottom of nothing are those of a picture.
    plain = any(pair.first_is == FROM for pair in pairs)
    return sorted(pair for pair in pairs if pair.kind or pair.first_is != TOP or not plain)


def order_in(text: str) -> Pair | None:
    """The order of the two squares that a line such as "Ladders (bottom to top)" announces."""
    ends = [word for word in words_in(text) if word in _ENDS]
    ends = ends[::2] if ends[1:-1] == [TO] else ends
    return next(iter(pairs_in(ends)), None) if is_all_known(text) and len(ends) == 2 else None
