"""The store's SQLite file: its connection, its thread, and what is done when it is lost."""

import asyncio
import errno
import os
import sqlite3
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from dragonwidgets.hosts.server.store.damage import pages
from dragonwidgets.hosts.server.store.damage.check import check
from dragonwidgets.hosts.server.store.damage.copies import Copies
from dragonwidgets.hosts.server.store.damage.rescue import rescue
from dragonwidgets.hosts.server.store.dates import Dates
from dragonwidgets.hosts.server.store.lock import StoreInUseError, StoreLock, identity
from dragonwidgets.hosts.server.store.schema import VERSION, DamageError, make_tables
from dragonwidgets.table.keeping.kept import StoreError
from dragonwidgets.words import _, reason

T = TypeVar("T")

PATIENCE_SECONDS = 5.0  # with a file that another program has locked

_LAST_VERSION = 99  # no release will pass it, so a later one is damage
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# A damaged schema or key gives these, but so may a sound file.
_SUSPECT = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
# The second comes from a message of SQLite's that quotes damaged text.
_FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError)

_SQLITES_REASONS = {
    # Translators: this and the next few say why the server cannot save, after a colon.
    sqlite3.SQLITE_BUSY: _("database is locked"),
    sqlite3.SQLITE_FULL: _("database or disk is full"),
    sqlite3.SQLITE_READONLY: _("attempt to write a readonly database"),
    sqlite3.SQLITE_IOERR: _("disk I/O error"),
    sqlite3.SQLITE_CANTOPEN: _("unable to open database file"),
}
_SYSTEMS_REASONS: dict[int | None, str] = {
    errno.ENOSPC: _("No space left on device"),
    errno.EACCES: _("Permission denied"),
    errno.EROFS: _("Read-only file system"),
}


def _code(error: Exception) -> int:
    """Returns SQLite's primary result code for an error."""
    if isinstance(error, DamageError | UnicodeDecodeError):
        return sqlite3.SQLITE_CORRUPT
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _why(error: Exception) -> str:
    """Says why the store failed. A rare cause is left in SQLite's or the system's own words."""
    if isinstance(error, OSError):
        return _SYSTEMS_REASONS.get(error.errno) or error.strerror or str(error)
    return _SQLITES_REASONS.get(_code(error)) or reason(error)


def _refuse_newer(version: int | None) -> None:
    if version and VERSION < version <= _LAST_VERSION:
        why = _("the store has version {number}; upgrade dragonwidgets to open it", number=version)
        raise StoreError(why)


class StoreFile:
    def __init__(self, folder: Path) -> None:
        self.path, self.lock = folder / "matches.sqlite", StoreLock(folder)
        self.copies, self.dates = Copies(folder), Dates(folder)
        self.losses = 0  # how often the file was found deleted, damaged or replaced
        self._connection: sqlite3.Connection | None = None
        self._file: tuple[int, int] | None = None
        self._is_new = False  # this server has made the file, which has no tables yet
        self._writes: deque[tuple[Callable[[sqlite3.Connection], Any], Future[Any]]] = deque()
        self._thread = ThreadPoolExecutor(1, "dragonwidgets-store")  # a connection keeps to one
        self._looking: Future[Any] | None = None

    async def check(self) -> None:
        """Looks for damage in the whole file. Some gives wrong answers, and no error."""
        self._thread.submit(self._disconnect)  # or it would look at the pages that it remembers
        await self._ask(partial(check, self.path))

    def look(self) -> None:
        """Have `losses` brought up to date, also while nobody plays. It waits for nothing."""
        if self._looking is None or self._looking.done():
            self._looking = self._thread.submit(self._heal_and_do, lambda sql: None, 0)

    def close(self) -> None:
        self._thread.submit(self._disconnect)
        self._thread.shutdown()
        self.lock.release()

    async def _read(self, query: str, *values: object) -> list[tuple[Any, ...]]:
        return await self._read_as(tuple, query, *values)

    async def _read_as(self, read: Callable[[Any], T], query: str, *values: object) -> list[T]:
        """Has `read` take each row. If that finds damage, the file is mended and asked again."""
        return await self._ask(lambda sql: [*map(read, sql.execute(query, values).fetchall())])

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
                for _work, done in batch:
                    done.set_exception(error)
            else:
                for (_work, done), result in zip(batch, results, strict=True):
                    done.set_result(result)

    async def _ask(self, work: Callable[[sqlite3.Connection], T]) -> T:
        # From now, so that those who queue behind a locked file do not each wait afresh.
        deadline = monotonic() + PATIENCE_SECONDS
        return await asyncio.wrap_future(self._thread.submit(self._heal_and_do, work, deadline))

    def _heal_and_do(self, work: Callable[[sqlite3.Connection], T], deadline: float) -> T:
        try:
            try:
                return self._do(work, deadline)
            except _FAILURES as error:
                if not self._is_damage(error, deadline):
                    raise
                _refuse_newer(pages.stated_version(self._header()))
                rescue(self.path, self.copies, self.dates.now())
                return self._do(work, deadline)
        except StoreInUseError as error:
            self._disconnect()
            raise StoreError(_("another server has taken its folder")) from error
        except (sqlite3.Error, UnicodeDecodeError, OSError, StoreError) as error:
            self._disconnect()
            raise StoreError(_why(error)) from error

    def _is_damage(self, error: Exception, deadline: float) -> bool:
        if _code(error) == sqlite3.SQLITE_READONLY:
            return pages.forbids_writing(self._header())
        if _code(error) not in _SUSPECT:
            return _code(error) in _DAMAGE
        self._disconnect()
        try:
            self._do(partial(check, self.path), deadline)
        except _FAILURES as found:
            return _code(found) in (*_DAMAGE, *_SUSPECT)
        return False

    def _header(self) -> bytes:
        self._disconnect()  # closing any handle on a file drops this process's locks on it
        with self.path.open("rb") as file:
            return file.read(pages.HEADER_BYTES)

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
        """Takes the folder's lock. Where none can be made, the file may still be read."""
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
            self._is_new = True
        for pattern in (f"{self.path.name}*", "damaged-*.sqlite*"):
            for file in self.path.parent.glob(pattern):
                with suppress(OSError):  # some file systems have no modes
                    file.chmod(0o600)
        self._file = identity(self.path)
        # Not WAL, which has had corruption bugs with several connections.
        self._connection = sql = sqlite3.connect(self.path, timeout=seconds, isolation_level=None)
        sql.text_factory = lambda data: data.decode(errors="replace")  # it may be damaged
        sql.execute("PRAGMA foreign_keys = ON")
        sql.execute("PRAGMA secure_delete = ON")  # a deleted class's names are overwritten
        self._bring_up_to_date(sql)
        sql.execute("PRAGMA journal_mode = TRUNCATE")  # as safe as deleting it, and quicker
        self.dates.catch_up(sql)

    def _bring_up_to_date(self, sql: sqlite3.Connection) -> None:
        (version,) = sql.execute("PRAGMA user_version").fetchone()
        _refuse_newer(version)
        if not (0 < version <= VERSION or self._is_new):
            raise DamageError("the file was emptied, or its version is damaged")
        if version < VERSION:
            self.losses += 1  # an older file may have been written over it
            make_tables(sql)
        self._is_new = False

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None
