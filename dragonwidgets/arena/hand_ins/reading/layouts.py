"""Whose file is which, by the names that course sites give them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from os.path import commonprefix
from typing import NamedTuple

# Each is matched against a name at the top of the download, be that a file or a folder.
LAYOUTS = {
    "Moodle": r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r"(?P<titled>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|\.txt)",
    "Canvas": r"(?P<name>.+?)(_LATE|_late)?_(?P<id>\d{2,})_(\d{3,}_|(?=text\.html|link\.html))"
    r"(?P<file>.+)",
    "Gradescope": r"(?P<name>submission_(?P<id>\d+))",
    "nbgrader's exchange": r"(?P<name>(?P<id>[^+]+))\+[^+]+\+(?P<attempt>\d{4}-.+)",
}
ROSTER = "submission_metadata.yml"  # Gradescope's folders have no names but in this

_LIKE_AN_ID = re.compile(r"[A-Za-z]{0,4}\d{3,}[A-Za-z]?")
_RECEIPT = re.compile(r"^Name: (?P<name>.+) \((?P<id>[^()]+)\)\s*$", re.MULTILINE)


class Owner(NamedTuple):
    name: str
    id: str = ""
    site: str = ""  # "" where the name follows no layout


class Place(NamedTuple):
    """Where a name at the top belongs."""

    owner: Owner
    attempt: str = ""
    file: str = ""  # its original name, if it is one of a student's files


def places(tops: Iterable[str]) -> dict[str, Place]:
    """For those names that follow a layout."""
    found = {}
    for top in tops:
        matches = ((site, re.fullmatch(pattern, top)) for site, pattern in LAYOUTS.items())
        for site, match in matches:
            if match and top not in found:
                found[top] = site, match.groupdict("")
    # The assignment's title and a user name may both hold "_", but all share the title.
    titled = [parts["titled"] for _, parts in found.values() if "titled" in parts]
    title = commonprefix(titled).rfind("_") + 1  # noqa: RUF071 - these are not paths
    placed = {}
    for top, (site, parts) in found.items():
        user = parts.get("titled", "")[title:]
        owner = Owner(parts.get("name", user), parts.get("id", user), site)
        placed[top] = Place(owner, parts.get("attempt", ""), parts.get("file", ""))
    return placed


def plain_owner(name: str, is_an_id: bool) -> Owner:
    return Owner(name, name if is_an_id or _LIKE_AN_ID.fullmatch(name) else "")


def by_receipt(owner: Owner, receipt: str) -> Owner:
    """Blackboard's text file beside an attempt has the student's name."""
    match = _RECEIPT.search(receipt)
    return owner._replace(**match.groupdict()) if match else owner


def read_roster(text: str) -> Mapping[str, list[Owner]]:
    """By folder, those who handed it in together."""
    import yaml

    with suppress(yaml.YAMLError, LookupError, TypeError, AttributeError, RecursionError):
        return {
            folder: [Owner(f"{p[':name']:s}", f"{p.get(':sid', ''):s}") for p in its[":submitters"]]
            for folder, its in yaml.load(text, yaml.BaseLoader).items()  # so that 0123 stays text
        }
    return {}


def without_canvas_count(name: str) -> str:
    """Canvas renames a file that was sent before: bot.py becomes bot-1.py."""
    return re.sub(r"-\d+(?=\.\w+$)", "", name)
