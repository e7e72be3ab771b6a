"""The errors that dragonwidgets raises, and the wording that they share."""

import reprlib
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from numbers import Real
from typing import Any


class DragonError(Exception):
    """The base of every error raised here. The match is as it was before the call."""


class OptionError(DragonError, ValueError):
    """An option is unknown, has a bad value, or means nothing for the game."""


class RuleConflictError(OptionError):
    """A house rule cannot be played with the others. `needs` is the option that would mend it."""

    def __init__(self, message: str, rule: str = "", needs: str = "") -> None:
        super().__init__(message)
        self.rule, self.needs = rule, needs


class IllegalActionError(DragonError):
    """A roll, move or undo is not possible at this point of the match."""


class BotError(DragonError):
    """A bot raised an exception, answered with a move that is not legal, or is absent."""

    lines: Sequence[str] = ()  # of the user's own code, that the bot's error went through

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows, in place of every frame of the library."""
        return [*(f"  {line}" for line in self.lines), f"BotError: {self}"]


class TooSlowError(BotError):
    """A handed-in bot took too long over a move."""


class MachineError(DragonError):
    """Work failed for a reason of the machine's, such as a full disk, and may be tried again."""


class RecordError(DragonError, ValueError):
    """A saved match cannot be written, or cannot be read as one."""


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def quote(value: object) -> str:
    """A repr short enough for a message, whatever was passed in."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    return _SHORT.repr(value)


# Other words for our names. By its spelling alone, "ladders" is nearest to "blockades".
_SYNONYMS = {
    **dict.fromkeys(("ladders", "snakes", "chutes", "board"), "jumps"),
    **dict.fromkeys(("players", "bots"), "seats"),
    **dict.fromkeys(("colours", "colors"), "sides"),
    **dict.fromkeys(("pawns", "pieces"), "tokens"),
    "rolls": "dice",
}


def nearest(given: object, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The name that was probably meant, if any is near enough."""
    meanings = {name: name for name in known}
    meanings = {word: name for word, name in _SYNONYMS.items() if name in meanings} | meanings
    word = given[:60].lower() if isinstance(given, str) else ""
    found = get_close_matches(word, meanings, 1, likeness)
    return meanings[found[0]] if found else None


def unknown(kind: str, given: object, known: Iterable[str]) -> OptionError:
    """The error for a name that is not among `known`, pointing to the nearest one."""
    names = list(known)
    meant = nearest(given, names)
    hint = f" Did you mean {meant!r}?" if meant else ""
    return OptionError(f"Unknown {kind} {quote(given)}.{hint} Choose from: {', '.join(names)}.")


def check_names(options: Iterable[str], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            raise unknown("option", name, known)


def whole_number(name: str, value: object, lowest: int, highest: int) -> int:
    """`value` as an int within the limits. NumPy's integers pass; True and 2.0 do not."""
    if type(value) is int and lowest <= value <= highest:
        return value
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        try:
            whole: int = value.__index__()
        except TypeError:
            pass
        else:
            if lowest <= whole <= highest:
                return whole
    raise OptionError(
        f"{name} must be a whole number from {lowest:,} to {highest:,}, not {quote(value)}."
    )


def number(name: str, value: object, lowest: float, highest: float) -> float:
    """`value` as a float within the limits."""
    given: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not lowest <= given <= highest:
        raise OptionError(
            f"{name} must be a number from {lowest:,g} to {highest:,g}, not {quote(value)}."
        )
    return float(value)


def check_speed(speed: object) -> float:
    return number("speed", speed, 0.1, 1000)


def flag(name: str, value: object) -> bool:
    if type(value).__name__ not in ("bool", "bool_"):  # NumPy's, which 2.0 renamed
        raise OptionError(f"{name} must be True or False, not {quote(value)}.")
    return bool(value)
