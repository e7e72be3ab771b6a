"""A language other than English: its gettext catalogue, and Babel's knowledge of it."""

import logging
from collections.abc import Iterator, Sequence
from datetime import date
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.messages.catalog import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from dragonwidgets.words.english import Joint, Language


def _forms(texts: str | Sequence[str] | None) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts or ()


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


class Translated(Language):
    def __init__(self, file: Path) -> None:
        self.code, self._locale = file.stem, Locale.parse(file.stem)
        self.direction = self._locale.text_direction
        data = file.read_bytes() if file.suffix == ".mo" else compiled(file)
        self.messages = GNUTranslations(BytesIO(data))

    def number(self, value: float, places: int) -> str:
        pattern = self._locale.decimal_formats[None].pattern.partition(".")[0]
        return format_decimal(value, pattern + _fraction(places), self._locale)

    def spelt(self, count: int) -> str:
        return self.number(count, 0)

    def percent(self, share: float, places: int) -> str:
        pattern = self._locale.percent_formats[None].pattern.replace("0", "0" + _fraction(places))
        return format_decimal(share, pattern, self._locale)

    def listed(self, items: Sequence[str], joint: Joint) -> str:
        return format_list(items, "or" if joint == "or" else "standard", self._locale)

    def day(self, when: date, with_year: bool) -> str:
        if with_year:
            return format_date(when, "long", self._locale)
        return format_skeleton("MMMd", when, locale=self._locale)


def _fraction(places: int) -> str:
    return f".{'0' * places}" if places else ""
