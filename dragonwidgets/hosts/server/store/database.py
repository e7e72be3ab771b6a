"""What the store keeps: matches with their logs, and classes."""

import asyncio
import logging
import sqlite3
from collections.abc import Mapping, Sequence
from time import time
from typing import Any, Literal, NamedTuple

from dragonwidgets.hosts.server.store.dates import KEEP_SECONDS, has_leapt
from dragonwidgets.hosts.server.store.file import StoreFile
from dragonwidgets.hosts.server.store.schema import read_class, read_match
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Saved, StoreError
from dragonwidgets.table.keeping.ledger import GAP
from dragonwidgets.table.seatings.plan import Plan

MOST_LISTED = 100
MOST_COUNTED = 1_000

_WINNER = "CASE WHEN json_valid(summary) THEN json_extract(summary, '$.winner') END"


class Unfinished(NamedTuple):
    kept: Kept
    in_a_class: bool

    @classmethod
    def of(cls, row: Sequence[Any]) -> "Unfinished":
        return cls(read_match(row), bool(row[-1]))


def _save_match(sql: sqlite3.Connection, saved: Saved) -> None:
    kept, log, visitors, _, school = saved
    sql.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "(board, view, host, touched, summary) = "
        "(excluded.board, excluded.view, excluded.host, excluded.touched, excluded.summary)",
        kept.row,
    )
    if school:  # in a new file too, a class's table is never anybody's own match
        sql.execute("INSERT OR IGNORE INTO classes VALUES (?, ?, ?, ?, ?, ?)", school)
        sql.execute("INSERT OR IGNORE INTO class_tables VALUES (?, ?)", (kept.id, school.id))
        sql.execute("DELETE FROM visits WHERE match = ?", (kept.id,))
    query = "SELECT coalesce(max(seq) + 1, 0) FROM log WHERE match = ?"
    (there,) = sql.execute(query, (kept.id,)).fetchone()
    entries = ((kept.id, seq, log[seq]) for seq in range(there, len(log)))
    sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)
    visits = ((kept.id, visitor, kept.touched) for visitor in visitors)
    sql.executemany("INSERT OR IGNORE INTO visits VALUES (?, ?, ?)", visits)


