"""The SQLite file that the server and every visitor's kernel share."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import time
from typing import Any, NamedTuple

from dragonwidgets.engine.errors import DragonError

VERSION = 1
KEEP_DAYS = 30
PRESENT_SECONDS = 8

_BUSY_SECONDS = 5

Entry = dict[str, Any]


class StoreError(DragonError):
    """The store cannot be read or written just now."""


class Kept(NamedTuple):
    """A row of `matches`."""

    id: str
    board: str
    view: dict[str, Any]
    host: str | None
    touched: float
    summary: str | None

    @classmethod
    def of(cls, row: tuple[Any, ...]) -> "Kept":
        return cls(row[0], row[1], json.loads(row[2]), *row[3:])


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "matches.sqlite"
        self._connection: sqlite3.Connection | None = None

    def create(self, board: str, view: dict[str, Any], host: str | None, first: list[Entry]) -> str:
        match = secrets.token_hex(16)
        with self._transaction() as sql:
            row = (match, board, json.dumps(view), host, time(), host and "Not started")
            sql.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", row)
            entries = [(match, seq, json.dumps(entry)) for seq, entry in enumerate(first)]
            sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)
        return match

    def find(self, match: str) -> Kept | None:
        rows = self._read("SELECT * FROM matches WHERE id = ?", match)
        return Kept.of(rows[0]) if rows else None

    def entries(self, match: str, start: int) -> list[Entry]:
        query = "SELECT entry FROM log WHERE match = ? AND seq >= ? ORDER BY seq"
        return [json.loads(entry) for (entry,) in self._read(query, match, start)]

    def append(self, match: str, seq: int, entry: Entry, summary: str | None) -> bool:
        """True once the entry is on disk; False if somebody else wrote number `seq` first."""
        with self._transaction() as sql:
            row = (match, seq, json.dumps(entry))
            if not sql.execute("INSERT OR IGNORE INTO log VALUES (?, ?, ?)", row).rowcount:
                return False
            change = "UPDATE matches SET touched = ?, summary = ? WHERE id = ?"
            sql.execute(change, (time(), summary, match))
        return True

    def note_visits(self, visits: Iterable[tuple[str, str]]) -> None:
        """Each (match, visitor) is here now."""
        with self._transaction() as sql:
            for match, visitor in visits:
                if sql.execute(
                    "UPDATE matches SET touched = ? WHERE id = ?", (time(), match)
                ).rowcount:
                    sql.execute("REPLACE INTO visits VALUES (?, ?, ?)", (match, visitor, time()))

    def present(self, match: str) -> frozenset[str]:
        query = "SELECT visitor FROM visits WHERE match = ? AND seen > ?"
        return frozenset(row[0] for row in self._read(query, match, time() - PRESENT_SECONDS))

    def unfinished(self, visitor: str) -> list[Kept]:
        query = (
            "SELECT matches.* FROM matches JOIN visits ON match = id "
            "WHERE visitor = ? AND summary IS NOT NULL ORDER BY touched DESC LIMIT 12"
        )
        return [Kept.of(row) for row in self._read(query, visitor)]

    def expire(self) -> None:
        with self._transaction() as sql:
            sql.execute("DELETE FROM matches WHERE touched < ?", (time() - KEEP_DAYS * 86_400,))

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        with self._transaction() as sql:
            return sql.execute(query, values).fetchall()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._connection is None:
                self._connect()
            assert self._connection is not None
            with self._connection as connection:
                yield connection
        except (sqlite3.Error, OSError, StoreError) as error:
            self.close()
            raise StoreError(getattr(error, "strerror", None) or str(error)) from error

    def _connect(self) -> None:
        # The folder holds the dice to come, so it is the owner's alone.
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The default journal stays: WAL has had corruption bugs with several connections.
        self._connection = sql = sqlite3.connect(
            self.path, _BUSY_SECONDS, isolation_level="IMMEDIATE"
        )
        sql.execute("PRAGMA foreign_keys = ON")
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"the store has version {version}; upgrade dragonwidgets to open it")
        if version == 0:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;")
