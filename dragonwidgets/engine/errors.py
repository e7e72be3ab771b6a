"""The errors that dragonwidgets raises, and the wording that they share."""

import reprlib
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from numbers import Real
from typing import Any

from dragonwidgets.words import Text, _, _c, in_a_row, reason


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
        return _("a huge number")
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
    return OptionError(
        in_a_row(
            # Translators: {kind} is a key of a link or a file, such as "game", and stays English.
            _("Unknown {kind} {given}.", kind=kind, given=quote(given)),
            meant and _("Did you mean {name}?", name=repr(meant)),
            _("Choose from: {names}.", names=", ".join(names)),
        )
    )


def within(place: str, error: Exception) -> Text:
    """Words an error again, after the file or the key in which it was found."""
    # Translators: {place} is a file's name or a key, and {reason} is a whole sentence.
    return _("{place}: {reason}", place=place, reason=reason(error))


def too_large(name: str, limit: int) -> Text:
    return _("{file} is too large: the limit is {limit} bytes.", file=quote(name), limit=limit)


def check_names(options: Iterable[str], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            raise unknown(_c("Unknown …", "option"), name, known)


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
    # Translators: in refusals, {name} is a field's label or an English key, and {given} is what
    # was written there.
    raise OptionError(
        _(
            "{name} must be a whole number from {lowest} to {highest}, not {given}.",
            name=name,
            lowest=lowest,
            highest=highest,
            given=quote(value),
        )
    )


def number(name: str, value: object, lowest: float, highest: float) -> float:
    """`value` as a float within the limits."""
    given: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not lowest <= given <= highest:
        words = _("{name} must be a number from {lowest} to {highest}, not {given}.")
        limits = {"lowest": f"{lowest:,g}", "highest": f"{highest:,g}"}
        raise OptionError(words.filled(name=name, given=quote(value), **limits))
    return float(value)


def check_speed(speed: object) -> float:
    return number("speed", speed, 0.1, 1000)


def flag(name: str, value: object) -> bool:
    if type(value).__name__ not in ("bool", "bool_"):  # NumPy's, which 2.0 renamed
        raise OptionError(
            _("{name} must be True or False, not {given}.", name=name, given=quote(value))
        )
    return bool(value)