class Store(StoreFile):
    async def find(self, match: str) -> Kept | None:
        found = await self._read_as(read_match, "SELECT * FROM matches WHERE id = ?", match)
        return found[0] if found else None

    async def log(self, match: str) -> list[str]:
        query = "SELECT entry FROM log WHERE match = ? ORDER BY seq"
        return [entry for (entry,) in await self._read(query, match)]

    async def unfinished(self, visitor: str) -> list[Unfinished]:
        query = (
            "SELECT matches.*, id IN (SELECT match FROM class_tables) "
            "FROM matches JOIN visits ON match = id WHERE visitor = ? AND summary IS NOT NULL "
            f"AND {_WINNER} IS NULL ORDER BY touched DESC LIMIT ?"
        )
        return await self._read_as(Unfinished.of, query, visitor, MOST_LISTED)

    async def finished(self, visitor: str) -> list[Kept]:
        """Lists the visitor's finished matches, the latest first."""
        query = (
            "SELECT matches.* FROM matches JOIN visits ON match = id "
            f"WHERE visitor = ? AND {_WINNER} IS NOT NULL ORDER BY touched DESC LIMIT ?"
        )
        return await self._read_as(read_match, query, visitor, MOST_COUNTED)

    async def size_for(self, visitor: str) -> int:
        """The characters in the logs of this visitor's matches on one device."""
        query = (
            "SELECT total(length(entry)) FROM visits JOIN matches ON id = match "
            "JOIN log USING (match) WHERE visitor = ? AND host IS NULL"
        )
        return int((await self._read(query, visitor))[0][0])

    async def save(self, *matches: Saved) -> int:
        """Write whatever of them the file lacks, all or nothing. Returns `losses` as it was."""

        restored = set()

        def save(sql: sqlite3.Connection) -> int:
            for saved in matches:
                kept, log = saved.kept, saved.log
                # It was open when the file was damaged, so it has what the file has lost.
                if self.copies.that_hit(kept.id) and GAP not in log:
                    sql.execute("DELETE FROM log WHERE match = ?", (kept.id,))
                    restored.add(kept.id)
                dated = kept._replace(touched=self.dates.stamp(kept.touched))
                _save_match(sql, saved._replace(kept=dated))
            return self.losses

        losses = await self._write(save)
        for match in restored:
            await self._note_restored(match)
        return losses

    async def find_class(self, by: Literal["id", "code"], value: str) -> KeptClass | None:
        found = await self._read_as(read_class, f"SELECT * FROM classes WHERE {by} = ?", value)
        return found[0] if found else None

    async def class_of(self, match: str) -> str | None:
        rows = await self._read("SELECT class FROM class_tables WHERE match = ?", match)
        return rows[0][0] if rows else None

    async def classes(self, teacher: str) -> list[KeptClass]:
        query = "SELECT * FROM classes WHERE teacher = ? ORDER BY touched DESC"
        return await self._read_as(read_class, query, teacher)

    async def unused_classes(self) -> list[KeptClass]:
        query = "SELECT * FROM classes WHERE touched < ?"
        return await self._read_as(read_class, query, time() - KEEP_SECONDS)

    async def save_class(self, kept: KeptClass, matches: Sequence[str]) -> int:
        """Returns `losses` as it was."""

        def save(sql: sqlite3.Connection) -> int:
            sql.execute(
                "INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "plan = excluded.plan, touched = excluded.touched",
                kept._replace(touched=self.dates.stamp(kept.touched)),
            )
            tables = ((match, kept.id) for match in matches)
            sql.executemany("INSERT OR IGNORE INTO class_tables VALUES (?, ?)", tables)
            return self.losses

        losses = await self._write(save)
        if self.copies.that_hit(kept.id):
            await self._note_restored(kept.id)
        return losses

    async def rewrite_class(self, kept: KeptClass, logs: Mapping[str, Sequence[str]]) -> None:
        """Put these in the place of its plan and its tables' logs, leaving no trace of those."""

        def rewrite(sql: sqlite3.Connection) -> None:
            sql.execute("UPDATE classes SET plan = ? WHERE id = ?", (kept.plan, kept.id))
            for match, log in logs.items():
                sql.execute("UPDATE matches SET summary = NULL WHERE id = ?", (match,))
                sql.execute("DELETE FROM log WHERE match = ?", (match,))
                entries = ((match, seq, entry) for seq, entry in enumerate(log))
                sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)

        await self._write(rewrite)
        await self._wipe_traces(kept, ())

    async def delete_class(self, kept: KeptClass) -> None:
        """Deletes a class, with all its matches."""
        tables = Plan.from_json(kept.plan).tables
        query = "DELETE FROM classes WHERE id = ?"
        await self._write(lambda sql: sql.execute(query, (kept.id,)).rowcount)
        await self._wipe_traces(kept, tables)

    async def expire(self) -> None:
        """Deletes old matches and damaged copies. A class's matches last as long as it does."""

        def expire(sql: sqlite3.Connection) -> None:
            self.dates.set_right(sql)
            if not has_leapt(sql):
                loose = "id NOT IN (SELECT match FROM class_tables)"
                query = f"DELETE FROM matches WHERE touched < ? AND {loose}"
                sql.execute(query, (time() - KEEP_SECONDS,))
            self.copies.expire()

        await self._ask(expire)

    async def _wipe_traces(self, kept: KeptClass, tables: Sequence[str]) -> None:
        """Wipes what `secure_delete` misses: damaged copies, and rows' old places in the file."""
        await self._ask(lambda _: self.copies.drop_with_class(kept.id, tables))
        try:
            await self._ask(lambda sql: sql.execute("VACUUM").close())
        except StoreError as error:
            words = "Some of a class's names may be left in the store's unused space: %s."
            logging.getLogger(__name__).error(words, error)

    async def _note_restored(self, key: str) -> None:
        """Waits for the thread, and for nothing in the file: what was saved must not be refused."""
        await asyncio.wrap_future(self._thread.submit(self.copies.note_restored, key))
