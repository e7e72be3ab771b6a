"""The small menu of languages. static/language.js acts on it."""

from dragonwidgets.markup import Markup, tag
from dragonwidgets.words import _, reader
from dragonwidgets.words.languages import names


def chooser() -> Markup:
    options = (
        tag("option", name, value=code, lang=code, selected="" if code == reader().code else None)
        for code, name in names().items()
    )
    return tag("select.dw-language", *options, aria_label=_("Language"), autocomplete="off")
