"""Messages, and the numbers, lists and dates that fill their blanks."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from html import escape
from typing import Any

from dragonwidgets.words.english import ENGLISH, Joint
from dragonwidgets.words.readers import reader
from dragonwidgets.words.voice import Voice

_IN_THE_API = Voice(ENGLISH, isolates=False)


class Text(str):
    """English that can word itself again for a reader. Added to, it is plain English for good."""

    __slots__ = ("_parts", "_word")

    _word: Callable[..., str]  # takes a Voice, and then the parts
    _parts: tuple[Any, ...]

    def __new__(cls, word: Callable[..., str], *parts: Any) -> "Text":
        text = super().__new__(cls, word(_IN_THE_API, *parts))
        text._word, text._parts = word, parts
        return text

    def __reduce__(self) -> tuple[Any, ...]:
        return Text, (self._word, *self._parts)

    def __html__(self) -> str:
        """Words it for a template: Jinja asks for this in place of escaping it."""
        return self.worded(Voice(reader(), escape))

    def worded(self, voice: Voice) -> str:
        return self._word(voice, *self._parts)

    def filled(self, **blanks: object) -> "Text":
        """Fills the blanks of a message that was made without, as in a table of them."""
        return Text(self._word, *self._parts[:-1], self._parts[-1] | blanks)


def _filled(voice: Voice, wording: str, blanks: Mapping[str, object]) -> str:
    if not blanks:
        return voice.plain(wording)
    needed = {name: voice.blank(v) for name, v in blanks.items() if f"{{{name}}}" in wording}
    return voice.plain(wording).format_map(needed)


def _message(voice: Voice, english: str, blanks: Mapping[str, object]) -> str:
    return _filled(voice, voice.language.messages.gettext(english), blanks)


def _(english: str, /, **blanks: object) -> Text:
    """Makes a message: a whole sentence or label, with blanks such as {name}.

    A blank takes a message, a whole number, markup, or users' text.
    """
    return Text(_message, english, blanks)


def _in_context(voice: Voice, context: str, english: str, blanks: Mapping[str, object]) -> str:
    return _filled(voice, voice.language.messages.pgettext(context, english), blanks)


def _c(context: str, english: str, /, **blanks: object) -> Text:
    """Makes a message whose English has several meanings. `context` tells translators which."""
    return Text(_in_context, context, english, blanks)


def _plural(voice: Voice, one: str, many: str, count: int, blanks: Mapping[str, object]) -> str:
    return _filled(voice, voice.language.messages.ngettext(one, many, count), blanks)


def _n(one: str, many: str, count: int, /, **blanks: object) -> Text:
    """Makes a message that depends on a number, which fills {count} unless that is given."""
    return Text(_plural, one, many, int(count), {"count": count} | blanks)


def reason(error: BaseException) -> str:
    """Gives an error's message, still fit to be worded for a reader. `str` gives its English."""
    first = error.args[0] if error.args else None
    return first if isinstance(first, Text) else str(error)


def _row(voice: Voice, between: str, parts: tuple[object, ...]) -> str:
    return voice.row(parts, between)


def in_a_row(*parts: str | None, between: str = " ") -> Text:
    """Puts whole sentences or labels one after another, leaving out any that is empty."""
    return Text(_row, between, tuple(filter(None, parts)))


def _capital(voice: Voice, text: str) -> str:
    words = voice.part(text)
    return words[:1].upper() + words[1:]


def capital(text: str) -> Text:
    return Text(_capital, text)


def _isolated(voice: Voice, text: str) -> str:
    return f"\u2068{voice.part(text)}\u2069"


def isolated(text: str) -> Text:
    """Keeps text that may run either way from reordering what stands beside it."""
    return Text(_isolated, text)


def _list(voice: Voice, items: tuple[object, ...], joint: Joint) -> str:
    return voice.language.listed([voice.blank(item) for item in items], joint)


def all_of(items: Iterable[object]) -> Text:
    """Makes a list such as "Red, Blue and Green"."""
    return Text(_list, tuple(items), "and")


# Translators: a comma and any space after it, for a list that has no "and".
_COMMA = _c("between the items of a list", ", ")


def _commas(voice: Voice, items: tuple[object, ...]) -> str:
    return voice.part(_COMMA).join(map(voice.blank, items))


def listed(items: Iterable[object]) -> Text:
    """Makes a list such as "Red, Blue, Green"."""
    return Text(_commas, tuple(items))


def one_of(items: Iterable[object]) -> Text:
    """Makes a list such as "1, 2 or 6"."""
    return Text(_list, tuple(items), "or")


def _number(voice: Voice, kind: str, *facts: object) -> str:
    return voice.number(getattr(voice.language, kind)(*facts))


def decimal(value: float, places: int = 0) -> Text:
    return Text(_number, "number", float(value), places)


def percent(share: float, places: int = 0) -> Text:
    return Text(_number, "percent", float(share), places)


def spelt(count: int) -> Text:
    """Spells a small number in English. Other languages have digits, which need no gender."""
    return Text(_number, "spelt", count)


def _day(voice: Voice, when: date, with_year: bool) -> str:
    return voice.plain(voice.language.day(when, with_year))


def day(seconds: float, with_year: bool = False) -> Text:
    return Text(_day, date.fromtimestamp(seconds), with_year)
