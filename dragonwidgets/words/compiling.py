"""Checks a catalogue, and puts it into the form that gettext reads."""

import logging
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def _forms(texts: str | Sequence[str] | None) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts or [""]


def _blanks(text: str) -> set[str]:
    parts = Formatter().parse(text)
    return {f"{name}{spec or ''}{way or ''}" for _, name, spec, way in parts if name is not None}


def faults(message: Message) -> Iterator[str]:
    """Says what keeps a translation from being used. A plural form may leave out the count."""
    wanted = set().union(*map(_blanks, _forms(message.id)))
    spare = {"count"} if message.pluralizable else set()
    for form in _forms(message.string):
        try:
            if not form or message.fuzzy:
                yield "it is not translated"
            elif differing := (_blanks(form) ^ wanted) - spare:
                yield f"its blanks differ in {', '.join(sorted(differing))}"
        except ValueError:
            yield "it has a stray brace"


def compiled(file: Path) -> bytes:
    """Makes gettext's own form of a catalogue. A message with a fault is left in English."""
    with file.open("rb") as opened:
        catalogue = read_po(opened, file.stem)
    for message in list(catalogue)[1:]:
        if fault := next(faults(message), None):
            if any(_forms(message.string)):
                logging.getLogger(__name__).warning("%s: %r: %s.", file.name, message.id, fault)
            catalogue.delete(message.id, message.context)
    write_mo(data := BytesIO(), catalogue)
    return data.getvalue()
