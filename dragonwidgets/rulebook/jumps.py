"""Checks a Snakes & Ladders board of the user's own."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path

from dragonwidgets.engine.errors import OptionError, RuleConflictError, quote
from dragonwidgets.engine.given_names import title_of
from dragonwidgets.engine.spec import GameSpec
from dragonwidgets.files import decode, read_limited
from dragonwidgets.rulebook.board_file.entries import ONE_A_ROW, WrittenJump, directed
from dragonwidgets.rulebook.board_file.nested import read_json, read_nested
from dragonwidgets.rulebook.board_file.table import read_table
from dragonwidgets.words import _, in_a_row

MAX_BYTES = 1_000_000
MAX_JUMPS = 150

_INVISIBLE = re.compile("[\0-\x08\x0e-\x1f\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def read_board_file(data: bytes, file_name: str, squares: int) -> list[WrittenJump]:
    name = quote(file_name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise OptionError(_("{name} is a workbook. Save it as CSV.", name=name))
    text = _INVISIBLE.sub("", decode(data))
    suffix = Path(file_name).suffix.lower()
    # Translators: these two fill {where} in the refusals of a board file.
    words = _("{file}, row {number}") if suffix in (".csv", ".tsv") else _("{file}, line {number}")
    place = partial(words.filled, file=name)
    is_json = re.match(r"""\s*(\{|\[\s*[]["{\d])""", text) or (suffix == ".json" and "{" in text)
    if jumps := list(
        read_json(text, name, squares) if is_json else read_table(text, place, squares)
    ):
        return jumps
    raise OptionError(in_a_row(_("{name} has no jumps.", name=name), ONE_A_ROW))


def read_jumps(value: object, game: GameSpec, chained: bool) -> tuple[tuple[int, int], ...]:
    if value is None or value is False:
        return ()
    squares = game.last + 1
    if value is True and game.numbered:
        value = game.scenery or dict(game.usual)["jumps"]
        if not value:
            raise OptionError(
                _(
                    "{title} has no jumps to switch on. List them, as {example}.",
                    title=title_of(game),
                    example="{3: 9}",
                )
            )
    elif value is True:
        value = [(1, 2)]  # any jump, so as to be refused below
    if isinstance(value, str | PathLike):
        data = read_limited(value, MAX_BYTES, OptionError)
        return check_jumps(read_board_file(data, Path(value).name, squares), game, chained)
    return check_jumps(read_nested(value, max(squares, 100)), game, chained)


def check_jumps(
    entries: Iterable[WrittenJump], game: GameSpec, chained: bool
) -> tuple[tuple[int, int], ...]:
    squares = game.last + 1
    jumps: dict[int, int] = {}
    places: dict[int, str] = {}
    listed = list(islice(entries, MAX_JUMPS + 1))
    if listed and not game.numbered:
        raise RuleConflictError(
            _(
                "jumps needs numbered squares, and {title} has none. Play "
                '"snakes-and-ladders", which is DragonWheel(mode="snakes"), or a Game.track.',
                title=title_of(game),
            ),
            "jumps",
            "game",
        )
    for where, start, end in directed(listed, squares):
        if start == squares:
            raise OptionError(
                _(
                    "{where}: square {squares} is the finish, so no jump can start there.",
                    where=where,
                    squares=squares,
                )
            )
        if len(jumps) == MAX_JUMPS:
            raise OptionError(
                _("{where}: a board can have {limit} jumps at most.", where=where, limit=MAX_JUMPS)
            )
        if start in jumps:
            raise OptionError(
                _(
                    "{where}: square {start} already jumps to {end}.",
                    where=where,
                    start=start,
                    end=jumps[start],
                )
            )
        jumps[start], places[start] = end, where
    for start in jumps if chained else ():
        chain = [start]
        while chain[-1] in jumps and len(chain) <= len(jumps):
            chain.append(jumps[chain[-1]])
            if chain[-1] == start:
                cycle = " → ".join(map(str, chain))
                raise OptionError(
                    _(
                        "{where}: the squares {cycle} make a cycle.",
                        where=places[start],
                        cycle=cycle,
                    )
                )
    return tuple(sorted(jumps.items()))
