"""What players read, in each reader's own language. docs/languages.md is the guide.

`_("{name} to roll.", name=name)` is an English string that remembers how it was made, so it can be
kept, pickled and raised. `local`, `markup.join` and the templates word it again for the reader.
"""

from dragonwidgets.words.readers import local, reader, speaking, spoken_in
from dragonwidgets.words.text import (
    Text,
    _,
    _c,
    _n,
    all_of,
    capital,
    day,
    decimal,
    in_a_row,
    isolated,
    listed,
    one_of,
    percent,
    reason,
    spelt,
)

__all__ = [
    "Text",
    "_",
    "_c",
    "_n",
    "all_of",
    "capital",
    "day",
    "decimal",
    "in_a_row",
    "isolated",
    "listed",
    "local",
    "one_of",
    "percent",
    "reader",
    "reason",
    "speaking",
    "spelt",
    "spoken_in",
]
