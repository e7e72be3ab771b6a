"""The SQLite file that keeps every match and class. Its work is done on a thread of its own."""

import asyncio
import json
import sqlite3
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from pathlib import Path
from time import monotonic, time
from typing import Any, Literal, NamedTuple, TypeVar

from dragonwidgets.engine.errors import DragonError

T = TypeVar("T")

VERSION = 2
KEEP_DAYS = 30
PATIENCE_SECONDS = 5.0  # with a file that another program has locked

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(DragonError):
    """The store cannot be read or written just now."""


class Kept(NamedTuple):
    """A row of `matches`."""

    id: str
    board: str
    view: dict[str, Any]
    host: str | None
    touched: float = 0
    summary: str | None = None

    @classmethod
    def of(cls, row: tuple[Any, ...]) -> "Kept":
        return cls(row[0], row[1], json.loads(row[2]), *row[3:])


class KeptClass(NamedTuple):
    """A row of `classes`."""

    id: str
    code: str
    teacher: str
    title: str
    plan: str
    touched: float = 0


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "matches.sqlite"
        self.set_aside: Path | None = None  # a damaged file that was replaced
        self._connection: sqlite3.Connection | None = None
        self._file = (0, 0)
        self._writes: deque[tuple[Callable[[sqlite3.Connection], Any], Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1, "dragonwidgets-store")

    async def find(self, match: str) -> Kept | None:
        rows = await self._read("SELECT * FROM matches WHERE id = ?", match)
        return Kept.of(rows[0]) if rows else None

    async def log(self, match: str) -> list[str]:
        query = "SELECT entry FROM log WHERE match = ? ORDER BY seq"
        return [entry for (entry,) in await self._read(query, match)]

    async def unfinished(self, visitor: str) -> list[Kept]:
        query = (
            "SELECT matches.* FROM matches JOIN visits ON match = id "
            "WHERE visitor = ? AND summary IS NOT NULL ORDER BY touched DESC LIMIT 12"
        )
        return [Kept.of(row) for row in await self._read(query, visitor)]

    async def save(
        self, kept: Kept, log: Sequence[str], known: int, visitors: Iterable[str]
    ) -> bool:
        """Write whatever of a match the file lacks, be that one entry or all of it.

        False if it has more than the `known` entries, which another server must have added.
        """

        def save(sql: sqlite3.Connection) -> bool:
            query = "SELECT coalesce(max(seq) + 1, 0) FROM log WHERE match = ?"
            (there,) = sql.execute(query, (kept.id,)).fetchone()
            if there > known:
                return False
            sql.execute(
                "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "host = excluded.host, touched = excluded.touched, summary = excluded.summary",
                (kept.id, kept.board, json.dumps(kept.view), kept.host, time(), kept.summary),
            )
            entries = ((kept.id, seq, log[seq]) for seq in range(there, len(log)))
            sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)
            if not there == known < len(log):  # a mere move brings nobody new
                visits = ((kept.id, visitor, time()) for visitor in visitors)
                sql.executemany("INSERT OR IGNORE INTO visits VALUES (?, ?, ?)", visits)
            return True

        return await self._write(save)

    async def find_class(self, by: Literal["id", "code"], value: str) -> KeptClass | None:
        rows = await self._read(f"SELECT * FROM classes WHERE {by} = ?", value)
        return KeptClass(*rows[0]) if rows else None

    async def class_of(self, match: str) -> str | None:
        rows = await self._read("SELECT class FROM class_tables WHERE match = ?", match)
        return rows[0][0] if rows else None

    async def classes(self, teacher: str) -> list[KeptClass]:
        query = "SELECT * FROM classes WHERE teacher = ? ORDER BY touched DESC LIMIT 50"
        return [KeptClass(*row) for row in await self._read(query, teacher)]

    async def save_class(self, kept: KeptClass, matches: Sequence[str]) -> None:
        def save(sql: sqlite3.Connection) -> None:
            sql.execute(
                "INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "plan = excluded.plan, touched = excluded.touched",
                kept._replace(touched=time()),
            )
            tables = ((match, kept.id) for match in matches)
            sql.executemany("INSERT OR IGNORE INTO class_tables VALUES (?, ?)", tables)

        await self._write(save)

    async def delete_class(self, key: str) -> None:
        """With all its matches."""
        await self._write(
            lambda sql: sql.execute("DELETE FROM classes WHERE id = ?", (key,)).rowcount
        )

    async def expire(self) -> None:
        """A class's matches last as long as it does."""
        before = time() - KEEP_DAYS * 86_400
        await self._read("DELETE FROM classes WHERE touched < ?", before)
        loose = "id NOT IN (SELECT match FROM class_tables)"
        await self._read(f"DELETE FROM matches WHERE touched < ? AND {loose}", before)

    async def check(self) -> None:
        """Look for damage now, rather than in the middle of a match."""

        def check(sql: sqlite3.Connection) -> None:
            if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                damage = sqlite3.DatabaseError("the file is damaged")
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage

        await self._ask(check)

    def close(self) -> None:
        self._thread.submit(self._disconnect)
        self._thread.shutdown()

    async def _read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return await self._ask(lambda sql: sql.execute(query, values).fetchall())

    async def _write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Writes that queue up while the disk is busy share their next wait for it."""
        done: Future[T] = Future()
        done.set_running_or_notify_cancel()
        self._writes.append((work, done))
        self._thread.submit(self._write_all, monotonic() + PATIENCE_SECONDS)
        return await asyncio.wrap_future(done)

    def _write_all(self, deadline: float) -> None:
        def write(sql: sqlite3.Connection) -> list[object]:
            sql.execute("BEGIN IMMEDIATE")
            return [work(sql) for work, _ in batch]

        if batch := [self._writes.popleft() for _ in range(len(self._writes))]:
            try:
                results = self._heal_and_do(write, deadline)
            except Exception as error:
                for _, done in batch:
                    done.set_exception(error)
            else:
                for (_, done), result in zip(batch, results, strict=True):
                    done.set_result(result)

    async def _ask(self, work: Callable[[sqlite3.Connection], T]) -> T:
        # From now, so that those who queue behind a locked file do not each wait afresh.
        deadline = monotonic() + PATIENCE_SECONDS
        return await asyncio.wrap_future(self._thread.submit(self._heal_and_do, work, deadline))

    def _heal_and_do(self, work: Callable[[sqlite3.Connection], T], deadline: float) -> T:
        try:
            try:
                return self._do(work, deadline)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._put_aside()
                return self._do(work, deadline)
        except (sqlite3.Error, OSError, StoreError) as error:
            self._disconnect()
            raise StoreError(getattr(error, "strerror", None) or str(error)) from error

    def _do(self, work: Callable[[sqlite3.Connection], T], deadline: float) -> T:
        seconds = max(0, deadline - monotonic())
        if self._connection is None or self._file != self._identity():  # deleted, or replaced
            self._connect(seconds)
        assert self._connection is not None
        with self._connection as sql:
            sql.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
            return work(sql)

    def _identity(self) -> tuple[int, int]:
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return (0, 0)
        return status.st_dev, status.st_ino

    def _connect(self, seconds: float) -> None:
        self._disconnect()
        # The folder holds the dice to come, so it is the owner's alone.
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not WAL, which has had corruption bugs with several connections.
        self._connection = sql = sqlite3.connect(self.path, seconds, isolation_level=None)
        sql.execute("PRAGMA foreign_keys = ON")
        sql.execute("PRAGMA secure_delete = ON")  # a deleted class's names are overwritten
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"the store has version {version}; upgrade dragonwidgets to open it")
        if version < VERSION:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;")
        sql.execute("PRAGMA journal_mode = TRUNCATE")  # as safe as deleting it, and quicker
        self._file = self._identity()

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _put_aside(self) -> None:
        self._disconnect()
        aside = self.path.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
        self.set_aside = self.path.rename(aside)
        if (journal := Path(f"{self.path}-journal")).exists():
            journal.rename(f"{aside}-journal")
        print(
            f"{self.path} is damaged. It is kept as {aside.name}, and a new one is begun.",
            file=sys.stderr,
        )
