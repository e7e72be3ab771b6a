"""Finds every message in the package, and brings a catalogue up to date with them."""

from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

_PACKAGE = Path(__file__).parents[1]
_SOURCES = [("**.py", "python"), ("**.html", "jinja2"), ("**.j2", "jinja2")]
_OPTIONS = {pattern: {"silent": "false"} for pattern in ("**.html", "**.j2")}


def messages() -> Catalog:
    found = Catalog()
    keywords = {"_": None, "_n": (1, 2), "_c": ((1, "c"), 2)}
    for file, line, english, notes, context in extract_from_dir(
        _PACKAGE, _SOURCES, _OPTIONS, keywords, ["Translators:"], strip_comment_tags=True
    ):
        # gettext knows a message by its first form alone.
        if (known := found.get(english, context)) and known.id != english:
            raise ValueError(f"{file}:{line}: {english!r} needs a context, beside {known.id!r}.")
        found.add(english, None, [(file, line)], auto_comments=notes, context=context)
    return found


def updated(file: Path, wanted: Catalog) -> tuple[Catalog, bytes]:
    """Gives a catalogue the messages that it lacks, and drops the unused. It may be a new one."""
    locale = Locale.parse(file.stem)
    header = {"project": "dragonwidgets", "version": "", "header_comment": ""}
    people = {"last_translator": "-", "msgid_bugs_address": "-"}
    catalogue = Catalog(locale, fuzzy=False, language_team=locale.display_name, **header, **people)
    if file.exists():
        with file.open("rb") as opened:
            catalogue = read_po(opened, locale, abort_invalid=True)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    write_po(data := BytesIO(), catalogue, 100, no_location=True, ignore_obsolete=True)
    return catalogue, data.getvalue()
