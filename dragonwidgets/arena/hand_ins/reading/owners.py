"""Finds the students of a download, before any of their files is looked into."""

import re
import sys
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from dragonwidgets.arena.hand_ins.reading import kinds, layouts
from dragonwidgets.arena.hand_ins.reading.archives import UnreadableError
from dragonwidgets.arena.hand_ins.reading.doubts import refuse_doubtful_canvas
from dragonwidgets.arena.hand_ins.reading.gathering import (
    MAX_BYTES,
    MAX_FILES,
    MAX_NESTING,
    MAX_ZIP_BYTES,
)
from dragonwidgets.arena.hand_ins.reading.inventory import Entry, Fate, Inventory
from dragonwidgets.arena.hand_ins.reading.layouts import PLAIN, Owner, Place
from dragonwidgets.arena.hand_ins.reading.sources import Sources, code_of, defines_a_bot
from dragonwidgets.engine.errors import OptionError, quote

_NOT_A_STUDENT = re.compile(r"\.?(v?env|virtualenv|conda)")  # if it is an environment
_OF_A_COURSE = {"source", "release", "autograded", "feedback"}  # beside nbgrader's "submitted"
_UNMISTAKABLE = {"moodle", "blackboard"}
_OF_A_PROJECT = re.compile(
    r"data|models?|weights|tables?|checkpoints?|results?|out(puts?)?|logs?|docs?"
    r"|figures|plots|images",
    re.IGNORECASE,
)

Claim = tuple[Place, Entry]


class Register(NamedTuple):
    """Who handed in what."""

    claims: dict[Owner, list[Claim]]
    rosters: list[Entry]
    loose: list[Entry]  # files that lie beside loose hand-ins, and are nobody's
    helpers: list[str]  # loose modules, which go to each who imports them


def text_of(inventory: Inventory, entry: Entry) -> str:
    """Reads a file as code or as text. One that cannot be read is empty."""
    with suppress(UnreadableError):
        if not entry.is_folder and entry.size <= MAX_BYTES:
            return code_of(entry.name, inventory.file(entry).read_bytes())
    return ""


def _stem(entry: Entry) -> str:
    if entry.is_folder:
        return entry.name
    name = kinds.CHECKPOINT.sub("", entry.name)
    packed = kinds.OTHER_ARCHIVE.search(name)
    return name[: packed.start()] if packed else PurePosixPath(name).stem


def _is_a_bundle(entry: Entry) -> bool:
    return entry.is_folder or entry.is_zip or bool(kinds.OTHER_ARCHIVE.search(entry.name))


def _may_be_a_hand_in(entry: Entry) -> bool:
    return _is_a_bundle(entry) or kinds.is_code(entry.name)


