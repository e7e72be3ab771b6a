"""People's names at a shared table: each can be seen, and no two look alike."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from dragonwidgets.engine.errors import OptionError
from dragonwidgets.players.seats import check_name
from dragonwidgets.words import _

# Unicode counts these as letters, signs or accents, but they draw nothing.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # with these, "anA" can read "Ana"
_UNSEEN = _("Type a name that the others can see.")


def likeness(name: str) -> str:
    """Reduces a name to what tells it from others: not its case, spacing or Unicode form."""
    drawn = (c for c in _BLANKS.sub("", name) if unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKD", "".join(drawn)).casefold()
    return "".join(unicodedata.normalize("NFKD", folded).split())


def visible_name(typed: str, if_blank: str = _UNSEEN) -> str:
    """Tidies a name that somebody typed. Raises OptionError if it would show nothing."""
    name = unicodedata.normalize("NFC", " ".join(_REORDERING.sub("", typed).split()))
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in likeness(name)):
        raise OptionError(if_blank)
    return check_name(name)


def numbered(name: str, taken: Iterable[str]) -> str:
    """Gives the first of "Jade", "Jade 2" and so on that is like none of those taken."""
    alike = set(map(likeness, taken))
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if likeness(each) not in alike)
