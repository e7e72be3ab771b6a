"""A folder, a zip or one file, as a hand-in for each student."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from dragonwidgets.arena.hand_ins.hand_in import Files, HandIn, HandIns, Note
from dragonwidgets.arena.hand_ins.reading import layouts
from dragonwidgets.arena.hand_ins.reading.layouts import Owner, Place
from dragonwidgets.arena.hand_ins.reading.listing import (
    MAX_FILES_IN_ALL,
    Entry,
    Unpacker,
    UnreadableError,
    in_folder,
    printable,
)
from dragonwidgets.arena.hand_ins.reading.main_file import (
    code_of,
    defines_a_bot,
    is_code,
    is_test,
    main_file,
    uses,
)
from dragonwidgets.engine.errors import OptionError, quote
from dragonwidgets.files import decode

MAX_STUDENTS = 1_000
# Of one student:
MAX_FILES = 2_000
MAX_BYTES = 100_000_000
MAX_ZIP_BYTES = 500_000_000  # it may hold a virtual environment, which is not unpacked
MAX_ZIPS = 20
MAX_NESTING = 3  # zips within zips

_ADDED_ENDING = re.compile(r"(\.py|\.ipynb)\.(txt|json)$", re.IGNORECASE)  # by some browsers


def _renamed(entry: Entry, *parts: str) -> Entry:
    return entry._replace(parts=(*parts[:-1], _ADDED_ENDING.sub(r"\1", parts[-1])))


def _text(unpacker: Unpacker, entry: Entry) -> str:
    """Nothing, if it cannot be read."""
    with suppress(UnreadableError):
        if entry.size <= MAX_BYTES:
            data = unpacker.on_disk(entry).read_bytes()
            return code_of(entry.name, data) if is_code(entry.name) else decode(data)
    return ""


def _unzipped(
    unpacker: Unpacker, entries: list[Entry], notes: list[Note], keep_open: ExitStack
) -> list[Entry]:
    """A zip with code in it gives way to its files. Any other may be a bot's data."""
    done = [entry for entry in entries if not entry.is_zip]
    zips = [(entry, 1) for entry in entries if entry.is_zip]
    for opened, (entry, depth) in enumerate(zips, 1):
        try:
            if depth > MAX_NESTING or opened > MAX_ZIPS or entry.size > MAX_ZIP_BYTES:
                raise UnreadableError("is too large, or one zip too many or too deep")
            inside = unpacker.in_zip(entry, keep_open)
        except UnreadableError as error:
            notes.append(Note(f"{entry.name} {error}, so it was left out."))
            continue
        if not any(is_code(each.name) or each.is_zip for each in inside):
            done.append(entry)
            continue
        folder, taken = entry.parts[:-1], {each.parts for each in done}
        if any((*folder, *each.parts) in taken for each in inside):
            folder = (*folder, PurePosixPath(entry.name).stem)
        for each in (_renamed(each, *folder, *each.parts) for each in inside):
            zips.append((each, depth + 1)) if each.is_zip else done.append(each)
    return done


def _within_limits(unpacker: Unpacker, entries: list[Entry], notes: list[Note]) -> Files:
    """Code first, and then the smallest."""
    files, room, past_the_limit = Files(), MAX_BYTES, []
    for entry in sorted(
        entries, key=lambda entry: (not is_code(entry.name), not entry.parts[-1], entry.size)
    ):
        if not entry.parts[-1]:  # a folder, which its code may expect to find
            files |= {entry.name: b""} if entry.name and len(files) < MAX_FILES else {}
            continue
        if entry.size > room or len(files) >= MAX_FILES:
            past_the_limit.append(entry.name)
            continue
        try:
            files[entry.name], room = unpacker.on_disk(entry), room - entry.size
        except UnreadableError as error:
            notes.append(Note(f"{entry.name} {error}, so it was left out."))
    if past_the_limit:
        more = f" and {len(past_the_limit) - 1:,} more" * (len(past_the_limit) > 1)
        limits = f"{MAX_FILES:,} files and {MAX_BYTES / 1e6:g} MB"
        notes.append(Note(f"Left out, as past the limit of {limits}: {past_the_limit[-1]}{more}."))
    return files


