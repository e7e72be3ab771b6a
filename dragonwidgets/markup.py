"""Builds HTML and SVG. Text is escaped unless it came from here, so users' text stays text."""

from html import escape


class Markup(str):
    """Text that is already markup."""

    __slots__ = ()


def join(*children: object) -> Markup:
    """The children in a row, leaving out None."""
    parts = (child for child in children if child is not None)
    return Markup("".join(p if isinstance(p, Markup) else escape(str(p), False) for p in parts))


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """`tag("p.note.wide", "text", aria_label="x")`: the dots name CSS classes."""
    element, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    if element in ("img", "input", "meta"):
        return Markup(f"<{element}{written}>")
    return Markup(f"<{element}{written}>{join(*children)}</{element}>")
