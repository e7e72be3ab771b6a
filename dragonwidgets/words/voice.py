"""How a message is put into words: in which language, and whether as markup."""

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any, NamedTuple
from unicodedata import bidirectional

from dragonwidgets.words.english import Language

_WIDE_STOPS = tuple("\u3002\uff01\uff1f\uff1a")  # in Chinese, which have their space built in


class Voice(NamedTuple):
    language: Language
    escape: Callable[[str], str] | None = None  # if it is to be markup
    isolates: bool = True

    def plain(self, text: str) -> str:
        return self.escape(text) if self.escape else text

    def part(self, value: Any) -> str:
        """Words a message, or passes on anything else."""
        if type(value) is str:
            return self.plain(value)
        if hasattr(value, "worded"):
            return str(value.worded(self))
        return str(value) if hasattr(value, "__html__") else self.plain(str(value))

    def row(self, parts: Iterable[object], between: str = " ") -> str:
        *others, last = [self.part(part) for part in parts] or [""]
        gap = self.part(between)
        spaced = (w if gap == " " and w.endswith(_WIDE_STOPS) else w + gap for w in others)
        return "".join(spaced) + last

    def blank(self, value: Any) -> str:
        """Words what fills a blank. Users' text is kept from turning the sentence round."""
        if isinstance(value, Integral):
            return self.number(self.language.number(int(value), 0))
        text = self.part(value)
        if hasattr(value, "worded") or hasattr(value, "__html__") or not self.isolates:
            return text
        is_mixed = self.language.direction == "rtl" or _runs_right_to_left(text)
        return f"\u2068{text}\u2069" if is_mixed and text else text

    def number(self, text: str) -> str:
        """Keeps a number's sign on its side of the digits."""
        is_mixed = self.language.direction == "rtl" and not text.isdigit()
        return f"\u2066{text}\u2069" if is_mixed else text


def _runs_right_to_left(text: str) -> bool:
    return not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text)