def _hand_in(unpacker: Unpacker, owner: Owner, attempts: dict[str, list[Entry]]) -> HandIn:
    entries, notes = attempts[max(attempts)], []
    if len(attempts) > 1:
        notes.append(Note(f"The last of {len(attempts)} attempts counts: {max(attempts)}.", False))
    for entry in [entry for entry in entries if entry.parts == ("",) and entry.size]:
        owner = layouts.by_receipt(owner, _text(unpacker, entry))
    as_sent = {}
    if owner.site == "Canvas":
        counts = Counter(layouts.without_canvas_count(entry.name) for entry in entries)
        for index, entry in enumerate(entries):
            if counts[name := layouts.without_canvas_count(entry.name)] == 1 and name != entry.name:
                as_sent[entry.name], entries[index] = name, _renamed(entry, name)
    with ExitStack() as keep_open:
        files = _within_limits(unpacker, _unzipped(unpacker, entries, notes, keep_open), notes)
    main, of_the_choice = main_file(files)
    # The number may have been the student's own, so both names are there.
    files |= {sent: files[name] for sent, name in as_sent.items() if name in files}
    return HandIn(owner.name, owner.name, owner.id, files, main, (*notes, *of_the_choice))


def _top_level(
    unpacker: Unpacker, entries: list[Entry], keep_open: ExitStack
) -> tuple[list[Entry], bool]:
    """Goes down through what only wraps the hand-ins. Also says whether they are nbgrader's."""
    wrapper, zips = "", 0
    while True:
        tops = {e.parts[0] for e in entries if e.parts[1:] or e.is_zip or is_code(e.name)}
        tops = {"submitted"} if {"submitted", "source"} <= tops else tops
        inner = [entry for entry in entries if entry.parts[0] in tops]
        if len(tops) != 1 or layouts.places(entry.parts[0] for entry in entries):
            return entries, wrapper == "submitted"
        if inner[0].parts[1:]:
            wrapper = inner[0].parts[0]
            entries = [_renamed(e, *e.parts[1:]) for e in inner if any(e.parts[1:])]
        elif inner[0].is_zip and (zips := zips + 1) <= MAX_NESTING:
            try:
                entries = [_renamed(e, *e.parts) for e in unpacker.in_zip(inner[0], keep_open)]
            except UnreadableError as error:
                raise OptionError(f"{quote(inner[0].name)} {error}.") from None
        else:
            return entries, False


def _share_out(
    unpacker: Unpacker, entries: list[Entry], named_by_id: bool
) -> tuple[dict[Owner, dict[str, list[Entry]]], list[str]]:
    """Each owner's files by attempt, and those that are nobody's."""
    placed = layouts.places({entry.parts[0] for entry in entries})
    loose = [e for e in entries if len(e.parts) == 1 and e.name not in placed and not e.is_zip]
    code = {e.name: _text(unpacker, e) for e in loose if is_code(e.name) and not is_test(e.name)}
    helpers = {
        name
        for name, its in code.items()
        if not defines_a_bot(its) and any(uses(other, name) for other in code.values())
    }
    stems = {PurePosixPath(name).stem for name in code.keys() - helpers}
    in_folders = any(is_code(e.name) or e.is_zip for e in entries if e not in loose)
    if len(stems) == 1 and not placed and not in_folders:  # it is all one student's
        return {layouts.plain_owner(min(stems), named_by_id): {"": entries}}, []
    owners: dict[Owner, dict[str, list[Entry]]] = defaultdict(lambda: defaultdict(list))
    left_out = []
    for entry in entries:
        top, *below = entry.parts
        stem = top if below else PurePosixPath(top).stem
        if top in placed:
            owner, attempt, file = placed[top]
        elif top in helpers:
            continue
        elif below or entry.is_zip or stem in stems:
            owner, attempt, file = Place(layouts.plain_owner(stem, named_by_id), file=top)
        else:
            left_out += [top] * (top != layouts.ROSTER)
            continue
        owners[owner][attempt].append(_renamed(entry, *(below or [file])))
    for owner, attempts in owners.items():
        its_code = "\n".join(code.get(entry.name, "") for entry in attempts.get("", ()))
        if owner.name in stems and any(uses(its_code, name) for name in helpers):
            attempts[""] += [entry for entry in loose if entry.name in helpers]
    return owners, left_out


