"""Replaces a damaged file by a new one that has all that could be read."""

import os
import sqlite3
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

from dragonwidgets.hosts.server.store.damage.copies import COPY_DAYS, Copies, Damage
from dragonwidgets.hosts.server.store.damage.salvage import Salvage
from dragonwidgets.hosts.server.store.schema import make_tables


def _write_store(path: Path, salvage: Salvage) -> None:
    path.unlink(missing_ok=True)
    path.touch(0o600)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("PRAGMA journal_mode = MEMORY")  # a draft that breaks off is thrown away
        make_tables(sql)
        salvage.write(sql)


def _set_aside(path: Path, copy: Path) -> None:
    if (journal := Path(f"{path}-journal")).exists():  # it must not be applied to the new file
        journal.rename(f"{copy}-journal")
    try:
        os.link(path, copy)  # so that a crash never leaves the folder without a store
    except OSError:  # some file systems have no links
        path.rename(copy)


def _report(path: Path, copy: Path, salvage: Salvage) -> str:
    outcome = "Nothing was lost."
    if salvage.lost:
        outcome = f"Lost, wholly or in part: {len(salvage.lost)}."
    if salvage.unsure:
        outcome = f"At least {len(salvage.lost)} were lost, wholly or in part, and maybe more."
    saved = f"matches: {len(salvage.matches)}, classes: {len(salvage.classes)}"
    return (
        f"{path} was damaged, and a new one has what could be read ({saved}). {outcome} The old "
        f"one is kept as {copy.name} for up to {COPY_DAYS} days: copy it elsewhere to mend it."
    )


def rescue(path: Path, copies: Copies, now: float) -> None:
    """Moves what can be read into a new store.

    If this fails, as on a full disk, the damaged file stays where it is.
    """
    now = max(now, path.stat().st_mtime)  # the clock may be behind, and the store's dates unread
    salvage = Salvage(path.read_bytes(), now)
    copy = path.with_name(f"damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
    draft = path.with_name(f"{path.name}-draft")
    classes = [kept.id for kept in salvage.classes]
    try:
        _write_store(draft, salvage)
        copies.write_note(copy, Damage(now, salvage.lost, salvage.unsure, classes))
        _set_aside(path, copy)
        draft.replace(path)
    except Exception:
        if path.exists():  # or each further try would leave a copy
            copies.withdraw(copy)
        draft.unlink(missing_ok=True)
        raise
    print(_report(path, copy, salvage), file=sys.stderr)
