"""The errors that dragonwidgets raises, and the wording that they share."""

import reprlib
from collections.abc import Iterable
from difflib import get_close_matches


class DragonError(Exception):
    """The base of every error raised here. The match is as it was before the call."""


class OptionError(DragonError, ValueError):
    """An option is unknown, has a bad value, or means nothing for the game."""


class IllegalActionError(DragonError):
    """A roll, move or undo is not possible at this point of the match."""


class OvertakenError(IllegalActionError):
    """Another device acted first on a shared match, so this action was dropped."""


class BotError(DragonError):
    """A bot raised an exception, or answered with a move that is not legal."""


class RecordError(DragonError, ValueError):
    """A saved match cannot be written, or cannot be read as one."""


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quote(value: object) -> str:
    """A repr short enough for a message, whatever was passed in."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    return _SHORT.repr(value)


def unknown(kind: str, given: object, known: Iterable[str]) -> OptionError:
    """The error for a name that is not among `known`, pointing to the nearest one."""
    names = list(known)
    nearest = get_close_matches(given[:60].lower(), names, n=1) if isinstance(given, str) else []
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return OptionError(f"Unknown {kind} {quote(given)}.{hint} Choose from: {', '.join(names)}.")


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as an int within the limits. NumPy's integers pass; True and 2.0 do not."""
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            number: int = value.__index__()
        except TypeError:
            pass
        else:
            if lowest <= number <= highest:
                return number
    raise OptionError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quote(value)}."
    )


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise OptionError(f"{name} must be True or False, not {quote(value)}.")
    return value
