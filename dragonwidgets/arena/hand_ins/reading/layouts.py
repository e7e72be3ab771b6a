"""Whose file is which, by the names that course sites give them."""

import re
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from os.path import commonprefix
from typing import NamedTuple

from dragonwidgets.engine.errors import unknown
from dragonwidgets.files import decode

PLAIN = "plain"  # a name that follows no site's layout is its student's
# Each is matched against a name at the top of the download, be that a file or a folder.
_PATTERNS = {
    "moodle": r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "blackboard": r"(?P<titled>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "brightspace": r"(?P<id>\d+)-\d+ - (?P<name>.+?) - \w+ \d+, \d{4} \d+ [AP]M( - (?P<file>.+))?",
    "canvas": r"(?:(?:LATE_)?(?P<anonymous>anon_(?P<code>[^\W_]{5}))"
    r"|(?P<name>.*?)(?:_LATE|_late)?_(?P<id>\d{2,}))"
    r"_(?:(?P<attachment>\d{3,})_|(?=text\.html|link\.html))(?P<file>.+)",
    "gradescope": r"(?P<name>submission_(?P<id>\d+))",
    "nbgrader": r"(?P<name>(?P<id>[^+]+))\+[^+]+\+(?P<attempt>\d{4}-.+)",
}
LAYOUTS = (*_PATTERNS, PLAIN)
ROSTER = "submission_metadata.yml"  # Gradescope's folders have no names but in this
# Canvas adds one of these to the name of a file that was sent before.
CANVAS_COPY = r"-(?:\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"

_LIKE_AN_ID = re.compile(r"[A-Za-z]{0,4}\d{3,}[A-Za-z]?")
_RECEIPT = re.compile(r"^Name: (?P<name>.+) \((?P<id>[^()]+)\)\s*$", re.MULTILINE)


class Owner(NamedTuple):
    name: str
    id: str = ""
    layout: str = PLAIN
    namesake: int = 0  # tells apart entries whose names only look the same


class Place(NamedTuple):
    """Where a name at the top belongs."""

    owner: Owner
    attempt: str = ""
    file: str = ""  # its original name, if it is one of a student's files
    attachment: str = ""  # Canvas's number for that file


def check_layout(layout: object) -> str | None:
    if layout is not None and str(layout).lower() not in LAYOUTS:
        raise unknown("layout", layout, LAYOUTS)
    return None if layout is None else str(layout).lower()


def places(tops: Iterable[str], only: str | None = None) -> dict[str, Place]:
    """Places the names that follow a site's layout, or `only` that one."""
    patterns = {layout: p for layout, p in _PATTERNS.items() if only in (None, layout)}
    found = {}
    for top in tops:
        for layout, pattern in patterns.items():
            if top not in found and (match := re.fullmatch(pattern, top)):
                found[top] = layout, {key: part for key, part in match.groupdict().items() if part}
    # The assignment's title and a user name may both hold "_", but all share the title.
    titled = [parts["titled"] for _, parts in found.values() if "titled" in parts]
    shared = commonprefix(titled).rfind("_") + 1  # noqa: RUF071 - these are not paths
    placed = {}
    for top, (layout, parts) in found.items():
        its_id = parts.get("id") or parts.get("code") or parts["titled"][shared:]
        owner = Owner(parts.get("name") or parts.get("anonymous") or its_id, its_id, layout)
        rest = (parts.get(key, "") for key in ("attempt", "file", "attachment"))
        placed[top] = Place(owner, *rest)
    return placed


def plain_owner(name: str) -> Owner:
    return Owner(name, name if _LIKE_AN_ID.fullmatch(name) else "")


def by_receipt(owner: Owner, receipt: str) -> Owner:
    """Takes the student's name from Blackboard's text file beside an attempt."""
    match = _RECEIPT.search(receipt)
    return owner._replace(name=match["name"], id=match["id"]) if match else owner


def _sid(person: dict[str, str]) -> str:
    return "" if (sid := f"{person.get(':sid', ''):s}") in ("null", "~") else sid


def read_roster(text: str) -> dict[str, list[Owner]]:
    """Lists, by folder, those who handed it in together. A folder's list may be empty."""
    import yaml

    class Loader(yaml.BaseLoader):  # type: ignore[misc]
        """Keeps 0123 as text. Ruby writes some names with accents in base 64."""

    Loader.add_constructor("!binary", lambda _, node: decode(b64decode(node.value)))
    roster: dict[str, list[Owner]] = {}
    damage = (yaml.YAMLError, LookupError, TypeError, ValueError, AttributeError, RecursionError)
    with suppress(*damage):
        for folder, its in yaml.load(text, Loader).items():
            roster[folder] = []
            with suppress(*damage):
                roster[folder] = [
                    Owner(f"{person.get(':name') or folder:s}", _sid(person))
                    for person in its[":submitters"]
                ]
    return roster


def without_canvas_copy(name: str) -> str:
    """Gives bot-1.py the name bot.py back."""
    return re.sub(rf"{CANVAS_COPY}(?=\.\w+$)", "", name)


def title(layout: str) -> str:
    return layout if layout == "nbgrader" else layout.capitalize()
