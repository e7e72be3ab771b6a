"""The store's tables, and what a sound row of each looks like."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dragonwidgets.app.store.kept import Kept, KeptClass
from dragonwidgets.app.store.plan import Plan
from dragonwidgets.boards.catalogue import BOARDS
from dragonwidgets.boards.common.settings import Settings
from dragonwidgets.engine.errors import DragonError

VERSION = 3
LAST_DATE = 32e9  # just before the year 3000, after which Windows can show no date


class DamageError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not raise."""


def make_tables(sql: sqlite3.Connection) -> None:
    """Adds whatever tables the file lacks, which brings an older store up to date."""
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    sql.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;")


def is_date(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < LAST_DATE


def read_match(row: Sequence[Any]) -> Kept:
    """Reads a row of `matches`, or raises DamageError."""
    try:
        kept = Kept(row[0], row[1], json.loads(row[2]), *row[3:6])
        Settings(**kept.view)
    except (ValueError, TypeError, DragonError) as error:
        raise DamageError("a match's options are damaged") from error
    optional = all(isinstance(text, str | None) for text in (kept.host, kept.summary))
    if not (isinstance(kept.id, str) and kept.board in BOARDS and is_date(row[4]) and optional):
        raise DamageError("a match is damaged")
    return kept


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
