"""Looks through the whole file for damage."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from dragonwidgets.hosts.server.store.schema import DamageError, make_tables, read_class, read_match
from dragonwidgets.table.seatings.plan import Plan


def _definitions(sql: sqlite3.Connection) -> set[str]:
    """Lists the schema's statements without their comments, which differ between releases."""
    statements = sql.execute("SELECT CAST(sql AS TEXT) FROM sqlite_master WHERE sql IS NOT NULL")
    return {re.sub(r"--.*|\s", "", statement) for (statement,) in statements}


def check(path: Path, sql: sqlite3.Connection) -> None:
    """Raises a DatabaseError for any damage but that within a log's entry, which a replay finds."""
    with closing(sqlite3.connect(":memory:")) as sound:
        make_tables(sound)
        if not _definitions(sound) <= _definitions(sql):
            raise DamageError("the schema is damaged")
    if path.stat().st_size % sql.execute("PRAGMA page_size").fetchone()[0]:
        raise DamageError("the file is cut short")  # SQLite would read zeros for the rest
    # quick_check would not compare the indexes with their tables.
    if sql.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("a page is damaged")
    for row in sql.execute("SELECT * FROM matches").fetchall():
        read_match(row)
    classes = map(read_class, sql.execute("SELECT * FROM classes").fetchall())
    planned = {(table, kept.id) for kept in classes for table in Plan.from_json(kept.plan).tables}
    if not planned >= set(sql.execute("SELECT * FROM class_tables")):
        raise DamageError("a class has lost a table")
