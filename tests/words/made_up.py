"""Two made-up languages, 40% longer than English: `python -m tests.words.made_up FOLDER`.

They show any string that is no message, and any that has too little room.
"""

import re
import sys
from pathlib import Path
from string import ascii_letters

from babel.dates import get_month_names
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from dragonwidgets.words.extraction import messages

LONGER, RIGHT_TO_LEFT = "eo", "he"

_LETTERS = {
    LONGER: "áƀçðéƒĝĥíĵķĺɱñóƥɋŕšţúʋŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓƤɊŔŠŢÚƲŴẊÝŽ",
    RIGHT_TO_LEFT: "אבצדהפגחיזקלמנופקרסטובוכיז" * 2,
}


def _made_up(english, letters):
    def longer(found):
        word = found[0]
        if word.startswith("{"):
            return word
        return (word + word[: round(0.4 * len(word))].lower()).translate(letters)

    return re.sub(r"\{\w+\}|[A-Za-z]+", longer, english)


def write_catalogues(folder):
    found = list(messages())[1:]
    for code, letters in _LETTERS.items():
        catalogue, table = Catalog(code, language_team=code), str.maketrans(ascii_letters, letters)
        for message in found:
            if message.pluralizable:
                one, many = (_made_up(form, table) for form in message.id)
                words = (one, *[many] * (catalogue.num_plurals - 1))
            else:
                words = _made_up(message.id, table)
            catalogue.add(message.id, words, context=message.context)
        with (Path(folder) / f"{code}.po").open("wb") as file:
            write_po(file, catalogue)


def english_in(text, allowed=()):
    """Lists the words in a text of the longer language that no catalogue has touched."""
    # Esperanto's own, which Babel puts into lists and dates.
    months = (
        name
        for width in ("wide", "abbreviated")
        for name in get_month_names(width, locale=LONGER).values()
    )
    known = {word.lower() for word in ("kaj", "dragonwidgets", *months, *allowed)}
    words = re.findall(r"[^\W\d_]{2,}", text)
    return [word for word in words if word.isascii() and word.lower() not in known]


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    write_catalogues(sys.argv[1])
