"""A folder, a zip or one file, as a hand-in for each student and a fate for each entry."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.hand_in import Files, HandIn, Note, Withheld, some_of
from dragonwidgets.arena.hand_ins.reading import layouts
from dragonwidgets.arena.hand_ins.reading.archives import Archives
from dragonwidgets.arena.hand_ins.reading.doubts import refuse_folders_of_students
from dragonwidgets.arena.hand_ins.reading.gathering import Gatherer
from dragonwidgets.arena.hand_ins.reading.inventory import Entry, Fate, Inventory, printable
from dragonwidgets.arena.hand_ins.reading.kinds import is_code
from dragonwidgets.arena.hand_ins.reading.layouts import PLAIN, Owner
from dragonwidgets.arena.hand_ins.reading.main_file import main_file
from dragonwidgets.arena.hand_ins.reading.owners import Claim, Register, find_owners, text_of
from dragonwidgets.arena.hand_ins.scratch import scratch_folder
from dragonwidgets.engine.errors import OptionError, quote

MAX_STUDENTS = 1_000

_LOOSE = "It lies loose in the download, where it is nobody's. Give each student a folder."
_EARLIER = "It came with an earlier attempt, and only the last one counts."


class HandIns(NamedTuple):
    students: list[HandIn]
    folder: Path  # a scratch folder, which lasts as long as their files
    fates: Sequence[tuple[str, Fate]] = ()  # by path in the download; a folder's ends in "/"
    reading: str = ""  # says which layout was found, and how many students
    own: bool = False  # it is one file of the user's own

    @property
    def remarks(self) -> list[str]:
        """Says how the download was read, and what was left out."""
        remarks = [self.reading] if self.reading else []
        for rule in Fate:
            paths = [path for path, fate in self.fates if fate is rule]
            if paths and rule is not Fate.USED:
                most = MAX_STUDENTS if rule is Fate.NOBODYS else 3  # any could be a student's
                remarks.append(f"Left out, as {rule.value}: {some_of(paths, most)}.")
        return remarks


def _original_names(claims: list[Claim]) -> dict[str, str]:
    """Maps the names that Canvas numbered to those that were sent, where that is clear."""
    originals = {place.file: layouts.without_canvas_copy(place.file) for place, _ in claims}
    counts = Counter(originals.values())
    return {name: sent for name, sent in originals.items() if name != sent and counts[sent] == 1}


def _hand_in(inventory: Inventory, owner: Owner, claims: list[Claim], loose: list[Entry]) -> HandIn:
    gatherer, attempts = Gatherer(inventory), sorted({place.attempt for place, _ in claims})
    if len(attempts) > 1:
        words = f"The last of {len(attempts)} attempts counts: {attempts[-1]}."
        gatherer.notes.append(Note(words, check=False))
    originals = _original_names(claims) if owner.layout == "canvas" else {}
    claimed = []
    for place, entry in claims:
        if place.attempt != attempts[-1]:
            inventory.settle(entry, Fate.EARLIER)
            gatherer.withheld.append(Withheld(place.file, _EARLIER))
        elif owner.layout == "blackboard" and not place.file:
            inventory.settle(entry, Fate.USED)
            owner = layouts.by_receipt(owner, text_of(inventory, entry))
        elif entry.is_folder and owner.layout != PLAIN:
            claimed.append(("", entry))
        else:
            name = originals.get(place.file, place.file)
            claimed.append((name if entry.is_folder or name.strip(".") else entry.name, entry))
    files = gatherer.files(claimed)
    main, of_the_choice = main_file(files)
    # The number may have been the student's own, so both names are there.
    files |= {name: files[sent] for name, sent in originals.items() if sent in files}
    if any(not entry.is_folder and is_code(entry.name) for _, entry in claims):
        gatherer.withheld += [Withheld(entry.name, _LOOSE) for entry in loose]
    notes, withheld = (*gatherer.notes, *of_the_choice), tuple(gatherer.withheld)
    return HandIn(owner.name, owner.name, owner.id, files, main, notes, withheld)


def _students(inventory: Inventory, register: Register) -> list[HandIn]:
    """Makes a hand-in for each owner, and for each whom Gradescope's roster names."""
    roster: dict[str, list[Owner]] = {}
    for entry in register.rosters:
        roster |= (listed := layouts.read_roster(text_of(inventory, entry)))
        inventory.settle(entry, Fate.USED if listed else Fate.UNREADABLE)
    by_folder = [
        (owner.name, _hand_in(inventory, owner, claims, register.loose))
        for owner, claims in register.claims.items()
    ]
    for folder in sorted(roster.keys() - {owner.name for owner in register.claims}):
        name = printable(folder)
        missing = Note(f"{layouts.ROSTER} lists {name}, but the download has no such folder.")
        by_folder.append((folder, HandIn(name, name, "", Files(), "", (missing,))))
    return [
        hand_in._replace(name=printable(person.name), id=printable(person.id))
        for folder, hand_in in by_folder
        for person in roster.get(folder) or [Owner(hand_in.name, hand_in.id)]
    ]


