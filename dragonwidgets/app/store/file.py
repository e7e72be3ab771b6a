"""The store's SQLite file: its connection, its thread, and what is done when it is lost."""

import asyncio
import os
import sqlite3
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import monotonic, time
from typing import Any, TypeVar

from dragonwidgets.app.store.kept import StoreError
from dragonwidgets.app.store.lock import StoreInUseError, StoreLock, identity

T = TypeVar("T")

VERSION = 3
PATIENCE_SECONDS = 5.0  # with a file that another program has locked
DAMAGED_DAYS = 7

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreFile:
    def __init__(self, folder: Path) -> None:
        self.path, self.lock = folder / "matches.sqlite", StoreLock(folder)
        self.set_aside: Path | None = None  # a damaged file that was replaced
        self.losses = 0  # how often the file was found deleted, damaged or replaced
        self._connection: sqlite3.Connection | None = None
        self._file: tuple[int, int] | None = None
        self._writes: deque[tuple[Callable[[sqlite3.Connection], Any], Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1, "dragonwidgets-store")  # a connection keeps to one
        self._looking: Future[Any] | None = None

    async def check(self) -> None:
        """Look for damage now, rather than in the middle of a match."""

        def check(sql: sqlite3.Connection) -> None:
            if sql.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                damage = sqlite3.DatabaseError("the file is damaged")
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage

        await self._ask(check)

    def look(self) -> None:
        """Have `losses` brought up to date, also while nobody plays. It waits for nothing."""
        if self._looking is None or self._looking.done():
            self._looking = self._thread.submit(self._heal_and_do, lambda sql: None, 0)

    def close(self) -> None:
        self._thread.submit(self._disconnect)
        self._thread.shutdown()
        self.lock.release()

    async def _drop_damaged(self, older_than_days: float = 0) -> None:
        """Names cannot be picked out of a damaged file, so it goes whole."""

        def drop(_: sqlite3.Connection) -> None:
            for file in self.path.parent.glob("damaged-*.sqlite*"):
                if not older_than_days or file.stat().st_mtime < time() - older_than_days * 86_400:
                    file.unlink()

        await self._ask(drop)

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
        except StoreInUseError as error:
            self._disconnect()
            raise StoreError("another server has taken its folder") from error
        except (sqlite3.Error, OSError, StoreError) as error:
            self._disconnect()
            raise StoreError(getattr(error, "strerror", None) or str(error)) from error

    def _do(self, work: Callable[[sqlite3.Connection], T], deadline: float) -> T:
        seconds = max(0, deadline - monotonic())
        writable = self._hold_lock()
        if self._connection is None or self._file != identity(self.path):
            self._connect(seconds)
        assert self._connection is not None
        with self._connection as sql:
            sql.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")
            sql.execute(f"PRAGMA query_only = {not writable}")
            self._bring_up_to_date(sql)
            return work(sql)

    def _hold_lock(self) -> bool:
        """In a folder where no lock can be made, the file may still be read."""
        try:
            self.lock.hold()
        except OSError:
            if identity(self.path) is None:
                raise
            return False
        return True

    def _connect(self, seconds: float) -> None:
        self._disconnect()
        was = identity(self.path)
        self.losses += self._file not in (None, was)
        # The folder may be one that others can read. SQLite gives its journal the file's mode.
        if was is None:
            os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
        for pattern in (f"{self.path.name}*", "damaged-*.sqlite*"):
            for file in self.path.parent.glob(pattern):
                with suppress(OSError):  # some file systems have no modes
                    file.chmod(0o600)
        self._file = identity(self.path)
        # Not WAL, which has had corruption bugs with several connections.
        self._connection = sql = sqlite3.connect(self.path, timeout=seconds, isolation_level=None)
        sql.execute("PRAGMA foreign_keys = ON")
        sql.execute("PRAGMA secure_delete = ON")  # a deleted class's names are overwritten
        self._bring_up_to_date(sql)
        sql.execute("PRAGMA journal_mode = TRUNCATE")  # as safe as deleting it, and quicker

    def _bring_up_to_date(self, sql: sqlite3.Connection) -> None:
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(f"the store has version {version}; upgrade dragonwidgets to open it")
        if version < VERSION:
            self.losses += 1  # it may have been emptied where it lay
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            sql.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {VERSION}; COMMIT;")

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _put_aside(self) -> None:
        self._disconnect()
        aside = self.path.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
        self.set_aside = self.path.rename(aside)
        aside.touch()
        if (journal := Path(f"{self.path}-journal")).exists():
            journal.rename(f"{aside}-journal")
        print(
            f"{self.path} is damaged, and a new one is begun. It is kept as {aside.name} for up "
            f"to {DAMAGED_DAYS} days: copy it elsewhere if you want to mend it.",
            file=sys.stderr,
        )
