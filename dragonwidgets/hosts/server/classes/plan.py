"""What a teacher can choose for a class, and the code by which pupils join it."""

import secrets

from dragonwidgets.engine.errors import OptionError, quote, unknown
from dragonwidgets.pages.typed import plainly
from dragonwidgets.table.seatings.plan import CODE_LENGTH
from dragonwidgets.words import _

CHARTS = ("faces", "waits", "lengths", "wins")
DICE = {
    "fair": _("Fair, as everybody knows"),
    "loaded": _("A mystery: secretly loaded"),
    "unloaded": _("A mystery: secretly fair"),
    "either": _("A mystery: loaded or not, by a coin toss"),
}
TIMERS = (0, 10, 20, 30, 60)

# No vowels, so no words; and none of the letters that look like digits or like each other.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


def choose_favourite(kind: str, face: str, rolls: tuple[int, ...]) -> int | None:
    """Picks the face that the mystery die favours. `face` is a roll, or blank for any."""
    if kind not in DICE:
        raise unknown("die", kind, DICE)
    if face and read_number(face) not in rolls:
        raise OptionError(_("This die has no face {face} to load.", face=quote(face)))
    loaded = kind == "loaded" or (kind == "either" and secrets.randbelow(2))
    return (read_number(face) if face else secrets.choice(rolls)) if loaded else None


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """Takes a code as people type it: in any case or width, with spaces or direction marks."""
    return "".join(filter(str.isalnum, plainly(typed[:40]))).upper()


def read_number(typed: str) -> int:
    """Takes a whole number in the digits of any script, and gives -1 for anything else."""
    digits = plainly(typed[:40])
    return int(digits) if digits.isdecimal() and len(digits) < 9 else -1
