"""Makes a sound store of what a damaged one's pages hold, and works out who has lost what.

A row is known by the types of its columns. The indexes repeat the rows' keys, so they make up for
a damaged key, and tell of rows that have gone.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from dragonwidgets.boards.catalogue import board_for
from dragonwidgets.hosts.server.store.damage.pages import Pages, Row
from dragonwidgets.hosts.server.store.schema import DamageError, is_date, read_class, read_match
from dragonwidgets.table.keeping.kept import Kept, KeptClass, Summary
from dragonwidgets.table.keeping.ledger import GAP, LogEntry
from dragonwidgets.table.seatings.plan import CODE_LENGTH, Plan


def _shape(row: Row) -> str:
    """Spells out a row's types: t for text, n for a number, and - for NULL."""
    return "".join("t" if isinstance(v, str) else "-" if v is None else "n" for v in row)


def _entry(text: str) -> LogEntry:
    """Decodes an entry of a log. A damaged one is empty."""
    with suppress(ValueError):
        if isinstance(entry := json.loads(text), dict):
            return entry
    return {}


def _read_logs(pages: Pages, matches: set[str]) -> dict[str, list[str]]:
    """Puts each entry in its place, and a gap wherever one is known to be missing."""
    indexed = {key[2]: key[:2] for key in pages.keys if _shape(key) == "tnn"}
    rows = [(rowid, row) for rowid, row in pages.rows if _shape(row) == "tnt"]
    # Where a row and its index disagree, the right place is the one that the others leave free.
    rows.sort(key=lambda each: indexed.get(each[0], each[1][:2]) != each[1][:2])
    placed: dict[Row, str] = {}
    for rowid, (match, seq, text) in rows:
        claims = {(match, seq), indexed.pop(rowid, (match, seq))}
        free = [key for key in claims if key[0] in matches and key[1] >= 0 and key not in placed]
        if free:
            placed[min(free)] = text if _entry(text) else GAP
    missing = {key: GAP for key in indexed.values() if key[0] in matches}
    logs: dict[str, list[str]] = {match: [] for match in matches}
    entries = missing | placed
    for match, seq in sorted(entries):
        if seq and (match, seq - 1) not in entries:
            logs[match].append(GAP)
        logs[match].append(entries[match, seq])
    return logs


class Salvage:
    def __init__(self, data: bytes, now: float) -> None:
        self.matches: list[Kept] = []
        self.classes: list[KeptClass] = []
        self.lost: dict[str, list[str]] = {}  # by match or class that is not whole, whose it is
        self._pages = pages = Pages.of(data)
        self._now = now
        self._visits: defaultdict[str, dict[str, float]] = defaultdict(dict)
        self._class_of: dict[str, KeptClass] = {}  # by match
        # With one page spoilt, either a row or its key is left. The roots tell of the others.
        self.unsure = len(pages.spoilt) > 1 or not pages.roots
        for match, visitor, seen in [*self._keys("ttn"), *self._rows("ttn")]:
            self._visits[match][visitor] = seen if is_date(seen) else now
        rows = {row[0]: row for _, row in pages.rows if len(row) == 6 and _shape(row)[4] == "n"}
        named = [*rows.values(), *self._rows("tnt"), *self._keys("tnn"), *self._keys("ttn")]
        # An id that stands only once is another one, damaged.
        mentions = Counter(row[0] for row in named)
        self._logs = _read_logs(pages, {match for match, times in mentions.items() if times > 1})
        self._save_classes()
        for match, log in sorted(self._logs.items()):
            self._save_match(match, rows.get(match), log)

    def write(self, sql: sqlite3.Connection) -> None:
        """Fills an empty store."""
        sql.executemany("INSERT INTO classes VALUES (?, ?, ?, ?, ?, ?)", self.classes)
        tables = ((match, kept.id) for match, kept in self._class_of.items())
        sql.executemany("INSERT INTO class_tables VALUES (?, ?)", tables)
        for kept in self.matches:
            sql.execute("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?)", kept.row)
            entries = ((kept.id, seq, entry) for seq, entry in enumerate(self._logs[kept.id]))
            sql.executemany("INSERT INTO log VALUES (?, ?, ?)", entries)
            visits = ((kept.id, *visit) for visit in self._visits[kept.id].items())
            sql.executemany("INSERT INTO visits VALUES (?, ?, ?)", visits)

    def _rows(self, shape: str) -> list[Row]:
        return [row for _, row in self._pages.rows if _shape(row) == shape]

    def _keys(self, shape: str) -> list[Row]:
        return [key for key in self._pages.keys if _shape(key) == shape]

    def _save_classes(self) -> None:
        links = {row[0]: row[1] for row in self._rows("tt") if row[0] in self._logs}
        indexed = {key[0]: key[1] for key in self._keys("tn")}
        rows = [(rowid, row) for rowid, row in self._pages.rows if _shape(row) == "tttttn"]
        rowids, codes = {rowid for rowid, _ in rows}, {row[1] for _, row in rows}
        for code, rowid in indexed.items():
            if len(code) == CODE_LENGTH and code not in codes and rowid not in rowids:
                self.unsure = True  # a class has gone, and only its row named its teacher
        for _, row in rows:
            try:
                kept = read_class((*row[:5], row[5] if is_date(row[5]) else self._now))
            except DamageError:
                self.lost[row[0]] = [row[2]]
                continue
            plan = Plan.from_json(kept.plan)
            if kept.id not in indexed:  # its tables know the id that is in its teacher's address
                kept = kept._replace(id=next(filter(None, map(links.get, plan.tables)), kept.id))
            more = [m for m, key in links.items() if key == kept.id and m not in plan.tables]
            self._add_class(kept, replace(plan, tables=[*plan.tables, *more]))

    def _add_class(self, kept: KeptClass, plan: Plan) -> None:
        if not any(kept.id == other.id or kept.code == other.code for other in self.classes):
            self.classes.append(kept._replace(plan=plan.to_json()))
            self._class_of |= dict.fromkeys(plan.tables, kept)

    def _save_match(self, match: str, row: Row | None, log: list[str]) -> None:
        school = self._class_of.get(match)
        openings = (entry for entry in map(_entry, log) if entry.get("do") == "open")
        opening = next(openings, None)
        # Without its class, a table would be anybody's match, and keep its names.
        usable = opening is not None and (school is not None or "round" not in opening)
        if not usable or GAP in log:
            self.lost[match] = [*self._visits[match], *([school.teacher] if school else [])]
        if opening and usable:
            self.matches.append(self._kept(match, row, opening))

    def _kept(self, match: str, row: Row | None, opening: LogEntry) -> Kept:
        """Reads a match's row, or else makes one from its log, with the board's usual options."""
        with suppress(DamageError):
            if row:
                return read_match(row)
        record = opening.get("record")
        board = board_for(str(record.get("game")) if isinstance(record, dict) else "")
        holders = (entry.get("holder") for entry in map(_entry, self._logs[match]))
        first = next((holder for holder in holders if isinstance(holder, str)), None)
        host = None if match in self._class_of else first  # a room's host sits down first
        return Kept(match, board, {}, host, self._now, Summary())
