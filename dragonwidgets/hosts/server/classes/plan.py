"""What a teacher can choose for a class, and the code by which pupils join it."""

import secrets

from dragonwidgets.engine.errors import OptionError, quote, unknown
from dragonwidgets.table.seatings.plan import CODE_LENGTH

CHARTS = ("faces", "waits", "lengths", "wins")
DICE = {
    "fair": "Fair, as everybody knows",
    "loaded": "A mystery: secretly loaded",
    "unloaded": "A mystery: secretly fair",
    "either": "A mystery: loaded or not, by a coin toss",
}
TIMERS = (0, 10, 20, 30, 60)

# No vowels, so no words; and none of the letters that look like digits or like each other.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"


def choose_favourite(kind: str, face: str, rolls: tuple[int, ...]) -> int | None:
    """Picks the face that the mystery die favours. `face` is a roll, or blank for any."""
    if kind not in DICE:
        raise unknown("die", kind, DICE)
    if face and face not in map(str, rolls):
        raise OptionError(f"This die has no face {quote(face)} to load.")
    loaded = kind == "loaded" or (kind == "either" and secrets.randbelow(2))
    return (int(face) if face else secrets.choice(rolls)) if loaded else None


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    return "".join(filter(str.isalnum, typed[:40])).upper()
