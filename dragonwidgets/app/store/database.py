"""What the store keeps: matches with their logs, and classes."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from time import time
from typing import Literal, NamedTuple

from dragonwidgets.app.store.file import DAMAGED_DAYS, StoreFile
from dragonwidgets.app.store.kept import Kept, KeptClass, Saved

KEEP_DAYS = 30
KEEP_SECONDS = KEEP_DAYS * 86_400
MOST_LISTED = 100


class Unfinished(NamedTuple):
    kept: Kept
    in_a_class: bool


def _save_match(sql: sqlite3.Connection, saved: Saved) -> None:
    kept, log, visitors, school = saved
    sql.execute(
        "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "touched = excluded.touched, summary = excluded.summary",
        kept._replace(view=json.dumps(kept.view)),  # type: ignore[arg-type]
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
        rows = await self._read("SELECT * FROM matches WHERE id = ?", match)
        return Kept.of(rows[0]) if rows else None

    async def log(self, match: str) -> list[str]:
        query = "SELECT entry FROM log WHERE match = ? ORDER BY seq"
        return [entry for (entry,) in await self._read(query, match)]

    async def unfinished(self, visitor: str) -> list[Unfinished]:
        query = (
            "SELECT matches.*, id IN (SELECT match FROM class_tables) "
            "FROM matches JOIN visits ON match = id WHERE visitor = ? AND summary IS NOT NULL "
            "AND touched > ? ORDER BY touched DESC LIMIT ?"
        )
        rows = await self._read(query, visitor, time() - KEEP_SECONDS, MOST_LISTED)
        return [Unfinished(Kept.of(row), bool(row[-1])) for row in rows]

    async def size_for(self, visitor: str) -> int:
        """The characters in the logs of this visitor's matches on one device."""
        query = (
            "SELECT total(length(entry)) FROM visits JOIN matches ON id = match "
            "JOIN log USING (match) WHERE visitor = ? AND host IS NULL"
        )
        return int((await self._read(query, visitor))[0][0])

    async def save(self, *matches: Saved) -> int:
        """Write whatever of them the file lacks, all or nothing. Returns `losses` as it was."""

        def save(sql: sqlite3.Connection) -> int:
            for saved in matches:
                _save_match(sql, saved)
            return self.losses

        return await self._write(save)

    async def find_class(self, by: Literal["id", "code"], value: str) -> KeptClass | None:
        rows = await self._read(f"SELECT * FROM classes WHERE {by} = ?", value)
        return KeptClass(*rows[0]) if rows else None

    async def class_of(self, match: str) -> str | None:
        rows = await self._read("SELECT class FROM class_tables WHERE match = ?", match)
        return rows[0][0] if rows else None

    async def classes(self, teacher: str) -> list[KeptClass]:
        query = "SELECT * FROM classes WHERE teacher = ? ORDER BY touched DESC"
        return [KeptClass(*row) for row in await self._read(query, teacher)]

    async def unused_classes(self) -> list[KeptClass]:
        query = "SELECT * FROM classes WHERE touched < ?"
        return [KeptClass(*row) for row in await self._read(query, time() - KEEP_SECONDS)]

    async def save_class(self, kept: KeptClass, matches: Sequence[str]) -> int:
        """Returns `losses` as it was."""

        def save(sql: sqlite3.Connection) -> int:
            sql.execute(
                "INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
                "plan = excluded.plan, touched = excluded.touched",
                kept,
            )
            tables = ((match, kept.id) for match in matches)
            sql.executemany("INSERT OR IGNORE INTO class_tables VALUES (?, ?)", tables)
            return self.losses

        return await self._write(save)

    async def rewrite_class(self, kept: KeptClass, logs: Mapping[str, Sequence[str]]) -> None:
        """Put these in the place of its plan and its tables' logs, leaving no trace of those."""

        def rewrite(sql: sqlite3.Connection) -> None:
            sql.execute("UPDATE classes SET plan = ? WHERE id = ?", (kept.plan, kept.id))
            for match, log in logs.items():
                sql.execute("UPDATE matches SET summary = NULL WHERE id = ?", (match,))
                sql.execute("DELETE FROM log WHERE match = ?", (match,))
                entries = ((match, seq, entry) for seq, entry in enumerate(log))
                sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)

        await self._drop_damaged()
        await self._write(rewrite)

    async def delete_class(self, key: str) -> None:
        """With all its matches."""
        await self._drop_damaged()
        await self._write(
            lambda sql: sql.execute("DELETE FROM classes WHERE id = ?", (key,)).rowcount
        )

    async def expire(self) -> None:
        """A class's matches last as long as it does."""
        loose = "id NOT IN (SELECT match FROM class_tables)"
        await self._read(
            f"DELETE FROM matches WHERE touched < ? AND {loose}", time() - KEEP_SECONDS
        )
        await self._drop_damaged(DAMAGED_DAYS)
