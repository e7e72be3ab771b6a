"""Builds HTML and SVG. Text is escaped unless it came from here, so users' text stays text."""

from functools import partial
from html import escape

from dragonwidgets.words import reader
from dragonwidgets.words.voice import Voice

_escape_text = partial(escape, quote=False)


class Markup(str):
    """Text that is already markup."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


def join(*children: object) -> Markup:
    """Puts the children in a row, leaving out None. Messages are worded for the reader."""
    part = Voice(reader(), _escape_text).part
    return Markup("".join([part(child) for child in children if child is not None]))


def sentences(*children: object) -> Markup:
    """Puts whole sentences one after another, as `words.in_a_row` does, and words them at once."""
    return Markup(Voice(reader(), _escape_text).row(filter(None, children)))


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """`tag("p.note.wide", "text", aria_label="x")`: the dots name CSS classes."""
    element, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    plainly = Voice(reader()).part
    written = "".join(
        f' {key.replace("_", "-")}="{escape(plainly(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if element in ("img", "input", "meta"):
        return Markup(f"<{element}{written}>")
    return Markup(f"<{element}{written}>{join(*children)}</{element}>")
