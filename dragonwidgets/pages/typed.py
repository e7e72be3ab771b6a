"""Reads numbers as people type them, in any script. static/make.js does the same for a tap."""

import re
import unicodedata

_PUNCTUATION = {
    **dict.fromkeys(";\N{ARABIC COMMA}\N{ARABIC SEMICOLON}\N{IDEOGRAPHIC COMMA}\uff64", ","),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\N{MINUS SIGN}ー\uff70", "-"),
    "\N{ARABIC DECIMAL SEPARATOR}": ".",
    "\N{IDEOGRAPHIC FULL STOP}": ".",
}
# After a label's number. It has none of these where the digits could be the label's own, as in
# "5.5 metres", "5:30 get up" and "5, 6: Sing".
_LABEL = re.compile(
    r" *([0-9]{1,4})(?: *(?::(?![0-5][0-9](?![0-9]))|[.)](?![0-9.])|[,-](?! *[0-9]))| )"
)


def _plain(character: str) -> str:
    # Not Unicode's own folding of every character, which would make 32 of "3²".
    if "\uff01" <= character <= "\uff5e":
        character = unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Cf":  # such as a direction mark
        return ""
    return " " if character.isspace() else _PUNCTUATION.get(character, character)


def plainly(text: str) -> str:
    """Puts digits, commas, dashes and spaces into ASCII, and drops what cannot be seen."""
    return "".join(map(_plain, text)).strip()


def numbered_label(line: str) -> tuple[int, str] | None:
    """Parts a line such as "5. cat" into its square and its label, which stays as it was typed."""
    seen = [at for at, character in enumerate(line) if _plain(character)]
    found = _LABEL.match("".join(map(_plain, line)))
    if not found or not plainly(label := line[seen[found.end() - 1] + 1 :]):
        return None
    return int(found[1]), label.strip()