def _with_labels(students: Sequence[HandIn]) -> list[HandIn]:
    names, labels, labelled = Counter(each.name for each in students), Counter[str](), []
    for each in sorted(students, key=lambda each: (each.name, each.id)):
        label = f"{each.name} ({each.id})" if names[each.name] > 1 and each.id else each.name
        labels[label] += 1
        labelled.append(each._replace(label=label + f" ({labels[label]})" * (labels[label] > 1)))
    return sorted(labelled, key=lambda each: each.label)


def _one_file(unpacker: Unpacker, path: Path) -> HandIn:
    """With as much of its folder as fits, for its helpers and weights. A package comes whole."""
    root = next((at for at in path.parents if not (at / "__init__.py").exists()), path.parent)
    nearby = list(islice(in_folder(root), MAX_FILES))
    files, name = _within_limits(unpacker, nearby, []), printable(path.relative_to(root).as_posix())
    files[name] = path
    return HandIn(printable(path.stem), printable(path.stem), "", files, name)


@contextmanager
def read_hand_ins(given: str | os.PathLike[str]) -> Iterator[HandIns]:
    """Their files last until the block ends. Nothing that was given is changed."""
    path = Path(os.path.expanduser(given)).resolve()  # noqa: PTH111 - Path's raises on "~nobody"
    with TemporaryDirectory(prefix="dragonwidgets-") as folder, ExitStack() as keep_open:
        unpacker = Unpacker(Path(folder))
        if path.is_file() and is_code(path.name):
            yield HandIns([_one_file(unpacker, path)], [], own=True)
            return
        if path.is_dir():
            entries = list(islice(in_folder(path), MAX_FILES_IN_ALL + 1))
        elif path.is_file() and path.suffix.lower() == ".zip":
            entries = [Entry((printable(path.name),), 0, path)]
        else:
            raise OptionError(
                f"{quote(str(given))} is not a folder, a zip, a .py or a .ipynb file."
            )
        if len(entries) > MAX_FILES_IN_ALL:
            raise OptionError(f"{quote(str(given))} holds over {MAX_FILES_IN_ALL:,} files.")
        entries = [_renamed(entry, *entry.parts) for entry in entries]
        entries, named_by_id = _top_level(unpacker, entries, keep_open)
        owners, left_out = _share_out(unpacker, entries, named_by_id)
        if not 1 <= len(owners) <= MAX_STUDENTS:
            raise OptionError(
                f"{quote(str(given))} has {len(owners):,} hand-ins, and may have 1 to "
                f"{MAX_STUDENTS:,}: each a folder, a zip, a .py or a .ipynb file."
            )
        listed = (_text(unpacker, entry) for entry in entries if entry.name == layouts.ROSTER)
        roster, students = layouts.read_roster(text) if (text := "".join(listed)) else {}, []
        for owner, attempts in owners.items():
            hand_in = _hand_in(unpacker, owner, attempts)
            group = [(printable(p.name), printable(p.id)) for p in roster.get(owner.name, ())]
            students += [hand_in._replace(name=name, id=id_) for name, id_ in group] or [hand_in]
        yield HandIns(_with_labels(students), left_out)
