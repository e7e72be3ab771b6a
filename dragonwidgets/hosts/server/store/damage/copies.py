"""The damaged files that were set aside, each with a note of who lost what."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from time import time

from dragonwidgets.files import write_atomically
from dragonwidgets.hosts.server.store.dates import DAY, KEEP_SECONDS
from dragonwidgets.table.keeping.kept import StoreError

COPY_DAYS = 7


@dataclass(frozen=True)
class Damage:
    """The note on one damaged file. It holds no names."""

    date: float
    lost: dict[str, list[str]] = field(default_factory=dict)  # by match or class, whose it is
    unsure: bool = True  # more may have gone than `lost` tells
    classes: list[str] = field(default_factory=list)  # that are known to be in the copy

    @property
    def copy_goes(self) -> float:
        return self.date + COPY_DAYS * DAY

    def concerns(self, visitor: str) -> bool:
        return any(visitor in owners for owners in self.lost.values())

    def is_needed_beyond(self, keys: Collection[str]) -> bool:
        """Whether the copy may be all that is left of anything but these matches and classes."""
        return self.unsure or any(key not in keys for key in self.lost)


class Copies:
    """The store's thread changes them, and any thread may ask."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._notes = self._read_notes()  # by copy, the oldest first

    def for_visitor(self, visitor: str) -> Damage | None:
        """Finds the latest damage that cost this visitor something, or else that may have."""
        notes = [note for note in self._notes.values() if note.unsure or note.concerns(visitor)]
        return max(notes, key=lambda note: (note.concerns(visitor), note.date), default=None)

    def that_hit(self, key: str) -> Damage | None:
        """Finds the latest damage that is known to have cost this match or class something."""
        return next((note for note in reversed(self._notes.values()) if key in note.lost), None)

    def why_missing(self, key: str) -> Damage | None:
        """Finds the damage that may be why the store has no such match or class."""
        unsure = (note for note in reversed(self._notes.values()) if note.unsure)
        return self.that_hit(key) or next(unsure, None)

    def outlasting(self, key: str, tables: Collection[str]) -> Damage | None:
        """Finds the latest copy that may hold this class, and would stay if it were deleted."""
        for copy, note in reversed(self._notes.items()):
            may_hold = note.unsure or key in note.classes
            if may_hold and note.is_needed_beyond([key, *tables]) and copy.exists():
                return note
        return None

    def write_note(self, copy: Path, damage: Damage) -> None:
        self._note_of(copy).touch(0o600)
        write_atomically(self._note_of(copy), json.dumps(asdict(damage)).encode(), StoreError)
        self._notes = self._notes | {copy: damage}

    def withdraw(self, copy: Path) -> None:
        """Deletes a copy and its note, since the file has stayed in its place."""
        self._delete(copy)
        self._note_of(copy).unlink(missing_ok=True)
        self._notes = self._read_notes()

    def note_restored(self, key: str) -> None:
        """Takes a match or class off the losses, since it was open and has been saved afresh."""
        for copy, note in self._notes.items():
            if key in note.lost:
                lost = {other: owners for other, owners in note.lost.items() if other != key}
                with suppress(OSError, StoreError):  # the next save tries again
                    self.write_note(copy, replace(note, lost=lost))

    def drop_with_class(self, key: str, tables: Collection[str]) -> None:
        """Deletes the copies that hold this class's names, unless somebody else may need them."""
        for copy, note in self._notes.items():
            if key in note.classes and not note.is_needed_beyond([key, *tables]):
                self._delete(copy)

    def expire(self) -> None:
        """Deletes old copies, and a note once all that it tells of would have expired."""
        for copy, note in self._read_notes().items():
            if note.copy_goes < time():
                self._delete(copy)
            if note.date + KEEP_SECONDS < time():
                self._note_of(copy).unlink(missing_ok=True)
        self._notes = self._read_notes()

    def _delete(self, copy: Path) -> None:
        for file in self._folder.glob(f"{copy.name}*"):  # with its journal
            file.unlink()

    def _note_of(self, copy: Path) -> Path:
        return copy.with_suffix(".json")

    def _read_notes(self) -> dict[Path, Damage]:
        notes = {}
        with suppress(OSError):
            for file in sorted(self._folder.glob("damaged-*")):
                if file.suffix in (".json", ".sqlite"):
                    copy = file.with_suffix(".sqlite")
                    notes[copy] = self._read_note(copy, file)
        return notes

    def _read_note(self, copy: Path, dated_by: Path) -> Damage:
        try:
            return Damage(**json.loads(self._note_of(copy).read_bytes()))
        except (OSError, ValueError, TypeError):  # then anything may have been lost
            return Damage(dated_by.stat().st_mtime)
