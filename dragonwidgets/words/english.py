"""What a language can do, as English does it. This needs only the standard library."""

from collections.abc import Sequence
from datetime import date
from gettext import NullTranslations
from typing import Literal

Joint = Literal["and", "or"]

_SPELT = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Language:
    code = "en"
    direction = "ltr"
    messages = NullTranslations()

    def number(self, value: float, places: int) -> str:
        return f"{value:,.{places}f}" if places or isinstance(value, float) else f"{value:,}"

    def spelt(self, count: int) -> str:
        return _SPELT[count] if 0 <= count < len(_SPELT) else str(count)

    def percent(self, share: float, places: int) -> str:
        return f"{share:.{places}%}"

    def listed(self, items: Sequence[str], joint: Joint) -> str:
        *others, last = items
        return f"{', '.join(others)} {joint} {last}" if others else last

    def day(self, when: date, with_year: bool) -> str:
        return f"{when.day} {when:%B %Y}" if with_year else f"{when.day} {when:%b}"


ENGLISH = Language()
