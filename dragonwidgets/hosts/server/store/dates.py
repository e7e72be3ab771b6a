"""The dates that the store gives, so that a wrong clock makes nothing expire early."""

import sqlite3
import sys
from contextlib import suppress
from pathlib import Path
from time import time

from dragonwidgets.hosts.server.store.schema import LAST_DATE

DAY = 86_400
KEEP_DAYS = 30
KEEP_SECONDS = KEEP_DAYS * DAY

_TICK = 1e-5  # keeps things in their order while the clock is behind
_SLIP = 3_600  # a clock that is behind by less is not worth a word
_LEAP = 180 * DAY  # longer than any school holidays
_DOUBT = 7 * DAY  # for which a leap may yet be put right
_DATES = "(SELECT touched FROM matches UNION ALL SELECT touched FROM classes)"


def has_leapt(sql: sqlite3.Connection) -> bool:
    """Whether the clock is far ahead of all but the last few days' dates, so may be wrong."""
    query = f"SELECT 1 FROM {_DATES} WHERE touched BETWEEN ? AND ? LIMIT 1"
    return not sql.execute(query, (time() - _LEAP, time() - _DOUBT)).fetchall()


class Dates:
    def __init__(self, folder: Path) -> None:
        # While the clock is behind: the store's latest date and the clock's, when that was found.
        self._note = folder / "clock.txt"
        self._latest = 0.0

    def now(self) -> float:
        """Returns the clock's time, but none earlier than the store's latest date."""
        return max(time(), self._latest + _TICK)

    def catch_up(self, sql: sqlite3.Connection) -> None:
        """Learns the latest date of a file."""
        query = f"SELECT max(touched) FROM {_DATES} WHERE touched < ?"  # a later one is damage
        self._latest = max(self._latest, sql.execute(query, (LAST_DATE,)).fetchone()[0] or 0)

    def stamp(self, date: float) -> float:
        """Returns the date to write for something that was used at `date` by the clock."""
        self._note_if_behind()
        self._latest = min(max(date, self._latest + _TICK), self.now())
        return self._latest

    def set_right(self, sql: sqlite3.Connection) -> None:
        """Corrects the store's dates, once it is plain whether they or the clock were wrong."""
        self._note_if_behind()
        if (note := self._read_note()) is None:
            return
        latest, since = note
        if not self._is_behind:
            # What was used meanwhile has its 30 days from now, however old that latest date is.
            shift = max(0, time() - latest - _SLIP)
            self._redate(
                sql, "touched + ? WHERE touched > ? AND touched < ?", shift, latest, latest + _SLIP
            )
        elif not since <= time() < since + _LEAP:  # the clock was set again, and is still behind
            self._write_note(latest)
        elif time() > since + KEEP_SECONDS:  # so the dates came from a clock that was ahead
            self._redate(sql, "? WHERE touched > ?", time(), time())

    @property
    def _is_behind(self) -> bool:
        return time() < self._latest - _SLIP

    def _redate(self, sql: sqlite3.Connection, change: str, *values: float) -> None:
        for table in ("matches", "classes"):
            sql.execute(f"UPDATE {table} SET touched = {change}", values)
        self._note.unlink()
        self._latest = 0
        self.catch_up(sql)

    def _note_if_behind(self) -> None:
        if self._is_behind and self._read_note() is None:
            self._write_note(self._latest)

    def _read_note(self) -> tuple[float, float] | None:
        with suppress(OSError, ValueError):
            latest, since = map(float, self._note.read_text(encoding="ascii").split())
            return latest, since
        return None

    def _write_note(self, latest: float) -> None:
        with suppress(OSError):
            self._note.write_text(f"{latest} {time()}", encoding="ascii")
            print(
                "This computer's clock is behind the latest date in the store. Until it is right, "
                "matches and classes get that date.",
                file=sys.stderr,
            )
