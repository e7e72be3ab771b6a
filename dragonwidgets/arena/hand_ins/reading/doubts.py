"""Refuses a download that has two readings, of which one would join several students into one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from dragonwidgets.arena.hand_ins.hand_in import HandIn, some_of
from dragonwidgets.arena.hand_ins.reading.kinds import is_backup, is_test, original_stem
from dragonwidgets.arena.hand_ins.reading.layouts import Owner, Place
from dragonwidgets.arena.hand_ins.reading.sources import Sources, defines_a_bot
from dragonwidgets.engine.errors import OptionError

T = TypeVar("T")


def _crowds(names: Mapping[T, Collection[str]]) -> list[T]:
    """Picks those that hold several bots under names of their own, if most of them do.

    Where a class hands in several bots each, they have the names that its task gave them.
    """
    uses = Counter(name for its in names.values() for name in set(its))
    crowds = [key for key, its in names.items() if sum(uses[name] == 1 for name in set(its)) > 1]
    return crowds if 2 * len(crowds) > len(names) else []


def refuse_doubtful_canvas(placed: Mapping[str, Place], projects: Collection[str]) -> None:
    """Refuses names that may only look like Canvas's. `projects` could each be a whole hand-in."""
    by_owner = defaultdict[Owner, list[str]](list)
    for name in projects:
        by_owner[placed[name].owner].append(name)
    several = [name for names in by_owner.values() if names[1:] for name in names]
    # Canvas gives no two attachments one number, no two students one id, and no student two files
    # of one name.
    files = Counter((place.owner, place.file) for place in placed.values())
    numbers = Counter(place.attachment for place in placed.values())
    ids = Counter(owner.id for owner in {place.owner for place in placed.values()})
    doubtful = [n for n, p in placed.items() if files[p.owner, p.file] > 1 or ids[p.owner.id] > 1]
    doubtful += [name for name in several if numbers[placed[name].attachment] > 1]
    stems = {o: [original_stem(placed[n].file) for n in its] for o, its in by_owner.items()}
    if len({owner.name for owner in by_owner}) == 1 or _crowds(stems):
        doubtful += several
    if doubtful:
        raise OptionError(
            f"The download has two readings: {some_of([*dict.fromkeys(doubtful)], 3)} could each "
            "be a student's own name for their work, or be names that Canvas gave. Choose with "
            '--layout plain or --layout canvas; in Python, layout="plain" or layout="canvas".'
        )


def _names_of_bots(hand_in: HandIn) -> list[str]:
    """Lists what each of its bots goes by: its folder, or else its file."""
    code = Sources.of(hand_in.files)
    own = (name for name in code if not is_backup(name) and not is_test(name))
    paths = (name.split("/") for name in own if defines_a_bot(code[name]))
    return [
        path[-2] if original_stem(path[-1]) == "bot" and path[1:] else path[-1] for path in paths
    ]


def refuse_folders_of_students(students: Sequence[HandIn]) -> None:
    """Refuses a download where most of the folders at the top could each be a whole class."""
    bots = {each.name: [*map(original_stem, _names_of_bots(each))] for each in students}
    if crowds := _crowds({name: its for name, its in bots.items() if its}):
        raise OptionError(
            f"The download has two readings: {some_of(crowds, 3)} could be one "
            "student's work with several bots, or a folder of several students. For the first, "
            'pass --layout plain; in Python, layout="plain". For the second, mark each such '
            "folder by itself."
        )