def _with_labels(students: Sequence[HandIn]) -> list[HandIn]:
    """Gives each a label of its own: its name, then its id if need be, then a number."""
    names, labelled = Counter(each.name for each in students), dict[str, HandIn]()
    for each in sorted(students, key=lambda each: (each.name, each.id)):
        label = first = (
            f"{each.name} ({each.id})" if names[each.name] > 1 and each.id else each.name
        )
        number = 1
        while label in labelled:
            label = f"{first} ({(number := number + 1)})"
        labelled[label] = each._replace(label=label)
    return [labelled[label] for label in sorted(labelled)]


def _reading(name: str, register: Register, students: int) -> str:
    counts = Counter(owner.layout for owner in register.claims)
    ways = [
        ("plain names" if layout == PLAIN else f"the layout of {layouts.title(layout)}")
        + (f" ({count:,})" if len(counts) > 1 else "")
        for layout, count in counts.most_common()
    ]
    how_many = "1 student" if students == 1 else f"{students:,} students"
    reading = f"Read {name} by {' and '.join(ways) or 'its roster'}: {how_many}."
    helpers = f" Taken for helpers of those that import them: {some_of(register.helpers, 20)}."
    return reading + helpers if register.helpers else reading


def _one_file(path: Path, archives: Archives) -> HandIn:
    """Brings as much of its folder as fits, for its helpers and weights. A package comes whole."""
    root = next((at for at in path.parents if not (at / "__init__.py").exists()), path.parent)
    inventory = Inventory(root, archives)
    gatherer = Gatherer(inventory, own=True)
    files = gatherer.files([("", inventory.root)])
    files[main := printable(path.relative_to(root).as_posix())] = path
    name = printable(path.stem)
    return HandIn(name, name, "", files, main, withheld=tuple(gatherer.withheld))


def _whole_class(path: Path, archives: Archives, layout: str | None) -> HandIns:
    inventory = Inventory(path, archives)
    register = find_owners(inventory, layout)
    students = [] if len(register.claims) > MAX_STUDENTS else _students(inventory, register)
    if not 1 <= (count := len(students) or len(register.claims)) <= MAX_STUDENTS:
        left_out = (
            HandIns([], archives.folder, list(inventory.fates())).remarks if not count else []
        )
        limit = f"1 to {MAX_STUDENTS:,}: each a folder, a zip, a .py or a .ipynb file."
        words = f"{quote(path.name)} has {count:,} hand-ins, and may have {limit}"
        raise OptionError(" ".join([words, *left_out]))
    if layout is None and {owner.layout for owner in register.claims} == {PLAIN}:
        refuse_folders_of_students(students)
    reading = _reading(inventory.root.name, register, count)
    return HandIns(_with_labels(students), archives.folder, list(inventory.fates()), reading)


@contextmanager
def read_hand_ins(given: str | os.PathLike[str], layout: object = None) -> Iterator[HandIns]:
    """Reads a download, and changes nothing in it. The files last until the block ends."""
    path = Path(os.path.expanduser(given)).resolve()  # noqa: PTH111 - Path's raises on "~nobody"
    chosen, own = layouts.check_layout(layout), path.is_file() and is_code(path.name)
    if not (own or path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip")):
        raise OptionError(f"{quote(str(given))} is not a folder, a zip, a .py or a .ipynb file.")
    with scratch_folder() as folder:
        with closing(Archives(folder)) as archives:
            if own:
                hand_ins = HandIns([_one_file(path, archives)], folder, own=True)
            else:
                hand_ins = _whole_class(path, archives, chosen)
        yield hand_ins
