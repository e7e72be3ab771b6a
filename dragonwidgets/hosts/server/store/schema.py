"""The store's tables, and what a sound row of each looks like."""

import json
import re
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from dragonwidgets.boards.catalogue import BOARDS, OWN
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Summary
from dragonwidgets.table.seatings.plan import Plan

VERSION = 4
LAST_DATE = 32e9  # just before the year 3000, after which Windows can show no date


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not raise."""


def make_tables(sql: sqlite3.Connection) -> None:
    """Makes a new store, or brings an older one up to date."""
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    sql.create_function("as_facts", 2, _as_facts)
    facts = "UPDATE matches SET summary = as_facts(summary, board) WHERE summary IS NOT NULL;"
    sql.executescript(f"BEGIN IMMEDIATE; {schema} {facts} PRAGMA user_version = {VERSION}; COMMIT;")


def _as_facts(text: object, board: str) -> str:
    return json.dumps(read_summary(str(text), board)._asdict())


def read_summary(text: str, board: str) -> Summary:
    """Reads the facts, or the English that stood for them up to version 3. Damage leaves none."""
    if worded := re.fullmatch(r"Round (\d{1,9}) · (.*)", text):
        title, _, names = worded[2].partition(" · ") if board == OWN else ("", "", worded[2])
        return Summary(int(worded[1]), names.split(", "), title)
    with suppress(ValueError, TypeError, LookupError):
        summary = Summary(**json.loads(text))
        words = (summary.title, *summary.names)
        winner_is_sound = summary.winner is None or summary.names[summary.winner] is not None
        is_sound = isinstance(summary.round, int | None) and isinstance(summary.level, str | None)
        if is_sound and winner_is_sound and all(isinstance(each, str) for each in words):
            return summary
    return Summary(0 if text == "Not started" else None)


def is_date(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < LAST_DATE


def read_match(row: Sequence[Any]) -> Kept:
    """Reads a row of `matches`, or raises DamageError."""
    try:
        kept = Kept(row[0], row[1], json.loads(row[2]), *row[3:5])
        Settings(**kept.view)
    except (ValueError, TypeError, DragonError) as error:
        raise DamageError("a match's options are damaged") from error
    optional = all(isinstance(text, str | None) for text in (kept.host, row[5]))
    if not (isinstance(kept.id, str) and kept.board in BOARDS and is_date(row[4]) and optional):
        raise DamageError("a match is damaged")
    return kept if row[5] is None else kept._replace(summary=read_summary(row[5], kept.board))


def read_class(row: Sequence[Any]) -> KeptClass:
    """Reads a row of `classes`, or raises DamageError."""
    kept = KeptClass(*row)
    try:
        Plan.from_json(kept.plan)
    except (ValueError, TypeError) as error:
        raise DamageError("a class's plan is damaged") from error
    if not (all(isinstance(text, str) for text in row[:5]) and is_date(kept.touched)):
        raise DamageError("a class is damaged")
    return kept
