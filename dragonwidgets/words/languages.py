"""The languages that there are. Each is one file, which is named after its code."""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from dragonwidgets.words.english import ENGLISH, Language

CATALOGUES = Path(__file__).with_name("catalogues")

_NAME = re.compile(rb"Language-Team: ([^\\\n]+)")  # in a catalogue's header


def catalogues() -> dict[str, Path]:
    """Finds them by code. Those in the folder that DRAGONWIDGETS_WORDS names win."""
    folders = CATALOGUES, os.environ.get("DRAGONWIDGETS_WORDS") or CATALOGUES
    return {file.stem: file for at in folders for file in sorted(Path(at).glob("*.[pm]o"))}


@cache
def names() -> dict[str, str]:
    """Gives each language's name for itself, by its code."""
    found = {code: _NAME.search(file.read_bytes()) for code, file in catalogues().items()}
    return {"en": "English"} | {code: n[1].decode() if n else code for code, n in found.items()}


def name_only(code: str) -> bytes:
    """Gives as much of a catalogue as `names` reads, for where the whole is not wanted."""
    return f"Language-Team: {names()[code]}\n".encode()


@cache
def language(code: str) -> Language:
    if code == ENGLISH.code:
        return ENGLISH
    from dragonwidgets.words.translated import Translated  # English has no need of Babel

    if (file := catalogues()[code]).suffix == ".mo":  # as on an exported site
        return Translated(code, file.read_bytes())
    from dragonwidgets.words.compiling import compiled

    return Translated(code, compiled(file))


def first_known(wishes: Iterable[str]) -> str:
    """Gives the first of these that there is, as "de" for "de-AT", or else English."""
    known = {code.lower(): code for code in names()}
    tags = (wish.strip().lower().replace("-", "_") for wish in wishes)
    matches = (known.get(tag) or known.get(tag.partition("_")[0]) for tag in tags)
    return next(filter(None, matches), ENGLISH.code)
