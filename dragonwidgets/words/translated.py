"""A language other than English: its gettext catalogue, and Babel's knowledge of it."""

from collections.abc import Sequence
from datetime import date
from gettext import GNUTranslations
from io import BytesIO

from babel import Locale
from babel.dates import format_date, format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

from dragonwidgets.words.english import Joint, Language


class Translated(Language):
    def __init__(self, code: str, compiled: bytes) -> None:
        self.code, self._locale = code, Locale.parse(code)
        self.direction = self._locale.text_direction
        self.messages = GNUTranslations(BytesIO(compiled))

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