class _Finder:
    def __init__(self, inventory: Inventory, layout: str | None) -> None:
        self._inventory, self._layout = inventory, layout

    def register(self) -> Register:
        tops, wrapper = self._below_wrappers()
        tops = self._with_parts_opened(tops)
        rosters = [top for top in tops if top.name == layouts.ROSTER and not top.is_folder]
        placed = self._places(tops)
        claims = [(placed[top.name], top) for top in tops if top.name in placed]
        if self._layout is None:
            self._check_canvas([c for c in claims if c[0].owner.layout == "canvas"])
        plain = [top for top in tops if top.name not in placed and top not in rosters]
        (code, helpers), shared = self._loose_code(plain), []
        authors = {_stem(entry) for entry in plain if entry.name in code.keys() - helpers}
        if len(authors) == 1 and not claims and self._is_one_project(plain, code, min(authors)):
            owner = layouts.plain_owner(min(authors))
            claims = [(Place(owner, file=entry.name), entry) for entry in plain]
        else:
            claims += _by_name(plain, authors, code, helpers)
            shared = sorted({entry.name for _, entry in claims} & helpers)
        by_owner = defaultdict(list)
        for place, entry in claims:
            owner = place.owner
            if wrapper == "submitted" and owner.layout == PLAIN:
                owner = owner._replace(id=owner.name, layout="nbgrader")
            by_owner[owner].append((place, entry))
        claimed = {entry for _, entry in claims}
        return Register(by_owner, rosters, [top for top in plain if top not in claimed], shared)

    def _places(self, entries: list[Entry]) -> dict[str, Place]:
        return layouts.places((entry.name for entry in entries), self._layout)

    def _peek(self, entry: Entry) -> list[Entry]:
        with suppress(UnreadableError):
            if entry.is_folder or (entry.is_zip and entry.size <= MAX_ZIP_BYTES):
                return self._inventory.inside(entry)
        return []

    def _without_litter(self, entries: list[Entry]) -> list[Entry]:
        """Leaves out what tools put beside the hand-ins. Any other name may be a student's."""
        names, placed = {entry.name for entry in entries}, self._places(entries)
        skipped = dict.fromkeys(kinds.of_an_environment(entries), Fate.ENVIRONMENT)
        for entry in entries:
            name = entry.name
            # A student called "." has files that begin as macOS's shadows of other files do.
            a_students = name in placed and placed[name].owner.name == "." and name[2:] not in names
            if name == ".ipynb_checkpoints" or (kinds.is_litter(entry) and not a_students):
                skipped[entry] = Fate.LITTER
            elif _NOT_A_STUDENT.fullmatch(name) and kinds.of_an_environment(self._peek(entry)):
                skipped[entry] = Fate.ENVIRONMENT
        for entry, fate in skipped.items():
            self._inventory.settle(entry, fate)
        return [entry for entry in entries if entry not in skipped]

    def _below_wrappers(self) -> tuple[list[Entry], str]:
        """Goes down through what only wraps the hand-ins. Also gives the last wrapper's name."""
        wrapper, zips = self._inventory.root, 0
        while True:
            try:
                tops = self._without_litter(self._inventory.inside(wrapper))
            except UnreadableError as error:
                raise OptionError(f"{quote(wrapper.name)} {error}.") from None
            inner = [top for top in tops if _may_be_a_hand_in(top) and not self._is_settings(top)]
            folders = {entry.name for entry in tops if entry.is_folder}
            if "submitted" in folders and folders & _OF_A_COURSE:
                inner = [entry for entry in tops if entry.name == "submitted" and entry.is_folder]
            zips += len(inner) == 1 and inner[0].is_zip
            wraps = len(inner) == 1 and (inner[0].is_folder or inner[0].is_zip)
            if not wraps or zips > MAX_NESTING or self._places(tops) or wrapper.name == "submitted":
                return tops, _stem(wrapper)
            wrapper = inner[0]

    def _is_settings(self, entry: Entry) -> bool:
        """Tells whether it is a hidden folder with no code, as some program may have left."""
        return kinds.is_hidden_folder(entry) and not self._holds_code(entry)

    def _holds_code(self, bundle: Entry) -> bool:
        return any(kinds.is_code(e.name) or e.is_zip for e in self._all_inside(bundle))

    def _with_parts_opened(self, tops: list[Entry]) -> list[Entry]:
        """Opens each folder or zip in which a site has put students, as for one group of a class.

        A student's own files can have names like those of some sites. Such names count only where
        nothing else at the top could be a student.
        """
        placed, parts, layouts_of = self._places(tops), {}, {}
        unplaced = [top for top in tops if top.name not in placed and _may_be_a_hand_in(top)]
        for top in unplaced:
            inside = self._peek(top)
            names = {e.name for e in inside if _may_be_a_hand_in(e) and not kinds.is_litter(e)}
            found = layouts.places(names, self._layout)
            if found and len(found) == len(names):
                parts[top], layouts_of[top] = inside, {p.owner.layout for p in found.values()}
        if len(parts) < len(unplaced):
            parts = {top: its for top, its in parts.items() if layouts_of[top] <= _UNMISTAKABLE}
        return [e for top in tops for e in self._without_litter(parts.get(top, [])) or [top]]

    def _check_canvas(self, claims: list[Claim]) -> None:
        placed = {entry.name: place for place, entry in claims}
        projects = [e.name for _, e in claims if _is_a_bundle(e) and self._holds_code(e)]
        by_owner = defaultdict[Owner, dict[str, Entry]](dict)
        for place, entry in claims:
            if not entry.is_folder and kinds.is_code(entry.name) and not kinds.is_test(place.file):
                by_owner[place.owner][layouts.without_canvas_copy(place.file)] = entry
        for files in by_owner.values():
            code = Sources({name: text_of(self._inventory, e) for name, e in files.items()})
            helpers = {name for user in code for name in code.reached_from(user)}
            projects += [entry.name for name, entry in files.items() if name not in helpers]
        refuse_doubtful_canvas(placed, projects)

    def _loose_code(self, plain: list[Entry]) -> tuple[Sources, set[str]]:
        """Reads the loose files of code, and picks those that only serve another."""
        loose = (e for e in plain if not e.is_folder and kinds.is_code(e.name))
        code = Sources(
            {e.name: text_of(self._inventory, e) for e in loose if not kinds.is_test(e.name)}
        )
        bots = {name for name, text in code.items() if defines_a_bot(text)}
        used = {name for user in code for name in code.reached_from(user)} - bots
        return code, {name for name in used if name[:-3] not in sys.stdlib_module_names}

    def _is_one_project(self, plain: list[Entry], code: Sources, author: str) -> bool:
        """Tells whether all that lies beside the only loose bot is that bot's, and no hand-in."""
        text = "\n".join(code.values())
        for bundle in filter(_is_a_bundle, plain):
            is_named = re.search(rf"""['"/]{re.escape(bundle.name)}['"/\\]""", text)
            is_its_own = author == "bot" or is_named or _OF_A_PROJECT.fullmatch(_stem(bundle))
            if self._holds_code(bundle) or not is_its_own:
                return False
        return True

    def _all_inside(self, bundle: Entry) -> list[Entry]:
        found = list(self._peek(bundle))
        for entry in found:
            if entry.is_folder and not kinds.is_litter(entry) and len(found) < MAX_FILES:
                found += self._peek(entry)
        return found


def _by_name(
    plain: list[Entry], authors: set[str], code: Sources, helpers: set[str]
) -> list[Claim]:
    """Takes each name for a student's. A helper goes to each who imports it."""
    claims, seen, needs = [], Counter[str](), defaultdict[Owner, set[str]](set)
    for entry in plain:
        if entry.name not in helpers and (_is_a_bundle(entry) or _stem(entry) in authors):
            owner = layouts.plain_owner(_stem(entry))._replace(namesake=seen[entry.name])
            seen[entry.name] += 1
            claims.append((Place(owner, file="" if entry.is_folder else entry.name), entry))
            if entry.name in code:
                needs[owner] |= code.reached_from(entry.name) & helpers
    for owner, names in needs.items():
        claims += [(Place(owner, file=e.name), e) for e in plain if e.name in names]
    return claims


def find_owners(inventory: Inventory, layout: str | None) -> Register:
    """Raises OptionError if the download cannot be read, or has two readings."""
    return _Finder(inventory, layout).register()
